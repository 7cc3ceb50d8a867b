import { createWorld, joinWorlds, type World } from '../../collision/world';
import { type Flight, launch } from '../../flight/flight';
import { type Clock, clockOf, endOf, fly } from '../../flight/fly';
import { type PathPoint, pointAlong, type Sample } from '../../flight/trace';
import { characterShape, dummyName } from '../../level/character';
import { dummyAt, runsAt, touchFraction, velocityAt } from '../../level/dummies';
import { add, subtract, type Vector } from '../../math/vector';
import { type Budget, STEPS } from '../budget';
import { type PlacedDummy, plainDummyAt } from '../enemy';
import { type Blast, type Exposure, expose, falloffOf } from './blast';
import type { Grenade } from './fields';
import { grenadeMovement, launchVelocity, spawnPoint, type Thrower } from './launch';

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
}

/** A grenade passes through characters, unless it sticks. Those that stand still then stop it as a wall does. */
function worldFor({ bStickOnHit }: Grenade, { level, dummies }: Arena, t: number): World {
  if (!bStickOnHit) return level;
  const standing = dummies.flatMap((dummy, index) =>
    dummy.isDown || runsAt(dummy, t) ? [] : characterShape(dummyName(index), dummyAt(dummy, t), dummy.capsule),
  );
  return joinWorlds(level, createWorld(standing));
}

export function release(grenade: Grenade, thrower: Thrower, arena: Arena, releasedAt = 0): Thrown {
  const world = worldFor(grenade, arena, releasedAt);
  const flight = launch(
    grenadeMovement(grenade, thrower),
    world,
    spawnPoint(thrower),
    launchVelocity(grenade, thrower),
  );
  return {
    grenade,
    thrower,
    arena,
    releasedAt,
    flight,
    clock: clockOf(grenade.FuseTime, arena.tickRate),
    tick: 0,
    highest: flight.position[2],
    ride: null,
    offset: null,
    solids: grenade.bStickOnHit ? [...arena.dummies] : arena.dummies,
  };
}

const sampleOf = ({ position, velocity }: Flight, t: number): Sample => ({ t, position, velocity });

/** Flies so many ticks, or up to the blast. With `isSampled` it returns where it started, and then each tick's end. */
export function flyOn(thrown: Thrown, ticks: number, isSampled: boolean): Sample[] {
  const { grenade, arena, releasedAt, flight, clock, tick: first } = thrown;
  const { dummies, budget } = arena;
  const mayStick = grenade.bStickOnHit && !flight.rest;
  if (mayStick && dummies.some((dummy, index) => dummy !== thrown.solids[index])) {
    flight.world = worldFor(grenade, arena, releasedAt);
    thrown.solids = [...dummies];
  }
  const mayRide = mayStick && dummies.some((dummy) => runsAt(dummy, releasedAt));
  const samples = isSampled || mayRide || thrown.offset ? [sampleOf(flight, flight.t)] : undefined;
  thrown.tick = Math.min(clock.ticks, first + ticks);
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
  const runners = arena.dummies.flatMap((runner, dummy) => (runsAt(runner, releasedAt) ? { runner, dummy } : []));
  const timed = (t: number, position: Vector): PathPoint => ({ t: releasedAt + t, position });
  for (const [index, from] of samples.entries()) {
    const next = samples[index + 1];
    if (!next) return;
    const to = { t: Math.min(next.t, flight.rest?.t ?? Infinity), position: next.position };
    const [start, end] = [timed(from.t, from.position), timed(to.t, to.position)];
    arena.budget.spend(runners.length * STEPS.boundsTest);
    let first: { fraction: number; dummy: number; runner: PlacedDummy } | undefined;
    for (const { runner, dummy } of runners) {
      const fraction = touchFraction(runner, start, end, flight.movement.radius);
      if (fraction !== null && fraction < (first?.fraction ?? Infinity)) first = { fraction, dummy, runner };
    }
    if (!first) continue;

    const { fraction, dummy, runner } = first;
    const { t, position } = pointAlong(from, to, fraction);
    const center = dummyAt(runner, releasedAt + t);
    const { normal } = characterShape('', center, runner.capsule).separation(position);
    flight.contacts.splice(0, Infinity, { t, position, normal, surface: dummyName(dummy), sliding: false });
    flight.rest = { t, reason: 'no-bounce' };
    thrown.ride = { t, position, dummy };
    thrown.offset = subtract(position, center);
    samples.length = index + 1;
    return;
  }
}

export const isDue = ({ tick, clock }: Thrown): boolean => tick >= clock.ticks;

/** What its blast does to each dummy, and to its thrower, whose centre is then at `throwerAt`. */
export function explode(thrown: Thrown, throwerAt: Vector): { exposures: Exposure[]; selfDamage: number } {
  const { grenade, thrower, arena, releasedAt, flight } = thrown;
  const blast: Blast = {
    t: releasedAt + grenade.FuseTime,
    position: flight.position,
    falloff: falloffOf(grenade),
    measuredTo: thrower.damageDistance,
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

/** How many of its contacts so far play the bounce sound. */
export const soundsOf = ({ flight: { movement, contacts }, grenade }: Thrown): number =>
  movement.bounces ? Math.min(contacts.length, grenade.MaxBounceSounds || Infinity) : 0;
