import { fail, messageOf, type Result } from '../base/result';
import { allowed, type Quantity } from '../fields/field';
import type { Metrics, SimulationInput, Study } from '../kinds/kind';
import { tidy } from '../math/scalar';
import { metricsIfSound } from './measure';
import { type Locations, withValues } from './variables';

/** The rates that servers and clients run at. */
export const TICK_RATES = [10, 20, 30, 60, 120, 240] as const;

/** The metrics for each of several values of any one field. */
export const fieldSweep: Study<
  SimulationInput,
  { readonly locations: Locations; readonly values: readonly number[] },
  Result<Metrics>[]
> = {
  id: 'field-sweep',
  run: (input, { locations, values }, type) =>
    values.map((value) => metricsIfSound(type, withValues(input, [locations], [value]))),
};

/** Evenly from one value to another, without repeats where the field is a whole number. */
export const stepsOver = (field: Quantity, from: number, to: number, steps: number): number[] => [
  ...new Set(
    Array.from({ length: steps }, (_, step) =>
      allowed(field, tidy(from + ((to - from) * step) / Math.max(1, steps - 1))),
    ),
  ),
];

/** The metrics of one run, without its trace. A failure is its own, and does not end the job that it is part of. */
export const measuring: Study<SimulationInput, unknown, Result<Metrics>> = {
  id: 'measure',
  run(input, _part, type) {
    try {
      return metricsIfSound(type, input);
    } catch (problem) {
      return fail(messageOf(problem));
    }
  },
};
