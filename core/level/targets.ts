import { sweepShape } from '../collision/sweep';
import type { PathPoint } from '../flight/trace';
import { addScaled, subtract, type Vector, ZERO } from '../math/vector';
import { CHARACTER, characterShape } from './character';

export interface Target {
  /** At t = 0. */
  readonly position: Vector;
  readonly velocity: Vector;
}

export const targetAt = ({ position, velocity = ZERO }: Target, t: number): Vector => addScaled(position, velocity, t);

/** A dummy that was made with no velocity stands still. */
export const isMoving = ({ velocity = ZERO }: Target): boolean => velocity.some((part) => part !== 0);

const BODY = characterShape('', ZERO);

/** The fraction of a straight leg at which a sphere first touches a moving target: 0 if it already does, null if never. */
export function touchFraction(target: Target, from: PathPoint, to: PathPoint, radius: number): number | null {
  const reach = CHARACTER.radius + radius;
  if (staysClear(target, from, to, 0, reach) || staysClear(target, from, to, 1, reach)) return null;
  // Seen from the target, it stands still and the leg is still straight.
  const start = subtract(from.position, targetAt(target, from.t));
  if (BODY.separation(start).distance <= radius) return 0;
  const delta = subtract(subtract(to.position, targetAt(target, to.t)), start);
  return sweepShape(BODY, { from: start, delta, radius })?.fraction ?? null;
}

/** Nearly every leg is far from nearly every target on some axis, which is quick to see. */
function staysClear(
  { position, velocity }: Target,
  from: PathPoint,
  to: PathPoint,
  axis: 0 | 1,
  reach: number,
): boolean {
  const start = from.position[axis] - position[axis] - velocity[axis] * from.t;
  const end = to.position[axis] - position[axis] - velocity[axis] * to.t;
  return (start > reach && end > reach) || (start < -reach && end < -reach);
}
