import { LimitError, withinLimits } from '../kinds/budget';
import type { ScenarioType, Simulation, SimulationInput } from '../kinds/kind';
import { OPEN_AIR } from '../level/level';

/** The most steps of work that may hold up the page. */
const FRAME_STEPS = 400_000;

export interface PreviewRun<Run = Simulation> {
  readonly run: Run;
  /** The input is too heavy for a frame, so the run is of a lighter one until a worker has done it. */
  readonly isCoarse: boolean;
  /** The run is the real one, but these of its metrics are null until a worker has found them. */
  readonly awaited?: readonly string[];
  /** The run is of an earlier step of a drag, until a worker has done this one. */
  readonly isStale?: true;
}

/** A run that is quick whatever the input. What it lacks is left to a worker, which may refuse it. */
export function previewRun(type: ScenarioType, input: SimulationInput): PreviewRun {
  const coarse = type.cost?.coarse?.(input) ?? null;
  const sampled = type.cost?.sample?.isHeavy(input) ? type.cost.sample.absent : undefined;
  const run = withinLimits(() => type.simulate({ sampled, ...(coarse ?? input), stepLimit: FRAME_STEPS }));
  if (!(run instanceof LimitError))
    return { run, isCoarse: coarse !== null, ...(sampled && { awaited: Object.keys(sampled) }) };
  if (!type.cost) throw run;
  return { run: type.simulate({ ...type.cost.atStart(input), level: OPEN_AIR }), isCoarse: true };
}

/** Whether it needs no worker. */
export const isWhole = ({ isCoarse, isStale, awaited }: PreviewRun<unknown>): boolean =>
  !isCoarse && !isStale && !awaited;

/** Whether the figure of a metric can be shown and judged yet. */
export const isKnown = ({ isCoarse, isStale, awaited }: PreviewRun<unknown>, metric: string): boolean =>
  !isCoarse && !isStale && !awaited?.includes(metric);
