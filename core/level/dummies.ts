import { memoize } from '../base/memoize';
import { sweepShape } from '../collision/sweep';
import type { PathPoint } from '../flight/trace';
import { CLEAR_GAP } from '../math/tolerances';
import { addScaled, lerp, subtract, type Vector, ZERO } from '../math/vector';
import { type Capsule, characterShape } from './character';

export interface MovingDummy {
  /** At t = 0. */
  readonly position: Vector;
  readonly velocity: Vector;
  /** s. It runs into a wall then, and stands still. */
  readonly stopsAt: number;
  readonly capsule: Capsule;
  /** It has been killed, and nothing touches it. */
  readonly isDown: boolean;
}

export const dummyAt = ({ position, velocity, stopsAt }: MovingDummy, t: number): Vector =>
  addScaled(position, velocity, Math.min(t, stopsAt));

export const isMoving = ({ velocity }: Pick<MovingDummy, 'velocity'>): boolean => velocity.some((part) => part !== 0);

export const runsAt = (dummy: MovingDummy, t: number): boolean => t < dummy.stopsAt && isMoving(dummy);

export const velocityAt = ({ velocity, stopsAt }: MovingDummy, t: number): Vector => (t < stopsAt ? velocity : ZERO);

const bodyOf = memoize((capsule: Capsule) => characterShape('', ZERO, capsule));

/** The fraction of a straight segment at which a sphere first touches a moving dummy: 0 if it already does, null if never. */
export function touchFraction(dummy: MovingDummy, from: PathPoint, to: PathPoint, radius: number): number | null {
  const { capsule, stopsAt } = dummy;
  if (from.t < stopsAt && stopsAt < to.t) {
    const share = (stopsAt - from.t) / (to.t - from.t);
    const stop = { t: stopsAt, position: lerp(from.position, to.position, share) };
    const [running, standing] = [touchFraction(dummy, from, stop, radius), touchFraction(dummy, stop, to, radius)];
    return running !== null ? running * share : standing === null ? null : share + standing * (1 - share);
  }
  const reach = capsule.radius + radius;
  if (dummy.isDown || staysClear(dummy, from, to, reach)) return null;
  // Seen from the dummy, it stands still and the segment is still straight.
  const start = subtract(from.position, dummyAt(dummy, from.t));
  const body = bodyOf(capsule);
  if (body.separation(start).distance <= radius) return 0;
  const delta = subtract(subtract(to.position, dummyAt(dummy, to.t)), start);
  return sweepShape(body, { from: start, delta, radius })?.fraction ?? null;
}

/** Seen from above, nearly every segment passes wide of nearly every dummy, which is quick to see. */
function staysClear(
  { position, velocity, stopsAt }: MovingDummy,
  from: PathPoint,
  to: PathPoint,
  reach: number,
): boolean {
  const before = Math.min(from.t, stopsAt);
  const run = Math.min(to.t, stopsAt) - before;
  const x = from.position[0] - position[0] - velocity[0] * before;
  const y = from.position[1] - position[1] - velocity[1] * before;
  const dx = to.position[0] - from.position[0] - velocity[0] * run;
  const dy = to.position[1] - from.position[1] - velocity[1] * run;
  const nearest = Math.max(0, Math.min(1, -(x * dx + y * dy) / (dx * dx + dy * dy || 1)));
  return (x + nearest * dx) ** 2 + (y + nearest * dy) ** 2 > (reach + CLEAR_GAP) ** 2;
}

const NONE: readonly number[] = [];

/**
 * The indices of the dummies that a sphere may touch on a segment. This runs for every dummy in every tick of every shot,
 * so it is in plain numbers, and mostly allocates nothing.
 */
export function dummiesNear(
  dummies: readonly MovingDummy[],
  from: PathPoint,
  to: PathPoint,
  radius: number,
): readonly number[] {
  const t = (from.t + to.t) / 2;
  const halfTime = Math.abs(to.t - t);
  const x = (from.position[0] + to.position[0]) / 2;
  const y = (from.position[1] + to.position[1]) / 2;
  const reachX = Math.abs(to.position[0] - x) + radius + CLEAR_GAP;
  const reachY = Math.abs(to.position[1] - y) + radius + CLEAR_GAP;
  let near: number[] | undefined;
  for (let index = 0; index < dummies.length; index++) {
    const { position, velocity, capsule, stopsAt } = dummies[index] as MovingDummy;
    const run = Math.min(t, stopsAt);
    const speedX = velocity[0];
    if (Math.abs(position[0] + speedX * run - x) > reachX + capsule.radius + Math.abs(speedX) * halfTime) continue;
    const speedY = velocity[1];
    if (Math.abs(position[1] + speedY * run - y) > reachY + capsule.radius + Math.abs(speedY) * halfTime) continue;
    near ??= [];
    near.push(index);
  }
  return near ?? NONE;
}

/** The name of the metric for the damage that a dummy takes. Dummies count from 1, as they do in the editor. */
export const damageMetric = (dummy: number): string => `dummy${dummy + 1}Damage`;
