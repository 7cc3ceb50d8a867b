import { type Json, sameData } from '#core/base/json';
import { type Change, type Place, setValue, setValues } from '#core/document/edit/fields';
import type { Direction } from '#core/document/edit/history';
import { cancel, commit, type History, nextStep, preview, skipStep, takeStep } from '#core/document/edit/history';
import { rebaseStep } from '#core/document/merge/rebase-step';
import { entryOf, rulesOf } from '#core/document/project';
import { changedIds, type Workspace } from '#core/document/workspace';
import { type Setter, useDrag } from '../ui/drag';
import { useEditor } from './editor';
import { inspect, isInspected, repairSelection } from './selection';
import { announce, caution, showRules } from './view';

export type Edit = (workspace: Workspace) => Workspace;

const changeHistory = (change: (history: History<Workspace>) => History<Workspace>): void =>
  useEditor.setState(({ history }) => ({ history: change(history) }));

/** Each edit starts from the last commit, so a drag's steps replace each other. */
const showing = (edit: Edit) => (history: History<Workspace>) => preview(history, edit(history.committed));

/** One step of undo. It cancels a drag that is under way, whose value may no longer have a place. */
export function applyEdit(label: string, edit: Edit): void {
  useDrag.getState().drag?.cancel();
  changeHistory((history) => commit(showing(edit)(history), label));
}

/** For a control that writes its value with `edit`. A whole drag is one step of undo, with this label. */
export const editSetter = <Value>(label: string, edit: (value: Value) => Edit | undefined): Setter<Value> => ({
  preview: (value) => changeHistory(showing(edit(value) ?? unchanged)),
  commit: () => changeHistory((history) => commit(history, label)),
  cancel: () => changeHistory(cancel),
  enter: (value) => applyEdit(label, edit(value) ?? unchanged),
});

const unchanged: Edit = (workspace) => workspace;

export const applyChanges = (label: string, changes: readonly Change[]): void =>
  applyEdit(label, (workspace) => setValues(workspace, changes, useEditor.getState().saved));

export const setting =
  (place: Place, value: Json): Edit =>
  (workspace) =>
    setValue(workspace, place, value, useEditor.getState().saved);

/** A step is taken whole, on top of whatever has changed on disk since. One that cannot be is left out of the history. */
function stepThrough(direction: Direction): void {
  const before = useEditor.getState().history;
  const step = nextStep(before, direction);
  // In mid-drag, the drag owns the history.
  if (!step || before.present !== before.committed) return;

  const reached = rebaseStep(step, before.committed);
  if (!reached.ok) {
    changeHistory((history) => skipStep(history, direction));
    const next = nextStep(useEditor.getState().history, direction);
    caution(
      `Cannot ${direction} ${step.label}: ${reached.error}. Nothing was changed.${next ? ` The next ${direction} is of ${next.label}.` : ''}`,
    );
    return;
  }
  changeHistory((history) => takeStep(history, direction, reached.value));
  repairSelection();

  // Never change a document out of sight.
  const state = useEditor.getState();
  const changed = changedIds(before.present, state.history.present).filter((id) => entryOf(state.history.present, id));
  if (!sameData(rulesOf(before.present), rulesOf(state.history.present))) showRules(true);
  else if (changed[0] !== undefined) inspect(changed.find((id) => isInspected(state, id)) ?? changed[0]);
  announce(`${direction === 'undo' ? 'Undid' : 'Redid'} ${step.label}`);
}

export const undoEdit = (): void => stepThrough('undo');

export const redoEdit = (): void => stepThrough('redo');
