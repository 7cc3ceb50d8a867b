import { sweepShape } from '../collision/sweep';
import type { PathPoint } from '../flight/trace';
import { addScaled, subtract, type Vector, ZERO } from '../math/vector';
import { memoize } from '../memoize';
import { type Capsule, CHARACTER, characterShape } from './character';

export interface MovingDummy {
  /** At t = 0. */
  readonly position: Vector;
  readonly velocity: Vector;
  /** Without one, it is a default character. */
  readonly capsule?: Capsule;
  /** It has been killed, and nothing touches it. */
  readonly isDown?: boolean;
}

export const dummyAt = ({ position, velocity = ZERO }: MovingDummy, t: number): Vector =>
  addScaled(position, velocity, t);

/** A dummy that was made with no velocity stands still. */
export const isMoving = ({ velocity = ZERO }: MovingDummy): boolean => velocity.some((part) => part !== 0);

const bodyOf = memoize((capsule: Capsule) => characterShape('', ZERO, capsule));

/** The fraction of a straight segment at which a sphere first touches a moving dummy: 0 if it already does, null if never. */
export function touchFraction(dummy: MovingDummy, from: PathPoint, to: PathPoint, radius: number): number | null {
  const { capsule = CHARACTER } = dummy;
  const reach = capsule.radius + radius;
  if (dummy.isDown || staysClear(dummy, from, to, 0, reach) || staysClear(dummy, from, to, 1, reach)) return null;
  // Seen from the dummy, it stands still and the segment is still straight.
  const start = subtract(from.position, dummyAt(dummy, from.t));
  const body = bodyOf(capsule);
  if (body.separation(start).distance <= radius) return 0;
  const delta = subtract(subtract(to.position, dummyAt(dummy, to.t)), start);
  return sweepShape(body, { from: start, delta, radius })?.fraction ?? null;
}

/** Nearly every segment is far from nearly every dummy on some axis, which is quick to see. */
function staysClear(
  { position, velocity }: MovingDummy,
  from: PathPoint,
  to: PathPoint,
  axis: 0 | 1,
  reach: number,
): boolean {
  const start = from.position[axis] - position[axis] - velocity[axis] * from.t;
  const end = to.position[axis] - position[axis] - velocity[axis] * to.t;
  return (start > reach && end > reach) || (start < -reach && end < -reach);
}
