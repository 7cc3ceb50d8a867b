import { LimitError, withinLimits } from '../kinds/budget';
import type { ScenarioType, Simulation, SimulationInput } from '../kinds/kind';
import { OPEN_AIR } from '../level/level';

/** The most steps of work that may hold up the page. */
const FRAME_STEPS = 400_000;

/** A run that is quick whatever the input. If it is coarse, the whole run is left to a worker, which may refuse it. */
export function previewRun(type: ScenarioType, input: SimulationInput): { run: Simulation; isCoarse: boolean } {
  const coarse = type.coarse?.(input) ?? null;
  const run = withinLimits(() => type.simulate({ ...(coarse ?? input), stepLimit: FRAME_STEPS }));
  if (!(run instanceof LimitError)) return { run, isCoarse: coarse !== null };
  if (!type.atStart) throw run;
  return { run: type.simulate({ ...type.atStart(input), level: OPEN_AIR }), isCoarse: true };
}
