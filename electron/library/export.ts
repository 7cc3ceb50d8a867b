import { relative, resolve, sep } from 'node:path';
import { type ExportSettings, settingsOf, withSetting } from '#core/document/settings';
import { changesToSave, idsAfter } from '#core/document/workspace';
import { planExport } from '#core/unreal/export';
import { exportDestination } from '../host/export';
import { saveChanges } from '../host/save';
import { userState } from '../host/user-state';
import { UsageError } from './failure';
import type { Snapshot } from './open-project';
import { editProject } from './save-edits';
import type { ExportOptions } from './types';
import { type Exported, writePlan } from './write-plan';

export interface RememberOptions {
  readonly remember?: boolean;
  readonly onSave?: boolean;
}

export async function runExport(snapshot: Snapshot, options: ExportOptions & RememberOptions): Promise<Exported> {
  const { folder, workspace, notices } = snapshot;
  const settings = settingsOf(workspace);
  if (!settings.ok) throw new Error(settings.error);

  const remembered = settings.value.export;
  const as = options.as ?? remembered?.as;
  const out =
    options.out === undefined
      ? remembered && (await exportDestination(userState(), folder, remembered.folder))
      : resolve(options.out);
  if (!as || !out) throw new UsageError('The project remembers no export, so give both --as and --out.');

  const { result, assets } = await writePlan(workspace, planExport(workspace, as), {
    project: folder,
    folder: out,
    format: as,
    force: options.force,
  });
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

const remember = (folder: string, kept: ExportSettings): Promise<void> =>
  editProject(folder, ({ workspace }) =>
    saveChanges(folder, changesToSave(workspace, withSetting(workspace, ['export'], kept, idsAfter(workspace)))),
  );
