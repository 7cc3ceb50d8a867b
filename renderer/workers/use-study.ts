import { range } from 'd3-array';
import { useMemo, useState } from 'react';
import { sameData } from '#core/base/json';
import { LimitError, withinLimits } from '#core/kinds/budget';
import type { ScenarioType, SimulationInput, Study } from '#core/kinds/kind';
import { useSameData } from '../ui/use-steady';
import { createFollower, type Follower, type Following, NOT_STARTED } from './follower';
import { useOnBeat } from './pacing';
import { workers } from './workers';

/** How a job in the workers stands, and the means to stop it and to start it again. */
export interface Work extends Pick<Following, 'progress'>, Pick<Follower, 'cancel' | 'resume'> {
  readonly failure: string | null;
}

export interface Studied<Part, Outcome, Input = object> {
  /** Of the last job that finished: out of date unless `work.progress` is `done`. */
  readonly results: readonly { readonly part: Part; readonly outcome: Outcome }[];
  /** What those results are of. */
  readonly input: Input | undefined;
  /** The outcomes that have come for the present input, until all have. */
  readonly soFar: readonly Outcome[];
  readonly work: Work;
}

export const workOf = ({ finished, progress }: Following, { cancel, resume }: Follower): Work => ({
  progress,
  failure: finished?.outcomes.ok === false ? finished.outcomes.error : null,
  cancel,
  resume,
});

export const inParts = <Item>(items: readonly Item[], size: number): Item[][] =>
  range(0, items.length, size).map((start) => items.slice(start, start + size));

/** The render that asks for new work shows it as under way already, so that its start needs no second one. */
function exceptRestarts(show: (following: Following) => void): (following: Following) => void {
  let shown = NOT_STARTED;
  return (following) => {
    if (shown.progress === 'done' && following.progress === 0 && following.finished === shown.finished) return;
    shown = following;
    show(following);
  };
}

/** Runs a study's parts in the worker pool, and again whenever the input or the parts change. */
export function useStudy<Input extends object, Part, Outcome>(
  type: ScenarioType,
  study: Study<Input, Part, Outcome>,
  input: Input,
  parts: readonly Part[],
): Studied<Part, Awaited<Outcome>, Input> {
  const [following, setFollowing] = useState(NOT_STARTED);
  const [follower] = useState(() => createFollower(workers, exceptRestarts(setFollowing)));
  // The casts are the worker's boundary: it runs this same study on this same input.
  const tasks = parts.map((part) => ({ type: type.id, study: study.id, input: input as SimulationInput, part }));
  useOnBeat(() => follower.want(tasks), follower.stop);

  const { finished } = following;
  const progress = following.progress === 'done' && !sameData(finished?.tasks, tasks) ? 0 : following.progress;
  const results = useMemo(
    () =>
      (finished?.outcomes.ok ? finished.outcomes.value : []).map((outcome, index) => ({
        part: finished?.tasks[index]?.part as Part,
        outcome: outcome as Awaited<Outcome>,
      })),
    [finished],
  );
  return useMemo(
    () => ({
      results,
      input: following.finished?.tasks[0]?.input as Input | undefined,
      soFar: following.soFar as Awaited<Outcome>[],
      work: { ...workOf(following, follower), progress },
    }),
    [results, following, progress, follower],
  );
}

/** The most steps of work that a study may take on the page itself. A frame has room for twenty times as many. */
const QUICK_STEPS = 20_000;

const DONE: Work = { progress: 'done', failure: null, cancel() {}, resume() {} };

/** As `useStudy`, for one that is mostly light. It is then run at once, and so follows every step of a drag. */
export function useQuickStudy<Input extends object, Part, Outcome>(
  type: ScenarioType,
  study: Study<Input, Part, Outcome>,
  input: Input,
  parts: readonly Part[],
): Pick<Studied<Part, Outcome>, 'results' | 'work'> {
  const asked = useSameData({ input, parts });
  const results = useMemo(() => {
    const limited = { ...asked.input, stepLimit: QUICK_STEPS / asked.parts.length };
    return withinLimits(() => asked.parts.map((part) => ({ part, outcome: study.run(limited, part, type) })));
  }, [asked, study, type]);
  const isHeavy = results instanceof LimitError;
  const studied = useStudy(type, study, input, isHeavy ? parts : []);
  return isHeavy ? studied : { results, work: DONE };
}
