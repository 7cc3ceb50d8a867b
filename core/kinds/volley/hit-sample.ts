import { LIMITS } from '../../base/limits';
import { memoize } from '../../base/memoize';
import type { Flight } from '../../flight/flight';
import { tickCount } from '../../flight/trace';
import type { Capsule } from '../../level/character';
import { OPEN_AIR } from '../../level/level';
import { distance, length, subtract, ZERO } from '../../math/vector';
import { LimitError, STEPS, withinLimits } from '../budget';
import { type PlacedDummy, plainDummyAt } from '../enemy';
import { gunOf, withValues } from './as-volley';
import { flyVolleys, surroundingsOf } from './fly-volleys';
import { PLAIN_GUN } from './gun-fields';
import { type HitSample, LandingTally, NO_HIT, type Opponent } from './landings';
import { isInterleaved, type Launch, volleyLaunches } from './launches';
import { lifetimeOf, projectileFields } from './projectile';
import { addRay, castRays, fliesStraight, wayOf } from './rays';
import { flyToEnd, type Surroundings, startShot } from './shot';
import { shotDamageFields } from './shot-damage';
import { volleyFields } from './volley-fields';
import type { VolleyInput } from './volley-setup';

// Where volley after volley lands on a lone, still enemy: straight ahead, level with the origin, in open air. Damage,
// health and timing play no part, so one sample serves every edit of those.

const only = <Values extends object>(fields: object, values: Values): Values =>
  Object.fromEntries(Object.keys(fields).map((key) => [key, values[key as keyof Values]])) as Values;

const HARMLESS = Object.fromEntries(Object.entries(shotDamageFields).map(([key, field]) => [key, field.default]));

/** Only what decides where the shots go. */
export function inTheOpen({ assets: { volley, projectile, weapon }, setup }: VolleyInput): VolleyInput {
  const overrides = setup.overrides.map((override) => ({ ...override, homingTarget: 0 }));
  const ignored = {
    origin: ZERO,
    yaw: 0,
    dummies: [],
    dummiesFall: false,
    volleys: 1,
    fireRate: 1,
    headshotShare: 0,
    latency: 0,
    netUpdateRate: 1,
    enemy: '',
  };
  return {
    assets: {
      volley: only(volleyFields, volley),
      projectile: { ...only(projectileFields, projectile), ...HARMLESS, DamagePerHit: 0 },
      ...(weapon && { weapon: { ...PLAIN_GUN, Spread: weapon.Spread, Speed: weapon.Speed } }),
    },
    setup: { ...setup, ...ignored, overrides, homingTarget: 1 },
    level: OPEN_AIR,
  };
}

/** Whether one volley differs from the next by chance. */
export const isRandom = (input: VolleyInput): boolean =>
  gunOf(input).Spread > 0 || (input.assets.volley.Pattern === 'RandomCone' && input.assets.volley.Count > 1);

/** The volleys that can differ: one for each seed, or the two rings that are fired in turn. */
export const seedsOf = (input: VolleyInput): number =>
  Math.max(isRandom(input) ? input.setup.seedCount : 1, isInterleaved(input) ? 2 : 1);

/** Of work in one sample: under a second. A volley too heavy for all of its seeds gets fewer, and a warning. */
export const SAMPLE_STEPS = 10_000_000;

/** Multiples of these fill a square more evenly than chance does, so a sample's odds are nearer the true ones. */
const EVEN_STEPS = [0.7548776662466927, 0.5698402909980532] as const;

/** Ends a flight that has passed every dummy, or dropped below them, for good. */
export function isPast(dummies: readonly PlacedDummy[], radius: number): (flight: Flight) => boolean {
  const reach = dummies.reduce((most, { capsule }) => Math.max(most, capsule.halfHeight), 0) + radius;
  const furthest = dummies.reduce((most, { position }) => Math.max(most, position[0]), 0) + reach;
  return ({ pull, position, velocity }) =>
    pull !== null &&
    ((position[0] > furthest && velocity[0] >= 0 && pull[0] >= 0) ||
      (position[2] < -reach && velocity[2] <= 0 && pull[2] <= 0));
}

const turnsOf = (input: VolleyInput): number => (isInterleaved(input) ? 2 : 1);

/** The shots of a sample's volley, counting from 1. */
const sampled = (input: VolleyInput, seed: number): Launch[] =>
  volleyLaunches(input, (seed - 1) % turnsOf(input), seed, [(seed * EVEN_STEPS[0]) % 1, (seed * EVEN_STEPS[1]) % 1]);

const dummiesFor = (opponents: readonly Opponent[]): PlacedDummy[] =>
  opponents.map(({ capsule, range }) => ({ ...plainDummyAt([range, 0, 0]), capsule }));

const tallyFor = (lone: VolleyInput, opponent: Opponent): LandingTally =>
  new LandingTally(opponent, opponent.capsule.radius + lone.assets.projectile.SweepRadius, turnsOf(lone));

/** Several opponents stand in one flight, which goes through them all. Null where that is too much work. */
function flyAt(lone: VolleyInput, opponents: readonly Opponent[], explodes: boolean): HitSample[] | null {
  const { projectile } = lone.assets;
  const { MaxPierces: pierces } = projectile;
  const isShared = opponents.length > 1;
  const input = isShared ? withValues(lone, {}, { MaxPierces: -1 }) : lone;
  const dummies = dummiesFor(opponents);
  const tallies = opponents.map((opponent) => tallyFor(lone, opponent));
  /** By dummy, the hits of one shot so far. Each counts as if its dummy had been the only one. */
  const taken = new Int32Array(dummies.length);

  const outcome = withinLimits(() => {
    const limited = surroundingsOf({ ...input, stepLimit: SAMPLE_STEPS }, 1);
    const surroundings = { ...limited, dummies, pathPoints: 1, isOver: isPast(dummies, projectile.SweepRadius) };
    for (let seed = 1, seeds = seedsOf(lone); seed <= seeds; seed++) {
      const touched = opponents.map(() => ({ hits: [] as number[], stops: [] as number[] }));
      for (const { impacts } of flyVolleys([sampled(input, seed)], input, surroundings)) {
        surroundings.budget.keep(-impacts.length);
        taken.fill(0);
        for (const { dummy, position } of impacts) {
          const before = (taken[dummy] as number)++;
          if (pierces >= 0 && before > pierces) continue;
          const stop = explodes && before === pierces ? distance(position, dummies[dummy]?.position ?? ZERO) : NO_HIT;
          touched[dummy]?.hits.push(length(position));
          touched[dummy]?.stops.push(stop);
        }
      }
      for (const [index, touches] of touched.entries())
        tallies[index]?.add((seed - 1) % turnsOf(lone), touches, 0, touches.hits.length);
    }
  });
  return isShared && outcome instanceof LimitError ? null : tallies.map((tally) => tally.sample);
}

/** Gives, for a range, the stretches of all the sample's shots that may meet one of these opponents there. */
function raysOf(lone: VolleyInput, opponents: readonly Opponent[]): (range: number) => readonly number[] {
  let shot = 0;
  function forEachShot(visit: (launch: Launch) => void): void {
    for (let seed = 1, seeds = seedsOf(lone); seed <= seeds; seed++) {
      for (const launch of sampled(lone, seed)) {
        visit(launch);
        shot++;
      }
    }
  }
  if (fliesStraight(lone)) {
    const rays: number[] = [];
    forEachShot((launch) => addRay(rays, shot, launch.origin, launch.velocity, wayOf(launch)));
    return () => rays;
  }

  const { SweepRadius } = lone.assets.projectile;
  const reach = opponents.reduce((most, { capsule }) => Math.max(most, capsule.radius), 0) + SweepRadius;
  const near = [...new Set(opponents.map(({ range }) => range))].map((range) => ({ range, rays: [] as number[] }));
  const surroundings: Surroundings = {
    ...surroundingsOf(lone, 1),
    pathPoints: 1,
    isOver: isPast(dummiesFor(opponents), SweepRadius),
    onSegment(_, { position: from }, { position: to }) {
      for (const { range, rays } of near)
        if (Math.max(from[0], to[0]) >= range - reach && Math.min(from[0], to[0]) <= range + reach)
          addRay(rays, shot, from, subtract(to, from), distance(from, to));
    },
  };
  forEachShot((launch) => flyToEnd(startShot(launch, surroundings)));
  return (wanted) => near.find(({ range }) => range === wanted)?.rays ?? [];
}

/** As `flyAt`, in closed form. */
function castAt(lone: VolleyInput, opponents: readonly Opponent[], explodes: boolean): HitSample[] {
  const { volley, projectile } = lone.assets;
  const [seeds, turns, stops] = [seedsOf(lone), turnsOf(lone), explodes && projectile.MaxPierces === 0];
  const raysAt = raysOf(lone, opponents);
  const touches = { hits: new Float64Array(seeds * volley.Count), stops: new Float64Array(seeds * volley.Count) };
  return opponents.map((opponent) => {
    const tally = tallyFor(lone, opponent);
    castRays(raysAt(opponent.range), opponent, projectile.SweepRadius, stops, touches);
    for (let fired = 0; fired < seeds; fired++)
      tally.add(fired % turns, touches, fired * volley.Count, (fired + 1) * volley.Count);
    return tally.sample;
  });
}

/** Whether `castAt` gives what `flyAt` would, and is sure to be within the limit on work. */
export function isCast(input: VolleyInput): boolean {
  const {
    assets: { volley, projectile },
    setup,
  } = input;
  const isStraight = fliesStraight(input);
  const ticks = isStraight ? 0 : tickCount(Math.min(lifetimeOf(projectile), LIMITS.duration), setup.tickRate);
  return (
    isSameForAll(input) &&
    projectile.DedupPolicy === 'OncePerWindow' &&
    (isStraight || setup.overrides.length === 0) &&
    // A fixed pattern of several shots may just graze an enemy, and only the flight itself can say whether that hits.
    (isRandom(input) || volley.Count === 1) &&
    seedsOf(input) * volley.Count * (STEPS.launch + ticks * STEPS.flightTick) <= SAMPLE_STEPS / 2
  );
}

/** A homing shot bends toward its dummy, and one that stops in a dummy blocks no sibling after that. */
const isSameForAll = ({ assets, setup }: VolleyInput): boolean =>
  assets.projectile.HomingAccelerationMagnitude === 0 && setup.ignoreSiblings;

function sampleTogether(lone: VolleyInput, opponents: readonly Opponent[], explodes: boolean): HitSample[] | null {
  if (opponents.length > 0 && isCast(lone)) return castAt(lone, opponents, explodes);
  return opponents.length > 1 && isSameForAll(lone) ? flyAt(lone, opponents, explodes) : null;
}

/** The latest samples, by what was fired and then by opponent. */
const recent = new Map<string, Map<string, HitSample>>();
const MOST = { fired: 64, opponents: 512 };

/** A roster asks for the same few for each of its rows, and a string that is kept need not be hashed again. */
const keysOf = memoize(({ radius, halfHeight }: Capsule) => {
  const keys = new Map<number, string>();
  return (range: number): string => {
    if (keys.size > MOST.opponents) keys.clear();
    return keys.get(range) ?? (keys.set(range, `${radius} ${halfHeight} ${range}`).get(range) as string);
  };
});

/** A sample for each opponent. Every asset gets the same seeds, whatever seed it has itself. */
export function sampleHits(input: VolleyInput, opponents: readonly Opponent[]): HitSample[] {
  const { assets, setup, level } = inTheOpen(input);
  const lone = {
    assets: { ...assets, volley: { ...assets.volley, RandomSeed: 0 } },
    setup: { ...setup, previewSeed: 0, targetRange: 0 },
    level,
  };
  const explodes = input.assets.projectile.SplashDamage > 0;
  const fired = JSON.stringify([lone, explodes]);
  const known = recent.get(fired) ?? new Map<string, HitSample>();
  recent.delete(fired);
  recent.set(fired, known);
  if (recent.size > MOST.fired) recent.delete(recent.keys().next().value ?? '');
  if (known.size > MOST.opponents) known.clear();

  const keys = opponents.map(({ capsule, range }) => keysOf(capsule)(range));
  const missing = new Map<string, Opponent>();
  for (const [index, key] of keys.entries()) if (!known.has(key)) missing.set(key, opponents[index] as Opponent);
  const together = sampleTogether(lone, [...missing.values()], explodes);
  for (const [index, [key, opponent]] of [...missing].entries())
    known.set(key, together?.[index] ?? flyAt(lone, [opponent], explodes)?.[0] ?? []);
  return keys.map((key) => known.get(key) ?? []);
}
