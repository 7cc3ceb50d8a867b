import { resolve } from 'node:path';
import { projectOf } from '#core/document/project';
import { type ExportSettings, withSetting } from '#core/document/settings';
import { changesToSave, type FileId, idsAfter } from '#core/document/workspace';
import { didYouMean } from '#core/fields/suggest';
import { planExport } from '#core/unreal/export/export';
import { isExported } from '#core/unreal/export/plan';
import { routeTo } from '../host/confine';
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

  const { force, changed, only, onSave } = options;
  const plan = planExport(workspace, as, only && assetsNamed(snapshot, only));
  const exported = await writePlan(workspace, plan, { project: folder, folder: out, format: as, force, changed });
  if (options.remember || onSave !== undefined) {
    await userState().allowExport(folder, out);
    await remember(folder, {
      as,
      folder: routeTo(folder, out) || '.',
      onSave: onSave ?? remembered?.onSave ?? false,
    });
  }
  return { ...exported, result: { ...exported.result, diagnostics: [...exported.result.diagnostics, ...notices] } };
}

function assetsNamed({ workspace }: Snapshot, only: readonly string[]): FileId[] {
  const assets = projectOf(workspace).entries.filter(isExported);
  const names = assets.map(({ document }) => document.name);
  // A name may hold commas, which the command line also puts between names.
  const given = only

    .map((name) => name.normalize())
    .flatMap((name) => (names.includes(name) ? name : name.split(',').map((part) => part.trim())));
  const unknown = given.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new Error(
      `There is no asset named “${unknown}” to export. Enemies, levels and scenarios never are.${didYouMean(unknown, names)}`,
    );
  return assets.filter(({ document }) => given.includes(document.name)).map(({ id }) => id);
}

const remember = (folder: string, kept: ExportSettings): Promise<void> =>
  editProject(folder, ({ workspace }) =>
    saveChanges(folder, changesToSave(workspace, withSetting(workspace, ['export'], kept, idsAfter(workspace)))),
  );
