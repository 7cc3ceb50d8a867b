import { createWorld, joinWorlds, type World } from '../../collision/world';
import { type Flight, launch } from '../../flight/flight';
import { type Clock, clockOf, endOf, fly } from '../../flight/fly';
import { type PathPoint, pathOf, type Sample } from '../../flight/trace';
import { characterShape, dummyName } from '../../level/character';
import { dummyAt, runsAt, velocityAt } from '../../level/dummies';
import { add, subtract, type Vector, ZERO } from '../../math/vector';
import { type Blast, type Exposure, expose } from '../blast';
import { type Budget, STEPS } from '../budget';
import { type PlacedDummy, plainDummyAt } from '../enemy';
import { falloffOf } from './blast';
import type { Grenade } from './fields';
import {
  armingAlong,
  dudAlong,
  type Ending,
  feelsDummies,
  firstTouch,
  hasTrigger,
  isTimerOnly,
  lastCause,
  longestFuse,
  triggerAlong,
  tumbles,
} from './fuse';
import { aimAxes, grenadeMovement, launchVelocity, spawnPoint, type Thrower } from './launch';

// A grenade from its release to its blast. A scenario flies all of it at once, and Play a tick at a time.

/** What a grenade is thrown into. The dummies may change between its ticks. */
export interface Arena {
  readonly level: World;
  readonly dummies: readonly PlacedDummy[];
  readonly tickRate: number;
  readonly budget: Budget;
}

/** Where a sticky grenade met a running dummy. */
export interface Ride extends PathPoint {
  readonly dummy: number;
}

/** `release` makes one, and `flyOn` changes it in place. Its flight counts time from the release. */
export interface Thrown {
  readonly grenade: Grenade;
  readonly thrower: Thrower;
  readonly arena: Arena;
  /** s, by the dummies' clock. */
  readonly releasedAt: number;
  readonly spawn: Vector;
  readonly flight: Flight;
  readonly clock: Clock;
  /** The ticks that it has flown. */
  tick: number;
  /** The highest Z at the spawn or at a tick's end. */
  highest: number;
  ride: Ride | null;
  /** From the centre of the dummy that carries it. Null while none does. */
  offset: Vector | null;
  /** The dummies as its flight's world has them. */
  solids: readonly PlacedDummy[];
  /** From then on its triggers act. It is known, though it may be yet to come, once the grenade has been far enough. */
  armedAt: number | null;
  /** Null while it is under way. */
  end: Ending | null;
}

/** One that a dummy's touch would set off passes through them until it is armed, and so sticks to none. */
export const sticksToDummies = (grenade: Grenade): boolean => grenade.bStickOnHit && !feelsDummies(grenade);

/** A grenade passes through characters, unless it sticks. Those that stand still then stop it as a wall does. */
function worldFor(grenade: Grenade, { level, dummies }: Arena, t: number): World {
  if (!sticksToDummies(grenade)) return level;
  const standing = dummies.flatMap((dummy, index) =>
    dummy.isDown || runsAt(dummy, t) ? [] : characterShape(dummyName(index), dummyAt(dummy, t), dummy.capsule),
  );
  return joinWorlds(level, createWorld(standing));
}

export function release(grenade: Grenade, thrower: Thrower, arena: Arena, releasedAt = 0): Thrown {
  const world = worldFor(grenade, arena, releasedAt);
  const aim = aimAxes(thrower);
  const spawn = spawnPoint(thrower, aim);
  const flight = launch(grenadeMovement(grenade, thrower), world, spawn, launchVelocity(grenade, thrower, aim));
  return {
    grenade,
    thrower,
    arena,
    releasedAt,
    spawn,
    flight,
    clock: clockOf(longestFuse(grenade, thrower.cookTime), arena.tickRate),
    tick: 0,
    highest: flight.position[2],
    ride: null,
    offset: null,
    solids: grenade.bStickOnHit ? [...arena.dummies] : arena.dummies,
    armedAt: hasTrigger(grenade) ? null : 0,
    end: null,
  };
}

const sampleOf = ({ position, velocity }: Flight, t: number): Sample => ({ t, position, velocity });

/** A flight that may end at any moment is flown so many ticks at a time, and then looked over. */
const STRETCH = 16;

/** Flies so many ticks, or up to its end. With `isSampled` it returns where it started, and then each tick's end. */
export function flyOn(thrown: Thrown, ticks: number, isSampled: boolean): Sample[] {
  const { grenade, thrower, clock, flight } = thrown;
  const last = Math.min(clock.ticks, thrown.tick + ticks);
  const stretch = isTimerOnly(grenade) ? Infinity : STRETCH;
  const samples = flyTo(thrown, Math.min(last, thrown.tick + stretch), isSampled);
  while (!thrown.end && thrown.tick < last) {
    const more = flyTo(thrown, Math.min(last, thrown.tick + stretch), isSampled);
    if (isSampled) samples.push(...more.slice(1));
  }
  if (thrown.tick >= clock.ticks)
    thrown.end ??= { t: clock.duration, position: flight.position, cause: lastCause(grenade, thrower.cookTime) };
  return samples;
}

function flyTo(thrown: Thrown, last: number, isSampled: boolean): Sample[] {
  const { grenade, arena, releasedAt, flight, clock, tick: first } = thrown;
  const { dummies, budget } = arena;
  const isWatched = !isTimerOnly(grenade);
  // One that spawns inside something has made its contact before any tick.
  const known = first === 0 ? 0 : flight.contacts.length;
  const mayStick = sticksToDummies(grenade) && !flight.rest;
  if (mayStick && dummies.some((dummy, index) => dummy !== thrown.solids[index])) {
    flight.world = worldFor(grenade, arena, releasedAt);
    thrown.solids = [...dummies];
  }
  const mayRide = mayStick && dummies.some((dummy) => runsAt(dummy, releasedAt));
  const samples =
    isSampled || isWatched || mayRide || thrown.offset
      ? [sampleOf(flight, first === 0 ? 0 : endOf(clock, first - 1))]
      : undefined;
  thrown.tick = last;
  const highest = fly(flight, clock, first, thrown.tick, samples, () => budget.spend(STEPS.flightTick + STEPS.contact));
  if (!samples) {
    thrown.highest = Math.max(thrown.highest, highest);
    return [];
  }

  if (mayRide) stickToRunner(thrown, samples);
  for (let tick = first + samples.length - 1; tick < thrown.tick; tick++) {
    carry(thrown, endOf(clock, tick));
    samples.push(sampleOf(flight, endOf(clock, tick)));
  }
  if (isWatched) watch(thrown, samples, known);
  thrown.highest = samples.reduce((apex, { position }) => Math.max(apex, position[2]), thrown.highest);
  return samples;
}

/** It stays where its carrier falls. */
function carry(thrown: Thrown, t: number): void {
  const { flight, ride, offset, arena, releasedAt } = thrown;
  const carrier = ride && arena.dummies[ride.dummy];
  if (!carrier || !offset) return;
  flight.position = add(dummyAt(carrier, releasedAt + t), offset);
  flight.velocity = velocityAt(carrier, releasedAt + t);
  if (carrier.isDown) thrown.offset = null;
}

/** Sticks it to the first runner that these ticks met, and drops the ticks from there on. */
function stickToRunner(thrown: Thrown, samples: Sample[]): void {
  const { flight, arena, releasedAt } = thrown;
  for (const [index, from] of samples.entries()) {
    const next = samples[index + 1];
    if (!next) return;
    const to = { t: Math.min(next.t, flight.rest?.t ?? Infinity), position: next.position };
    const touch = firstTouch(thrown, from, to, (runner) => runsAt(runner, releasedAt));
    if (!touch) continue;

    const { dummy, ...contact } = touch;
    const { t, position } = contact;
    flight.contacts.splice(0, Infinity, contact);
    flight.rest = { t, reason: 'no-bounce' };
    thrown.ride = { t, position, dummy };
    thrown.offset = subtract(position, dummyAt(arena.dummies[dummy] as PlacedDummy, releasedAt + t));
    samples.length = index + 1;
    return;
  }
}

/** Ends it at the first trigger in these ticks, or gives it up as a dud, and drops all that it did after that. */
function watch(thrown: Thrown, samples: Sample[], knownContacts: number): void {
  const { flight, arena } = thrown;
  arena.budget.spend(samples.length * STEPS.flightTick);
  const contacts = flight.contacts.slice(knownContacts);
  const path = pathOf(samples, contacts);
  thrown.armedAt ??= armingAlong(thrown, path);
  const found = triggerAlong(thrown, path, contacts);
  const landing = tumbles(thrown.grenade) ? contacts[0] : undefined;
  const isCutShort = landing && !(found && found.t <= landing.t && found.cause !== 'rest');
  const trigger = isCutShort ? null : found;
  const end = isCutShort ? { ...landing, cause: null } : (trigger ?? dudAlong(thrown, path));
  if (!end) return;

  const { t, position, cause } = end;
  thrown.end = { t, position, cause, ...(isCutShort && { isCutShort }) };
  // A tick can make several contacts at one moment, and an impact is the first of them.
  const kept =
    cause === 'impact' || isCutShort
      ? contacts.findIndex((contact) => contact.t >= t) + 1
      : contacts.filter((contact) => contact.t <= t).length;
  flight.contacts.length = knownContacts + kept;
  if (trigger?.touch) flight.contacts.push(trigger.touch);
  if (flight.rest && (flight.rest.t > t || isCutShort)) flight.rest = null;
  flight.position = position;
  const earlier = samples.filter((sample, index) => index === 0 || sample.t < t);
  const { velocity, t: before } = earlier.at(-1) as Sample;
  samples.length = earlier.length;
  if (before < t) samples.push({ t, position, velocity: flight.rest ? ZERO : velocity });
}

/** What its blast does to each dummy, and to its thrower, whose centre is then at `throwerAt`. */
export function explode(
  thrown: Thrown,
  end: PathPoint,
  throwerAt: Vector,
): { exposures: Exposure[]; selfDamage: number } {
  const { grenade, thrower, arena, releasedAt } = thrown;
  const blast: Blast = {
    t: releasedAt + end.t,
    position: end.position,
    falloff: falloffOf(grenade),
    measuredTo: thrower.damageDistance,
    shieldMultiplier: grenade.ShieldMultiplier,
  };
  const exposures = arena.dummies.map((dummy) => {
    arena.budget.spend(STEPS.metric);
    return expose(blast, arena.level, dummy);
  });
  return {
    exposures,
    selfDamage: grenade.bDamageSelf ? expose(blast, arena.level, plainDummyAt(throwerAt)).damage : 0,
  };
}

/** How many of its contacts so far play the bounce sound. One that sets it off is no bounce. */
export function soundsOf({ flight: { movement, contacts }, grenade, end }: Thrown): number {
  const bounces = contacts.length - Number(end?.cause === 'impact' || end?.cause === 'pawn');
  return movement.bounces ? Math.min(bounces, grenade.MaxBounceSounds || Infinity) : 0;
}
