import type { Quantity } from '../fields/field';
import type { Metrics, SimulationInput, Study } from '../kinds/kind';
import { tidy } from '../math/scalar';
import { measureOf } from './measure';
import { allowed, type Slots, withValues } from './variables';

/** The rates that servers and clients run at. */
export const TICK_RATES = [10, 20, 30, 60, 120, 240] as const;

/** The metrics for each of several values of any one field. */
export const fieldSweep: Study<
  SimulationInput,
  { readonly slots: Slots; readonly values: readonly number[] },
  Metrics[]
> = {
  id: 'field-sweep',
  run: (input, { slots, values }, type) =>
    values.map((value) => measureOf(type, withValues(input, [slots], [value])).metrics),
};

/** Evenly from one value to another, without repeats where the field is a whole number. */
export const stepsOver = (field: Quantity, from: number, to: number, steps: number): number[] => [
  ...new Set(
    Array.from({ length: steps }, (_, step) =>
      allowed(field, tidy(from + ((to - from) * step) / Math.max(1, steps - 1))),
    ),
  ),
];

/** The metrics of one run, without its trace. */
export const measuring: Study<SimulationInput, unknown, Metrics> = {
  id: 'measure',
  run: (input, _part, type) => measureOf(type, input).metrics,
};
