import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { EXPORT_FORMATS, type ExportFormat, isTableFormat } from '#core/document/settings';
import { nameOf } from '#core/document/workspace';
import { assetsIn } from '#core/unreal/export/contents';
import { rowNameOf } from '#core/unreal/names';
import { hashOfText, type ManifestEntry } from './export-manifest';
import { listProject } from './list-project';
import { keyOf, readState } from './state-files';
import { hashAt } from './swap-steps';
import { userDataFolder } from './user-folder';
import { userState } from './user-state';

// Before there were manifests, each user's data folder kept a record of what they had last exported to a folder.

const schema = z.array(
  z.tuple([z.string(), z.object({ hash: z.string(), sort: z.enum([...EXPORT_FORMATS, 'row-struct']) })]),
);

interface ExportPlace {
  /** Real paths. */
  readonly project: string;
  readonly folder: string;
  /** The project as the manifest names it. */
  readonly owner: string;
  readonly format: ExportFormat;
}

/**
 * That record as a manifest's entries, for those of the files that are still as it says. It names no project, so a file
 * counts only if each asset in it is this project's, or was at its last export.
 */
export async function migratedEntries(
  { project, folder, owner, format }: ExportPlace,
  unlisted: ReadonlySet<string>,
): Promise<ManifestEntry[]> {
  const record = await readState(schema, join(userDataFolder(), 'exports', `${keyOf(folder)}.json`));
  const intact = (record ?? []).filter(([file, { hash }]) => unlisted.has(file) && hashAt(join(folder, file)) === hash);
  if (intact.length === 0) return [];

  const exported = (await userState().snapshot(project, null)) ?? [];
  const paths = [...exported.map(({ path }) => path), ...(await listProject(project)).paths];
  const ours = new Set(
    paths.filter((path) => !join(project, path).startsWith(join(folder, '/'))).map((path) => rowNameOf(nameOf(path))),
  );
  const entries: ManifestEntry[] = [];
  for (const [file, { sort }] of intact) {
    const as = sort !== 'row-struct' ? sort : isTableFormat(format) ? format : 'datatable-csv';
    const text = await readFile(join(folder, file), 'utf8');
    if (assetsIn({ name: file, text }, as).every((name) => ours.has(rowNameOf(name))))
      entries.push({ file, as, project: owner, hash: hashOfText(text) });
  }
  return entries;
}
