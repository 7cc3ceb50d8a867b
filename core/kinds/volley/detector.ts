import { damageTaken } from '../../damage/taken';
import { type PathPoint, pointAlong } from '../../flight/trace';
import { dummiesNear, touchFraction } from '../../level/dummies';
import { distance, dot, subtract, type Vector } from '../../math/vector';
import { type Budget, STEPS } from '../budget';
import type { PlacedDummy } from '../enemy';
import type { Launch } from './launches';
import { hitDamage } from './shot-damage';

/** `limit` is the simulation's own 120 s, for a shot that nothing else ends. */
export type EndReason = 'lifetime' | 'range' | 'world' | 'pierces' | 'sibling' | 'limit';

export interface Impact extends PathPoint {
  readonly dummy: number;
  /** In a trace, what the dummy's shield and health lost. Until then, the damage before its shield has any say. */
  readonly damage: number;
  readonly isHeadshot?: true;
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
  /** Follows the next straight segment of the path. Returns the end, if pierces or range run out on it. */
  sweepTo(to: PathPoint): End | null;
}

export function createDetector(
  { projectile, origin, firedFrom, headshotMultiplier }: Launch,
  dummies: readonly PlacedDummy[],
  start: PathPoint,
  budget: Budget,
): Detector {
  const { SweepRadius, MaxPierces, MaxRange, DedupPolicy } = projectile;
  const impacts: Impact[] = [];
  /** By dummy, the tick of its last hit. */
  const hitIn = new Map<number, number>();
  const isSpent = (dummy: number): boolean =>
    DedupPolicy === 'OncePerWindow' ? hitIn.has(dummy) : hitIn.get(dummy) === tick;
  let tick = 0;
  let from = start;

  return {
    impacts,
    nextTick() {
      tick++;
    },
    sweepTo(to) {
      const segment = [from, to] as const;
      from = to;
      const inRange =
        MaxRange > 0 && distance(origin, to.position) >= MaxRange
          ? leavingFraction(segment, origin, MaxRange)
          : Infinity;
      const touches: { dummy: number; fraction: number }[] = [];
      let touched = 0;
      for (const dummy of dummiesNear(dummies, segment[0], to, SweepRadius)) {
        const fraction = touchFraction(dummies[dummy] as PlacedDummy, segment[0], to, SweepRadius);
        if (fraction === null) continue;
        touched++;
        if (fraction <= inRange && !isSpent(dummy)) touches.push({ dummy, fraction });
      }
      budget.spend(dummies.length * STEPS.boundsTest + touched * STEPS.hit);

      if (touches.length > 1) touches.sort((a, b) => a.fraction - b.fraction);
      for (const { dummy, fraction } of touches) {
        // A shot that is already inside hits where it is, so all such hits share one position.
        const { t, position } = fraction === 0 ? segment[0] : pointAlong(segment[0], to, fraction);
        hitIn.set(dummy, tick);
        const headshot = headshotMultiplier(impacts.length);
        const dealt = hitDamage(projectile, distance(firedFrom, position)) * (headshot ?? 1);
        const damage = damageTaken((dummies[dummy] as PlacedDummy).enemy, 'shot', dealt);
        impacts.push(
          headshot === null ? { t, position, dummy, damage } : { t, position, dummy, damage, isHeadshot: true },
        );
        budget.keep(1);
        if (MaxPierces >= 0 && impacts.length > MaxPierces) return { t, position, reason: 'pierces' };
      }
      return inRange <= 1 ? { ...pointAlong(segment[0], to, inRange), reason: 'range' } : null;
    },
  };
}

type TimedSegment = readonly [from: PathPoint, to: PathPoint];

/** Where a segment that ends outside a sphere leaves it. */
function leavingFraction([from, to]: TimedSegment, center: Vector, radius: number): number {
  const [start, delta] = [subtract(from.position, center), subtract(to.position, from.position)];
  const [a, b, c] = [dot(delta, delta), dot(start, delta), dot(start, start) - radius ** 2];
  return c >= 0 ? 0 : Math.min(1, (Math.sqrt(b * b - a * c) - b) / a);
}
