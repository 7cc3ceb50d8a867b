import { LIMITS } from '../limits';
import type { NumberField, VectorField } from './field';

/** What every point in the world has in common. */
export const POSITION = {
  type: 'vector',
  axes: ['X', 'Y', 'Z'],
  unit: 'cm',
  limit: [-LIMITS.coordinate, LIMITS.coordinate],
  slider: [-10_000, 10_000],
  step: 1,
} as const satisfies Partial<VectorField>;

export const TICK_RATE = {
  type: 'number',
  label: 'Tick Rate',
  help: 'Server ticks a second. The arc is the same at any rate, but a slide runs further at a low one.',
  group: 'Assumptions',
  default: 60,
  origin: 'assumed',
  unit: 'Hz',
  limit: LIMITS.tickRate,
  slider: [10, 240],
  step: 1,
} as const satisfies NumberField;
