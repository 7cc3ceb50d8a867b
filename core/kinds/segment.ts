import type { PathPoint } from '../flight/trace';
import { lerp } from '../math/vector';

/** The time and the place at a fraction of a straight segment. */
export const pointAlong = (from: PathPoint, to: PathPoint, fraction: number): PathPoint => ({
  t: from.t + (to.t - from.t) * fraction,
  position: lerp(from.position, to.position, fraction),
});
