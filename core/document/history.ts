const MAX_STEPS = 500;

/** The state on the other side of an edit, and what the edit was called. */
export interface Step<State> {
  readonly label: string;
  readonly state: State;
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
  return { past: [...past, { label, state: committed }].slice(-MAX_STEPS), committed: present, present, future: [] };
}

export function undo<State>(history: History<State>): History<State> {
  const { past, committed, future } = history;
  const step = past.at(-1);
  if (!step) return cancel(history);
  return { ...startHistory(step.state), past: past.slice(0, -1), future: [...future, { ...step, state: committed }] };
}

const reversed = <State>(history: History<State>): History<State> => ({
  ...history,
  past: history.future,
  future: history.past,
});

export const redo = <State>(history: History<State>): History<State> => reversed(undo(reversed(history)));

export const statesOf = <State>({ past, present, committed, future }: History<State>): State[] => [
  present,
  committed,
  ...[...past, ...future].map(({ state }) => state),
];

/** Changes every moment alike, for a fact that undo must not take back. Steps that no longer differ are dropped. */
export function rewriteHistory<State>(
  history: History<State>,
  change: (state: State) => State,
  same: (a: State, b: State) => boolean,
): History<State> {
  const committed = change(history.committed);
  const rewrite = (steps: readonly Step<State>[]): Step<State>[] =>
    steps
      .map((step) => ({ ...step, state: change(step.state) }))
      .filter((step, index, all) => !same(step.state, all[index + 1]?.state ?? committed));
  return {
    past: rewrite(history.past),
    committed,
    present: history.present === history.committed ? committed : change(history.present),
    future: rewrite(history.future),
  };
}
