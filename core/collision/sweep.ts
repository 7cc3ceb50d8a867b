import { CONTACT_DISTANCE, GRAZING_COSINE, MAX_SWEEP_STEPS } from '../math/tolerances';
import { addScaled, dot, length, type Vector } from '../math/vector';
import type { Shape } from './shape';

/** A sphere moving from `from` to `from + delta`. With radius 0 it is a ray. */
export interface Sweep {
  readonly from: Vector;
  readonly delta: Vector;
  readonly radius: number;
}

export interface Hit {
  /** How much of the sweep was done at the first touch, from 0 to 1. */
  readonly fraction: number;
  readonly normal: Vector;
  readonly shape: Shape;
}

let shapeSweeps = 0;

/** Only ever rises. The difference between two readings is the work between them, however deep in a level it was. */
export const shapeSweepCount = (): number => shapeSweeps;

/** For work whose result is kept across runs. Counting it would make a run's work depend on the runs before it. */
export function uncounted<Value>(work: () => Value): Value {
  const before = shapeSweeps;
  const value = work();
  shapeSweeps = before;
  return value;
}

/**
 * The first touch of a shape, up to `maxFraction` of the sweep. A sphere that already touches may move along or away.
 *
 * This is Newton's method on the gap. Distance to a convex shape is convex along a line, so a step never passes the
 * surface, and a gap that has stopped closing never closes again. A face takes one step; edges and corners a few.
 */
export function sweepShape(shape: Shape, { from, delta, radius }: Sweep, maxFraction = 1): Hit | null {
  shapeSweeps++;
  const grazingSpeed = GRAZING_COSINE * length(delta);
  let fraction = 0;
  for (let step = 1; ; step++) {
    const { distance, normal } = shape.separation(addScaled(from, delta, fraction));
    const gap = distance - radius;
    const closingSpeed = -dot(normal, delta);
    if (closingSpeed <= grazingSpeed) return null;
    if (gap <= CONTACT_DISTANCE || step === MAX_SWEEP_STEPS) return { fraction, normal, shape };
    // Aim just short: a ray that lands on a triangle could round to its far side, and seem to be leaving.
    fraction += (gap - CONTACT_DISTANCE / 2) / closingSpeed;
    if (fraction > maxFraction) return null;
  }
}
