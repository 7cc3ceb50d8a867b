import { add, type Vector, ZERO } from '../math/vector';
import type { Sample } from './trace';

/** An acceleration, in cm/s². A plain vector is the same everywhere and always, and the fast paths take no other. */
export type Force = Vector | ((now: Sample) => Vector);

export function accelerationOf(forces: readonly Force[], now: Sample): Vector {
  let sum = ZERO;
  for (const force of forces) sum = add(sum, typeof force === 'function' ? force(now) : force);
  return sum;
}

const isSteady = (force: Force): force is Vector => typeof force !== 'function';

/** The sum of forces that never change. Null if any does. */
export const steadySum = (forces: readonly Force[]): Vector | null =>
  forces.every(isSteady) ? forces.reduce((sum, force) => add(sum, force), ZERO) : null;

/** Whether such a sum leaves a flight straight, and at one speed. */
export const isBalanced = (steady: Vector | null): boolean => steady?.every((part) => part === 0) ?? false;
