import { readFile } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import { projectOf } from '#core/document/project';
import { type ExportFormat, type ExportSettings, withSetting } from '#core/document/settings';
import { changesToSave, type FileId, idsAfter } from '#core/document/workspace';
import { didYouMean } from '#core/fields/suggest';
import { planExport } from '#core/unreal/export';
import { isExported } from '#core/unreal/export-plan';
import { changedSinceExport, staleIn } from '#core/unreal/last-export';
import { exportDestination } from '../host/export';
import { saveChanges } from '../host/save';
import { userState } from '../host/user-state';
import { UsageError } from './failure';
import { requireSettings, type Snapshot } from './open-project';
import { editProject } from './save-edits';
import type { ExportOptions } from './types';
import { type Exported, writePlan } from './write-plan';

export interface RememberOptions {
  readonly remember?: boolean;
  readonly onSave?: boolean;
}

export async function runExport(snapshot: Snapshot, options: ExportOptions & RememberOptions): Promise<Exported> {
  const { folder, workspace, notices } = snapshot;
  const remembered = requireSettings(workspace).export;
  const as = options.as ?? remembered?.as;
  const out =
    options.out === undefined
      ? remembered && (await exportDestination(userState(), folder, remembered.folder))
      : resolve(options.out);
  if (!as || !out) throw new UsageError('The project remembers no export, so give both --as and --out.');

  const { result, assets } = await writePlan(
    workspace,
    planExport(workspace, as, await chosenIn(snapshot, options, as, out)),
    {
      project: folder,
      folder: out,
      format: as,
      force: options.force,
    },
  );
  if (options.remember || options.onSave) {
    await userState().allowExport(folder, out);
    await remember(folder, {
      as,
      folder: relative(folder, out).replaceAll(sep, '/') || '.',
      onSave: options.onSave ?? false,
    });
  }
  return { assets, result: { ...result, diagnostics: [...result.diagnostics, ...notices] } };
}

/** Undefined is all of them. */
async function chosenIn(
  { folder, workspace }: Snapshot,
  { only, changed }: ExportOptions,
  as: ExportFormat,
  out: string,
): Promise<FileId[] | undefined> {
  const assets = projectOf(workspace).entries.filter(isExported);
  const names = assets.map(({ document }) => document.name);
  // A name may hold commas, which the command line also puts between names.
  const given = only
    ?.map((name) => name.normalize())
    .flatMap((name) => (names.includes(name) ? name : name.split(',').map((part) => part.trim())));
  const unknown = given?.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new Error(
      `There is no asset named “${unknown}” to export. Enemies, levels and scenarios never are.${didYouMean(unknown, names)}`,
    );
  const named = given && assets.filter(({ document }) => given.includes(document.name)).map(({ id }) => id);
  if (!changed) return named;
  // The last export may have been of another format, or to another folder, and have left this one behind.
  const stale = await staleIn(workspace, as, (name) => readFile(join(out, name), 'utf8').catch(() => undefined));
  const all = new Set([...changedSinceExport(await userState().snapshot(folder, null), workspace), ...stale]);
  return [...all].filter((id) => named?.includes(id) ?? true);
}

const remember = (folder: string, kept: ExportSettings): Promise<void> =>
  editProject(folder, ({ workspace }) =>
    saveChanges(folder, changesToSave(workspace, withSetting(workspace, ['export'], kept, idsAfter(workspace)))),
  );
