import { LIMITS } from '../../base/limits';
import type { Contact } from '../../flight/flight';
import { type PathPoint, pointAlong, positionAt } from '../../flight/trace';
import { characterShape, dummyName } from '../../level/character';
import { dummiesNear, dummyAt, touchFraction } from '../../level/dummies';
import { tidy } from '../../math/scalar';
import { timesWithin } from '../../math/sphere';
import { distance, subtract } from '../../math/vector';
import { STEPS } from '../budget';
import type { PlacedDummy } from '../enemy';
import type { Grenade } from './fields';
import type { Thrown } from './thrown';

// What sets a grenade off. Its times count from the release.

/** `cook` is a timer that ran out in the hand. */
export type Cause = 'timer' | 'cook' | 'impact' | 'pawn' | 'rest';

/** Where a grenade goes off. With no cause it is a dud, and this is where it is given up. */
export interface Ending extends PathPoint {
  readonly cause: Cause | null;
  /** It is no dud, but a rigid body at its first contact, and nothing later is known. */
  readonly isCutShort?: true;
}

export const canCook = ({ bTimedFuse, bCanCook }: Grenade): boolean => bTimedFuse && bCanCook;

export const feelsDummies = ({ bDetonateOnImpact, bDetonateOnPawn }: Grenade): boolean =>
  bDetonateOnImpact || bDetonateOnPawn;

/** Something other than its timer can set it off. Only that needs arming. */
export const hasTrigger = (grenade: Grenade): boolean => feelsDummies(grenade) || grenade.bDetonateAtRest;

/** What it does after its first contact is up to the game's physics engine, its shape and its materials. */
export const tumbles = ({ bRigidBody, bStickOnHit }: Grenade): boolean => bRigidBody && !bStickOnHit;

export const isTimerOnly = (grenade: Grenade): boolean =>
  grenade.bTimedFuse && !hasTrigger(grenade) && !tumbles(grenade);

/** s from the press to the release. */
export const windUpOf = (grenade: Grenade, cookTime: number): number =>
  canCook(grenade) ? Math.min(cookTime, grenade.FuseTime) : grenade.ThrowReleaseTime;

function timerOf(grenade: Grenade, cookTime: number): number {
  if (!grenade.bTimedFuse) return LIMITS.duration;
  return grenade.bCanCook ? tidy(grenade.FuseTime - windUpOf(grenade, cookTime)) : grenade.FuseTime;
}

/** s that it flies, if nothing ends it sooner. */
export const longestFuse = (grenade: Grenade, cookTime: number): number =>
  Math.min(timerOf(grenade, cookTime), grenade.LifeSpan || Infinity);

/** What ends a flight that lasts that long. */
export const lastCause = (grenade: Grenade, cookTime: number): Cause | null =>
  !grenade.bTimedFuse || longestFuse(grenade, cookTime) < timerOf(grenade, cookTime)
    ? null
    : grenade.bCanCook && cookTime >= grenade.FuseTime
      ? 'cook'
      : 'timer';

/** When it is armed, if this stretch of its path takes it far enough. It then stays armed, wherever it bounces. */
export function armingAlong({ grenade, spawn }: Thrown, path: readonly PathPoint[]): number | null {
  const index = path.findIndex(({ position }) => distance(spawn, position) >= grenade.ArmingDistance);
  const [near, far] = [path[index - 1], path[index]];
  if (!far) return null;
  const crossing =
    near && timesWithin(grenade.ArmingDistance, subtract(near.position, spawn), subtract(far.position, near.position));
  return Math.max(grenade.ArmingTime, crossing ? pointAlong(near, far, crossing[1]).t : far.t);
}

/** A grenade's contact with a dummy. */
export interface Touch extends Contact {
  readonly dummy: number;
}

/** The first on a straight segment of its path, with a dummy that `counts`. */
export function firstTouch(
  { arena, releasedAt, flight }: Thrown,
  from: PathPoint,
  to: PathPoint,
  counts: (dummy: PlacedDummy) => boolean = () => true,
): Touch | null {
  const timed = ({ t, position }: PathPoint): PathPoint => ({ t: releasedAt + t, position });
  const [start, end, { radius }] = [timed(from), timed(to), flight.movement];
  arena.budget.spend(arena.dummies.length * STEPS.boundsTest);
  let first: { fraction: number; dummy: number; struck: PlacedDummy } | undefined;
  for (const dummy of dummiesNear(arena.dummies, start, end, radius)) {
    const struck = arena.dummies[dummy] as PlacedDummy;
    const fraction = counts(struck) ? touchFraction(struck, start, end, radius) : null;
    if (fraction !== null && fraction < (first?.fraction ?? Infinity)) first = { fraction, dummy, struck };
  }
  if (!first) return null;
  const { t, position } = pointAlong(from, to, first.fraction);
  const { normal } = characterShape('', dummyAt(first.struck, releasedAt + t), first.struck.capsule).separation(
    position,
  );
  return { t, position, normal, surface: dummyName(first.dummy), sliding: false, dummy: first.dummy };
}

/** The first trigger on a stretch of its path, which made these contacts. At a dummy, `touch` is one more. */
export function triggerAlong(
  thrown: Thrown,
  path: readonly PathPoint[],
  contacts: readonly Contact[],
): (Ending & { readonly touch?: Touch }) | null {
  const { grenade, flight, armedAt } = thrown;
  if (armedAt === null) return null;
  const impact = grenade.bDetonateOnImpact ? contacts.find(({ t }) => t >= armedAt) : undefined;
  const restsAt = grenade.bDetonateAtRest && flight.rest ? Math.max(armedAt, flight.rest.t) : Infinity;
  const until = Math.min(impact?.t ?? Infinity, restsAt);
  for (const [index, to] of path.entries()) {
    const before = path[index - 1];
    if (!feelsDummies(grenade) || !before || to.t < armedAt || before.t > until) continue;
    const from = before.t < armedAt ? pointAlong(before, to, (armedAt - before.t) / (to.t - before.t)) : before;
    const touch = firstTouch(thrown, from, to);
    if (touch && touch.t <= until) return { t: touch.t, position: touch.position, cause: 'pawn', touch };
  }
  if (impact?.t === until) return { t: until, position: impact.position, cause: 'impact' };
  return until <= (path.at(-1)?.t ?? 0) ? { t: until, position: positionAt(path, until), cause: 'rest' } : null;
}

/** cm. A dud is followed this far below its spawn and all of the level. */
const FALL = 1000;

/** Where a grenade with no timer is given up on this stretch of its path: it has stopped or fallen, and nothing can set it off. */
export function dudAlong(thrown: Thrown, path: readonly PathPoint[]): Ending | null {
  const { grenade, flight, spawn, arena } = thrown;
  if (grenade.bTimedFuse) return null;
  const lowest = arena.dummies.reduce(
    (z, { position }) => Math.min(z, position[2]),
    Math.min(spawn[2], arena.level.bottom),
  );
  const isFalling = (flight.pull?.[2] ?? 0) <= 0;
  const fallen = path.find(({ position }) => isFalling && position[2] < lowest - FALL - grenade.CollisionRadius);
  if (fallen) return { t: fallen.t, position: fallen.position, cause: null };
  if (!flight.rest || mayGoOffAtRest(thrown, path.at(-1) as PathPoint)) return null;
  const t = Math.max(flight.rest.t, path[0]?.t ?? 0);
  return { t, position: positionAt(path, t), cause: null };
}

function mayGoOffAtRest(thrown: Thrown, { t, position }: PathPoint): boolean {
  const { grenade, armedAt, offset } = thrown;
  // A runner may yet carry it far enough to arm it.
  if (grenade.bDetonateAtRest) return armedAt !== null || offset !== null;
  if (armedAt === null || !feelsDummies(grenade)) return false;
  return firstTouch(thrown, { t: Math.max(t, armedAt), position }, { t: LIMITS.duration, position }) !== null;
}
