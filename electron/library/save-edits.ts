import { messageOf } from '#core/base/result';
import { breachesOf } from '#core/document/stage/breaches';
import { changesToSave, type Workspace, withFiles } from '#core/document/workspace';
import { isError } from '#core/fields/finding';
import type { Catalog } from '#core/kinds/catalog';
import { exportDestination } from '../host/export';
import { saveChanges } from '../host/save';
import { withLock } from '../host/transaction';
import { userState } from '../host/user-state';
import { caution, diagnose, refusal } from './failure';
import { openSnapshot, requireFolder, requireSettings, type Snapshot } from './open-project';
import type { Diagnostic } from './types';
import { writePlan } from './write-plan';

export interface Saved {
  /** With an error among the diagnostics, there are none. */
  readonly paths: readonly string[];
  /** What was saved and exported, for a person. */
  readonly lines: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

export const UNSAVED: Saved = { paths: [], lines: [], diagnostics: [] };
export const REFUSED: Saved = { ...UNSAVED, lines: ['Nothing was saved.'] };

/** Runs an edit on what is on disk now. No other save comes between its read and its own, so `*2` twice is `*4`. */
export async function editProject<Value>(
  folder: string,
  edit: (now: Snapshot) => Promise<Value>,
  catalog?: Catalog,
): Promise<Value> {
  await requireFolder(folder);
  return withLock(folder, async () => edit(await openSnapshot(folder, catalog)));
}

/** Saves as the editor does, with the export that the project runs on every save. Call it within `editProject`. */
export async function saveEdits({ folder, workspace }: Snapshot, edited: Workspace): Promise<Saved> {
  const breaches = breachesOf(workspace, edited);
  if (breaches.length > 0) return { ...REFUSED, diagnostics: diagnose(breaches.map(({ fault }) => fault)) };
  const changes = changesToSave(workspace, edited);
  if (changes.length === 0) return UNSAVED;
  await saveChanges(folder, changes);

  const paths = changes.flatMap((change) => change.after?.path ?? []);
  const lines = paths.map((path) => `Saved ${path}`);
  // The save itself has worked.
  const asWarning = (fault: Diagnostic): Diagnostic => ({
    ...fault,
    severity: 'warning',
    message: `Not exported. ${fault.message}`,
  });
  try {
    const remembered = requireSettings(edited).export;
    if (!remembered?.onSave) return { paths, lines, diagnostics: [] };
    const out = await exportDestination(userState(), folder, remembered.folder);
    const job = { project: folder, folder: out, format: remembered.as };
    const { result, summary, notes } = await writePlan(edited, job);
    return {
      paths,
      lines: [...lines, summary],
      diagnostics: [...result.diagnostics.filter(isError).map(asWarning), ...notes.map((note) => caution(note))],
    };
  } catch (problem) {
    return { paths, lines, diagnostics: [asWarning(refusal(messageOf(problem)))] };
  }
}

/** Saves the outcome of long work on an earlier snapshot. Other files may have changed since, but not the edited ones. */
export const saveLateEdits = (earlier: Snapshot, edited: Workspace): Promise<Saved> =>
  editProject(
    earlier.folder,
    (now) => {
      const ids = new Map([...now.workspace].map(([id, { path }]) => [path, id]));
      const files = changesToSave(earlier.workspace, edited).map(({ before, after }) => {
        const id = ids.get(before?.path ?? '');
        if (id === undefined || now.workspace.get(id)?.text !== before?.text)
          throw new Error(`${before?.path} has changed on disk since it was read, so nothing was saved.`);
        return [id, after ?? undefined] as const;
      });
      return saveEdits(now, withFiles(now.workspace, files));
    },
    earlier.workspace.catalog,
  );
