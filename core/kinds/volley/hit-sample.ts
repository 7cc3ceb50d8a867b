import type { Flight } from '../../flight/flight';
import type { Capsule } from '../../level/character';
import { OPEN_AIR } from '../../level/level';
import { distance, length, ZERO } from '../../math/vector';
import { LimitError, withinLimits } from '../budget';
import { type PlacedDummy, plainDummyAt } from '../enemy';
import { gunOf } from './as-volley';
import { flyVolleys, surroundingsOf } from './fly-volleys';
import { PLAIN_GUN } from './gun-fields';
import { isInterleaved, volleyLaunches } from './launches';
import { projectileFields } from './projectile';
import type { Shot } from './shot';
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

/** An enemy's size, and how far off it stands. */
export interface Target {
  readonly capsule: Capsule;
  readonly range: number;
}

/** What some volleys of a sample all did, to within a few cm. */
export interface Landing {
  /** cm from the origin to each hit. */
  readonly hits: readonly number[];
  /** cm from the enemy's centre to each shot that stopped in it. */
  readonly stops: readonly number[];
  volleys: number;
}

/** For each of the volleys that are fired in turn, its landings in the order in which they first came. */
export type HitSample = readonly (readonly Landing[])[];

/** Of work in one sample: under a second. A volley too heavy for all of its seeds gets fewer, and a warning. */
export const SAMPLE_STEPS = 10_000_000;

/** cm. Volleys with as many hits count as alike where their mean distances round to the same multiple of this. */
const ALIKE = 2;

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

const meanStep = (distances: readonly number[]): number =>
  Math.round(distances.reduce((sum, each) => sum + each, 0) / (distances.length || 1) / ALIKE);

/** What one volley did to each dummy, as if that had been the only one. */
function landingsOf(shots: readonly Shot[], dummies: readonly PlacedDummy[], pierces: number, explodes: boolean) {
  const landings = dummies.map(() => ({ hits: [] as number[], stops: [] as number[], volleys: 0 }));
  const taken = new Int32Array(dummies.length);
  for (const { impacts } of shots) {
    taken.fill(0);
    for (const { dummy, position } of impacts) {
      const before = (taken[dummy] as number)++;
      if (pierces >= 0 && before > pierces) continue;
      landings[dummy]?.hits.push(length(position));
      if (explodes && before === pierces)
        landings[dummy]?.stops.push(distance(position, (dummies[dummy] as PlacedDummy).position));
    }
  }
  return landings;
}

/** Several targets stand in one flight, which goes through them all. Null where that is too much work. */
function flyAt(lone: VolleyInput, targets: readonly Target[], explodes: boolean): HitSample[] | null {
  const { projectile } = lone.assets;
  const isShared = targets.length > 1;
  const input = isShared
    ? { ...lone, assets: { ...lone.assets, projectile: { ...projectile, MaxPierces: -1 } } }
    : lone;
  const dummies = targets.map(({ capsule, range }) => ({ ...plainDummyAt([range, 0, 0]), capsule }));
  const turns = isInterleaved(lone) ? 2 : 1;
  const samples = targets.map(() => Array.from({ length: turns }, () => new Map<number, Landing>()));

  const outcome = withinLimits(() => {
    const isOver = isPast(dummies, projectile.SweepRadius);
    const surroundings = {
      ...surroundingsOf({ ...input, stepLimit: SAMPLE_STEPS }, 1),
      dummies,
      pathPoints: 1,
      isOver,
    };
    for (let seed = 1, seeds = seedsOf(lone); seed <= seeds; seed++) {
      const turn = (seed - 1) % turns;
      const launches = volleyLaunches(input, turn, seed, [(seed * EVEN_STEPS[0]) % 1, (seed * EVEN_STEPS[1]) % 1]);
      const shots = flyVolleys([launches], input, surroundings);
      surroundings.budget.keep(-shots.reduce((sum, { hits }) => sum + hits.length, 0));
      for (const [index, landing] of landingsOf(shots, dummies, projectile.MaxPierces, explodes).entries()) {
        const alike = samples[index]?.[turn] as Map<number, Landing>;
        // The hits on a capsule are never 2 ** 14 steps apart, so different landings never share a key.
        const key = (landing.hits.length * 2 ** 14 + meanStep(landing.stops)) * 2 ** 17 + meanStep(landing.hits);
        const known = alike.get(key);
        if (!known) alike.set(key, landing);
        (known ?? landing).volleys++;
      }
    }
  });
  if (isShared && outcome instanceof LimitError) return null;
  return samples.map((sample) => sample.map((alike) => [...alike.values()]));
}

/** The latest samples, by what was fired and then by target. */
const recent = new Map<string, Map<string, HitSample>>();
const MOST = { fired: 64, targets: 512 };

/** A sample for each target. Every asset gets the same seeds, whatever seed it has itself. */
export function sampleHits(input: VolleyInput, targets: readonly Target[]): HitSample[] {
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
  if (known.size > MOST.targets) known.clear();

  const keys = targets.map(({ capsule, range }) => `${capsule.radius} ${capsule.halfHeight} ${range}`);
  const missing = new Map(targets.map((target, index) => [keys[index] as string, target]));
  for (const key of missing.keys()) if (known.has(key)) missing.delete(key);
  // A homing shot bends toward its dummy, and one that stops in a dummy blocks no sibling after that.
  const mayShare = missing.size > 1 && assets.projectile.HomingAccelerationMagnitude === 0 && setup.ignoreSiblings;
  const together = mayShare ? flyAt(lone, [...missing.values()], explodes) : null;
  for (const [index, [key, target]] of [...missing].entries())
    known.set(key, together?.[index] ?? flyAt(lone, [target], explodes)?.[0] ?? []);
  return keys.map((key) => known.get(key) ?? []);
}
