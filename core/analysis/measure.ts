import { fail, type Result, succeed } from '../base/result';
import { BUILT_IN } from '../document/built-in-kinds';
import { isError } from '../fields/finding';
import { LimitError, withinLimits } from '../kinds/budget';
import type { Measurement, Metrics, ScenarioType, SimulationInput } from '../kinds/kind';

/** The figures of a run, by the type's quick way if it has one. */
export function measureOf(type: ScenarioType, input: SimulationInput): Measurement {
  if (type.cost?.measure) return type.cost.measure(input);
  const { metrics, trace } = type.simulate(input);
  return {
    metrics,
    ends: (type.paths?.(trace) ?? []).flatMap((path) => path.slice(-1).map(({ position }) => position)),
  };
}

/** A run for its paths alone, without the metrics that take many runs to sample. */
export const traceOf = (type: ScenarioType, input: SimulationInput): object =>
  type.simulate({ ...input, sampled: {} }).trace;

/** For a worker, which has no project. A type of scenario is code, so every project has the same ones. */
export function typeNamed(id: string): ScenarioType {
  const type = BUILT_IN.scenarioTypes.find((candidate) => candidate.id === id);
  if (!type) throw new Error(`There is no type of scenario named “${id}”.`);
  return type;
}

/** Why an input must not be run, such as a limit that its documents pass together. Values that are tried need this too. */
export const faultOf = (type: ScenarioType, input: SimulationInput): string | undefined =>
  input.fault ?? type.check?.(input).find(isError)?.message;

/** What `run` gives for an input with tried values, or why it cannot be run. */
export function ifSound<Value>(type: ScenarioType, input: SimulationInput, run: () => Value): Result<Value> {
  const fault = faultOf(type, input);
  if (fault !== undefined) return fail(fault);
  const value = withinLimits(run);
  return value instanceof LimitError ? fail(value.message) : succeed(value);
}

export const metricsIfSound = (type: ScenarioType, input: SimulationInput): Result<Metrics> =>
  ifSound(type, input, () => measureOf(type, input).metrics);
