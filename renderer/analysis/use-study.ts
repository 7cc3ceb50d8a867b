import { range } from 'd3-array';
import { useLayoutEffect, useMemo, useState } from 'react';
import type { ScenarioType, SimulationInput, Study } from '#core/kinds/kind';
import { createFollower, type Follower, type Following, NOT_STARTED } from './follower';
import { workers } from './workers';

/** How a job in the workers stands, and the means to stop it and to start it again. */
export interface Work extends Pick<Following, 'progress'>, Pick<Follower, 'cancel' | 'resume'> {
  readonly failure: string | null;
}

export interface Studied<Part, Outcome> {
  /** Of the last job that finished: out of date unless `work.progress` is `done`. */
  readonly results: readonly { readonly part: Part; readonly outcome: Outcome }[];
  readonly work: Work;
}

export const failureOf = ({ finished }: Following): string | null =>
  finished?.outcomes.ok === false ? finished.outcomes.error : null;

export const inParts = <Item>(items: readonly Item[], size: number): Item[][] =>
  range(0, items.length, size).map((start) => items.slice(start, start + size));

/** Runs a study's parts in the worker pool, and again whenever the input or the parts change. */
export function useStudy<Input extends object, Part, Outcome>(
  type: ScenarioType,
  study: Study<Input, Part, Outcome>,
  input: Input,
  parts: readonly Part[],
): Studied<Part, Outcome> {
  const [following, setFollowing] = useState(NOT_STARTED);
  const [follower] = useState(() => createFollower(workers, setFollowing));
  // The casts are the worker's boundary: it runs this same study on this same input.
  useLayoutEffect(() =>
    follower.want(parts.map((part) => ({ type: type.id, study: study.id, input: input as SimulationInput, part }))),
  );
  useLayoutEffect(() => follower.stop, [follower]);

  return useMemo(() => {
    const { finished, progress } = following;
    const outcomes = finished?.outcomes.ok ? finished.outcomes.value : [];
    return {
      results: outcomes.map((outcome, index) => ({
        part: finished?.tasks[index]?.part as Part,
        outcome: outcome as Outcome,
      })),
      work: { progress, failure: failureOf(following), cancel: follower.cancel, resume: follower.resume },
    };
  }, [following, follower]);
}
