import { useMemo } from 'react';
import { wholeRun } from '#core/analysis/studies';
import type { PathPoint } from '#core/flight/trace';
import type { Simulation, SimulationInput } from '#core/kinds/kind';
import { useStudy } from '../analysis/use-study';
import { featureOf } from '../features/features';
import type { Preview } from '../state/derived';

interface OtherRun {
  readonly run: Simulation | undefined;
  /** What `run` is of. */
  readonly input: SimulationInput | undefined;
  /** What to draw of it. */
  readonly paths: readonly (readonly PathPoint[])[];
  /** It is of an earlier input than the one asked for. */
  readonly stale: boolean;
}

const ONCE = [null];

/** Runs another input of the staged type in a worker. */
export function useOtherRun(preview: Preview, wanted: SimulationInput): OtherRun {
  const { type } = preview.scenario.document;
  const { results, work, input } = useStudy(type, wholeRun, wanted, ONCE);
  const [run, { rings }] = [results[0]?.outcome, featureOf(preview)];
  const paths = useMemo(
    () => (run ? [...(rings?.(run) ?? []), ...(type.paths?.(run.trace) ?? [])] : []),
    [run, rings, type],
  );
  return { run, input, paths, stale: work.progress !== 'done' };
}
