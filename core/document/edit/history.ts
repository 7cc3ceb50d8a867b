const MAX_STEPS = 500;

/** One edit, as seen from the present: taking it leads from `from` to `to`. */
export interface Step<State> {
  readonly label: string;
  readonly from: State;
  readonly to: State;
}

/** Undo by snapshots, so that no edit needs an inverse. A drag is many previews and one commit. */
export interface History<State> {
  readonly past: readonly Step<State>[];
  readonly committed: State;
  /** What is shown: `committed`, or a preview built on it. */
  readonly present: State;
  readonly future: readonly Step<State>[];
}

export const startHistory = <State>(state: State): History<State> => ({
  past: [],
  committed: state,
  present: state,
  future: [],
});

export const preview = <State>(history: History<State>, present: State): History<State> => ({ ...history, present });

export const cancel = <State>(history: History<State>): History<State> => preview(history, history.committed);

/** Makes the preview one step. If it changed nothing, there is no step, and redo is still possible. */
export function commit<State>(history: History<State>, label: string): History<State> {
  const { past, committed, present } = history;
  if (present === committed) return history;
  return {
    past: [...past, { label, from: present, to: committed }].slice(-MAX_STEPS),
    committed: present,
    present,
    future: [],
  };
}

export type Direction = 'undo' | 'redo';

const SIDES = { undo: ['past', 'future'], redo: ['future', 'past'] } as const;

export const nextStep = <State>(history: History<State>, direction: Direction): Step<State> | undefined =>
  history[SIDES[direction][0]].at(-1);

/** Forgets the next step without taking it. */
export function skipStep<State>(history: History<State>, direction: Direction): History<State> {
  const [side] = SIDES[direction];
  return { ...history, [side]: history[side].slice(0, -1) };
}

/** Takes the next step. `reached` is where it leads, if a change from outside has made that differ from its own `to`. */
export function takeStep<State>(history: History<State>, direction: Direction, reached?: State): History<State> {
  const step = nextStep(history, direction);
  if (!step) return cancel(history);
  const [state, [, other]] = [reached ?? step.to, SIDES[direction]];
  const back = { label: step.label, from: state, to: history.committed };
  return { ...skipStep(history, direction), [other]: [...history[other], back], committed: state, present: state };
}

/** Changes the present without making a step, for a fact that undo must not take back. */
export function amend<State>(history: History<State>, change: (state: State) => State): History<State> {
  const committed = change(history.committed);
  return {
    ...history,
    committed,
    present: history.present === history.committed ? committed : change(history.present),
  };
}
