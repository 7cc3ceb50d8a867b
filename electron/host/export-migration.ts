import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { EXPORT_FORMATS, type ExportFormat, isTableFormat } from '#core/document/settings';
import { hasNumbersOf } from '#core/unreal/export/contents';
import type { ManifestEntry } from './export-manifest';
import { hashOfText } from './hashes';
import { lastExportedText } from './last-export';
import { keyOf, readState } from './state-files';
import { hashAt } from './swap-steps';
import { userDataFolder } from './user-folder';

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
 * counts only if it holds the numbers that this project last exported.
 */
export async function migratedEntries(
  { project, folder, owner, format }: ExportPlace,
  unlisted: ReadonlySet<string>,
): Promise<ManifestEntry[]> {
  const record = await readState(schema, join(userDataFolder(), 'exports', `${keyOf(folder)}.json`));
  const intact = (record ?? []).filter(([file, { hash }]) => unlisted.has(file) && hashAt(join(folder, file)) === hash);
  if (intact.length === 0) return [];

  const lastText = await lastExportedText(project);
  const entries: ManifestEntry[] = [];
  for (const [file, { sort }] of intact) {
    const as = sort !== 'row-struct' ? sort : isTableFormat(format) ? format : 'datatable-csv';
    const text = await readFile(join(folder, file), 'utf8');
    const ours = lastText(file, as);
    if (ours !== undefined && hasNumbersOf({ name: file, text }, { name: file, text: ours }))
      entries.push({ file, as, project: owner, hash: hashOfText(text) });
  }
  return entries;
}
