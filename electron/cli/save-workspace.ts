import { resolve } from 'node:path';
import type { PrintedDiagnostic } from '#core/document/diagnostics';
import { settingsOf } from '#core/document/settings';
import { changesToSave, type Workspace } from '#core/document/workspace';
import { isError } from '#core/fields/finding';
import { messageOf } from '#core/result';
import { planUnattendedExport } from '#core/unreal/export';
import { exportDestination } from '../host/export';
import { saveChanges } from '../host/save';
import { userState } from '../host/user-state';
import { exportTo } from './export';
import { type Report, refusal } from './report';

export interface Saved {
  readonly saved: readonly string[];
  readonly lines: readonly string[];
  readonly diagnostics: readonly PrintedDiagnostic[];
}

/** Saves as the editor does, with the export that the project runs on every save. */
export async function saveWorkspace(folder: string, before: Workspace, after: Workspace): Promise<Saved> {
  const changes = changesToSave(before, after);
  await saveChanges(folder, changes);
  const saved = changes.flatMap((change) => change.after?.path ?? []);
  const exported = changes.length > 0 ? await exportAfterSave(folder, after) : null;
  return {
    saved,
    lines: [...saved.map((path) => `Saved ${path}`), ...(exported?.lines?.slice(0, 1) ?? [])],
    // The save itself has worked.
    diagnostics: (exported?.diagnostics ?? [])
      .filter(isError)
      .map((fault) => ({ ...fault, severity: 'warning', message: `Not exported. ${fault.message}` })),
  };
}

async function exportAfterSave(folder: string, workspace: Workspace): Promise<Report | null> {
  const settings = settingsOf(workspace);
  if (!settings.ok) return { diagnostics: [refusal(settings.error)] };
  const remembered = settings.value.export;
  if (!remembered?.onSave) return null;
  try {
    return await exportTo(
      planUnattendedExport(workspace, remembered.as),
      await exportDestination(userState(), resolve(folder), remembered.folder),
    );
  } catch (problem) {
    return { diagnostics: [refusal(messageOf(problem))] };
  }
}
