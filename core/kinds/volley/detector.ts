import type { PathPoint } from '../../flight/trace';
import { distance, dot, lerp, subtract, type Vector } from '../../math/vector';
import type { Launch } from './launches';
import { type Target, touchFraction } from './targets';

/** `limit` is the simulation's own 120 s, for a shot that nothing else ends. */
export type EndReason = 'lifetime' | 'range' | 'world' | 'pierces' | 'sibling' | 'limit';

export interface Impact extends PathPoint {
  readonly dummy: number;
}

export interface End extends PathPoint {
  readonly reason: EndReason;
  /** What ended it in the world. */
  readonly surface?: string;
}

/** Follows one shot's path, and finds its hits. */
export interface Detector {
  readonly impacts: readonly Impact[];
  nextTick(): void;
  /** Follows the next straight leg of the path. Returns the end, if pierces or range run out on it. */
  sweepTo(to: PathPoint): End | null;
}

export function createDetector({ projectile, origin }: Launch, targets: readonly Target[], start: PathPoint): Detector {
  const { SweepRadius, MaxPierces, MaxRange, DedupPolicy } = projectile;
  const impacts: Impact[] = [];
  const spent = new Set<number>();
  let from = start;

  return {
    impacts,
    nextTick() {
      if (DedupPolicy !== 'OncePerWindow') spent.clear();
    },
    sweepTo(to) {
      const leg = [from, to] as const;
      from = to;
      const inRange =
        MaxRange > 0 && distance(origin, to.position) >= MaxRange ? leavingFraction(leg, origin, MaxRange) : Infinity;
      const touches: { dummy: number; fraction: number }[] = [];
      targets.forEach((target, dummy) => {
        const fraction = touchFraction(target, leg[0], to, SweepRadius);
        if (fraction !== null && fraction <= inRange && !spent.has(dummy)) touches.push({ dummy, fraction });
      });

      for (const { dummy, fraction } of touches.sort((a, b) => a.fraction - b.fraction)) {
        const point = along(leg, fraction);
        spent.add(dummy);
        impacts.push({ ...point, dummy });
        if (MaxPierces >= 0 && impacts.length > MaxPierces) return { ...point, reason: 'pierces' };
      }
      return inRange <= 1 ? { ...along(leg, inRange), reason: 'range' } : null;
    },
  };
}

type Leg = readonly [from: PathPoint, to: PathPoint];

const along = ([from, to]: Leg, fraction: number): PathPoint => ({
  t: from.t + (to.t - from.t) * fraction,
  position: lerp(from.position, to.position, fraction),
});

/** Where a leg that ends outside a sphere leaves it. */
function leavingFraction([from, to]: Leg, center: Vector, radius: number): number {
  const [start, delta] = [subtract(from.position, center), subtract(to.position, from.position)];
  const [a, b, c] = [dot(delta, delta), dot(start, delta), dot(start, start) - radius ** 2];
  return c >= 0 ? 0 : Math.min(1, (Math.sqrt(b * b - a * c) - b) / a);
}
