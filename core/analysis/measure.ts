import { SCENARIO_TYPES } from '../kinds/catalog';
import type { Measurement, ScenarioType, SimulationInput } from '../kinds/kind';

/** The figures of a run, by the type's quick way if it has one. */
export function measureOf(type: ScenarioType, input: SimulationInput): Measurement {
  if (type.measure) return type.measure(input);
  const { metrics, trace } = type.simulate(input);
  return {
    metrics,
    ends: (type.paths?.(trace) ?? []).flatMap((path) => path.slice(-1).map(({ position }) => position)),
  };
}

export function typeNamed(id: string): ScenarioType {
  const type = SCENARIO_TYPES.find((candidate) => candidate.id === id);
  if (!type) throw new Error(`There is no type of scenario named “${id}”.`);
  return type;
}
