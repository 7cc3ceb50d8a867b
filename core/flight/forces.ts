import { add, type Vector, ZERO } from '../math/vector';
import type { AirDrag } from './drag';
import type { Sample } from './trace';

/** An acceleration, in cm/s². A plain vector is the same everywhere and always. */
export type Force = Vector | AirDrag | ((now: Sample) => Vector);

const isDrag = (force: Force): force is AirDrag => 'linear' in force;

/** A list of forces has one at most. */
export const dragAmong = (forces: readonly Force[]): AirDrag | null => forces.find(isDrag) ?? null;

/** Of all but drag, which `velocityAfter` applies. */
export function accelerationOf(forces: readonly Force[], now: Sample): Vector {
  let sum = ZERO;
  for (const force of forces) if (!isDrag(force)) sum = add(sum, typeof force === 'function' ? force(now) : force);
  return sum;
}

/** The sum of all but drag, where none of those ever changes. */
export function steadyPull(forces: readonly Force[]): Vector | null {
  let sum = ZERO;
  for (const force of forces) {
    if (typeof force === 'function') return null;
    if (!isDrag(force)) sum = add(sum, force);
  }
  return sum;
}

/** The sum of forces that never change. Null if any does, as drag does. */
export const steadySum = (forces: readonly Force[]): Vector | null => (dragAmong(forces) ? null : steadyPull(forces));

/** Whether such a sum leaves a flight straight, and at one speed. */
export const isBalanced = (steady: Vector | null): boolean => steady?.every((part) => part === 0) ?? false;
