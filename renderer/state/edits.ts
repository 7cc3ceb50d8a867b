import type { Json } from '#core/base/json';
import { type Place, setValue } from '#core/document/edit/fields';
import type { Direction } from '#core/document/edit/history';
import { cancel, commit, type History, nextStep, preview, skipStep, takeStep } from '#core/document/edit/history';
import { rebaseStep } from '#core/document/merge/rebase-step';
import { changedIds, type Workspace } from '#core/document/workspace';
import { perProject } from '../ui/project-scope';
import { useEditor } from './editor';
import { inspect, isInspected, repairSelection } from './selection';
import { announce, caution } from './view';

export type Edit = (workspace: Workspace) => Workspace;

const changeHistory = (change: (history: History<Workspace>) => History<Workspace>): void =>
  useEditor.setState(({ history }) => ({ history: change(history), trail: null }));

/** Shows an edit that may yet be replaced or cancelled. Each one starts from the last commit. */
export const previewEdit = (edit: Edit): void => changeHistory((history) => preview(history, edit(history.committed)));

/** The trail catches up at a scrub's first step, again after so many, and once the hand has rested for so many frames. */
const TRAIL = { steps: 30, restFrames: 10 };

/** The hand rests once a step is this old. Frames are counted too, since on a slow display every step is a long pause. */
const PAUSE = { ms: 50, frames: 5 };

const scrub = perProject(() => ({ steps: 0, caughtUpAt: 0, restedFrames: 0 }));

/** As `previewEdit`, for a stream of them. The viewport follows each, and the rest of the page a moment later. */
export function scrubEdit(edit: Edit): void {
  const [state, step] = [useEditor.getState(), ++scrub().steps];
  const history = preview(state.history, edit(state.history.committed));
  const catchesUp = !state.trail || step - scrub().caughtUpAt >= TRAIL.steps;
  if (catchesUp) Object.assign(scrub(), { caughtUpAt: step, restedFrames: 0 });
  useEditor.setState({ history, trail: catchesUp ? { ...state, history, trail: null } : state.trail });
  catchUpAtRest(step);
}

/** Short rests add up, or a slow and careful drag would leave the trail seconds behind. */
function catchUpAtRest(step: number): void {
  const madeAt = performance.now();
  function onFrame(frames: number): void {
    if (scrub().steps !== step || !useEditor.getState().trail) return;
    const rests = frames > PAUSE.frames && performance.now() - madeAt > PAUSE.ms;
    if (rests && ++scrub().restedFrames >= TRAIL.restFrames) useEditor.setState({ trail: null });
    else requestAnimationFrame(() => onFrame(frames + 1));
  }
  onFrame(0);
}

export const commitEdit = (label: string): void => changeHistory((history) => commit(history, label));

export const cancelEdit = (): void => changeHistory(cancel);

export const applyEdit = (label: string, edit: Edit): void =>
  changeHistory((history) => commit(preview(history, edit(history.committed)), label));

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
  const changed = changedIds(before.present, state.history.present).filter((id) => state.history.present.has(id));
  if (changed[0] !== undefined && !changed.some((id) => isInspected(state, id))) inspect(changed[0]);
  announce(`${direction === 'undo' ? 'Undid' : 'Redid'} ${step.label}`);
}

export const undoEdit = (): void => stepThrough('undo');

export const redoEdit = (): void => stepThrough('redo');
