import { blankScenario, newFile } from '#core/document/edit-documents';
import { startHistory } from '#core/document/history';
import {
  acknowledge,
  findOutsideChanges,
  type OutsideChange,
  takeTheirs,
  withChanges,
} from '#core/document/outside-changes';
import { changesToSave, nameOf, type SourceFile, workspaceOf } from '#core/document/workspace';
import { countOf } from '#core/fields/format';
import { SCENARIO_TYPES } from '#core/kinds/catalog';
import { fail, type Result, succeed } from '#core/result';
import { host } from './backend';
import { NO_PROJECT, useEditor } from './editor';
import { applyEdit } from './edits';
import { repairSelection, restoreSelection } from './selection';
import { announce, complain, openDialog, useView } from './view';

/** One for each type, so that any asset can be previewed with no scenario to make first. */
const SCRATCH_SCENARIOS = SCENARIO_TYPES.map(
  (type): SourceFile => ({ ...newFile('Quick preview.json', blankScenario(type, {})), scratch: true }),
);

let lastTask: Promise<unknown> = Promise.resolve();

/** A read that overlapped a save would take our own writing for someone else's. */
function inTurn<Value>(task: () => Promise<Value>): Promise<Value> {
  const result = lastTask.then(task, task);
  lastTask = result;
  return result;
}

export const loadProject = (): Promise<void> =>
  inTurn(async () => {
    const read = await host('read', null);
    useView.setState(useView.getInitialState());
    if (!read.ok) return useEditor.setState({ ...NO_PROJECT, project: { phase: 'failed', reason: read.error } });
    if (!read.value) return useEditor.setState({ ...NO_PROJECT, project: { phase: 'none' } });

    const { files, ...folder } = read.value;
    const history = startHistory(workspaceOf([...files, ...SCRATCH_SCENARIOS]));
    useEditor.setState({ ...NO_PROJECT, project: { phase: 'open', ...folder }, saved: workspaceOf(files), history });
    restoreSelection(folder.folder);
  });

/** Takes in what changed on disk, and returns the changes that clash with unsaved edits. */
async function catchUp(): Promise<Result<{ folder: string; reloaded: number; conflicts: OutsideChange[] }>> {
  const read = await host('read', null);
  if (!read.ok) return read;
  const state = useEditor.getState();
  if (state.project.phase !== 'open' || read.value?.folder !== state.project.folder)
    return fail('The project is no longer open.');

  const changes = findOutsideChanges(state, read.value.files);
  const harmless = changes.filter(({ conflicts }) => !conflicts);
  if (harmless.length > 0) {
    useEditor.setState(takeTheirs(state, harmless));
    repairSelection();
    announce(`Reloaded ${countOf(harmless.length, 'file')} that changed on disk`);
  }
  return succeed({
    folder: read.value.folder,
    reloaded: harmless.length,
    conflicts: changes.filter(({ conflicts }) => conflicts),
  });
}

/** For when the window regains focus: it says nothing unless something was reloaded. */
export const reloadQuietly = (): Promise<unknown> => inTurn(catchUp);

export const reload = (): Promise<void> =>
  inTurn(async () => {
    const outcome = await catchUp();
    if (!outcome.ok) complain(outcome.error);
    else if (outcome.value.conflicts.length > 0) openDialog({ type: 'conflict', changes: outcome.value.conflicts });
    else if (outcome.value.reloaded === 0) announce('No file has changed on disk');
  });

/** True if everything is now on disk. After a failure, every edit is still here. */
export const save = (): Promise<boolean> =>
  inTurn(async () => {
    const outcome = await catchUp();
    if (!outcome.ok) return notSaved(outcome.error);
    const { folder, conflicts } = outcome.value;
    if (conflicts.length > 0) {
      openDialog({ type: 'conflict', changes: conflicts });
      return false;
    }

    const { saved, history } = useEditor.getState();
    const changes = changesToSave(saved, history.committed);
    const written = await host('save', { project: folder, changes });
    if (!written.ok) return notSaved(written.error);
    useEditor.setState({ saved: new Map([...history.committed].filter(([, file]) => !file.scratch)) });
    const only = changes.length === 1 ? changes[0]?.after : null;
    announce(
      changes.length === 0
        ? 'Nothing to save'
        : `Saved ${only ? nameOf(only.path) : countOf(changes.length, 'change')}`,
    );
    return true;
  });

function notSaved(reason: string): false {
  complain(`Not saved. ${reason} Your edits are still here.`);
  return false;
}

export function resolveConflicts(changes: readonly OutsideChange[], keep: 'mine' | 'theirs'): void {
  useEditor.setState((state) => acknowledge(state, changes));
  if (keep === 'mine') {
    void save();
    return;
  }
  // As an edit, so that undo brings back the version that was given up.
  applyEdit('Take the Disk’s Version', (workspace) => withChanges(workspace, changes));
  repairSelection();
}
