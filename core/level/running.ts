import { LIMITS } from '../base/limits';
import { uncounted } from '../collision/sweep';
import type { World } from '../collision/world';
import { addScaled, length, scale, UP, type Vector } from '../math/vector';
import { sweepCapsule } from './capsule';
import type { Capsule } from './character';

/** The share of its height, from the feet up, at which a runner passes over things. */
const CLEARANCE = 0.25;

/** cm. Live play has no end, so even a slow runner's way is followed at least this far. */
const LEAST_WAY = 100_000;

/** s until a runner meets a wall, and stops for good. Callers keep the answer, so it counts toward no run's work. */
export function timeToWall(world: World, center: Vector, velocity: Vector, { radius, halfHeight }: Capsule): number {
  const speed = length(velocity);
  if (speed === 0) return Infinity;
  const time = Math.max(LIMITS.duration, LEAST_WAY / speed);
  const lift = Math.min(CLEARANCE * halfHeight, halfHeight - radius);
  const { share, touch } = uncounted(() =>
    sweepCapsule(world, addScaled(center, UP, lift), scale(velocity, time), { radius, halfHeight: halfHeight - lift }),
  );
  return touch ? share * time : Infinity;
}
