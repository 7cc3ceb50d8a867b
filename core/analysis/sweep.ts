import type { Metrics, ScenarioType, SimulationInput } from '../kinds/kind';

/** Plain data, so that it can be sent to a worker. */
export interface SetupSweep {
  readonly input: SimulationInput;
  /** A number in the set-up, and the values to try for it. */
  readonly key: string;
  readonly values: readonly number[];
}

/** The metrics of one run for each value. */
export const sweepSetup = (type: ScenarioType, { input, key, values }: SetupSweep): Metrics[] =>
  values.map((value) => type.simulate({ ...input, setup: { ...input.setup, [key]: value } }).metrics);
