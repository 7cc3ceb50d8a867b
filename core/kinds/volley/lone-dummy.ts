import { memoize } from '../../base/memoize';
import { type PathPoint, pointAlong } from '../../flight/trace';
import { dummiesNear, touchFraction } from '../../level/dummies';
import { ZERO } from '../../math/vector';
import { type Budget, limitStudy, STEPS } from '../budget';
import { DEFAULT_ENEMY, ENEMY_SLOT, enemyKind, type PlacedDummy, plainDummyAt } from '../enemy';
import type { Study } from '../kind';
import { setupSlot, withAsset } from '../slots';
import { asVolley, type FiringInput } from './as-volley';
import { fire } from './fire';
import { flyVolleys, surroundingsOf } from './fly-volleys';
import { inTheOpen } from './hit-sample';
import { type Launch, launchesOf } from './launches';
import type { Surroundings } from './shot';
import { enemyOf, notSampled } from './time-to-kill';
import type { VolleyInput } from './volley-setup';

// What one volley does to a lone, still character straight ahead, level with the origin, in open air. The level and
// its dummies play no part, so these describe the pattern and not the place.

/** The input with all that these studies ignore taken out, so that changing it does not run them again. */
export const withLoneDummy = memoize((input: FiringInput): VolleyInput => {
  const { assets, setup, level } = inTheOpen(asVolley(input));
  const { CapsuleRadius, CapsuleHalfHeight } = enemyOf(input);
  // A shot goes on to the dummies behind, and counts once on each: every range is tried as if it were the only one.
  const projectile = { ...assets.projectile, MaxPierces: -1, DedupPolicy: 'OncePerWindow' } as const;
  const lone = { assets: { ...assets, projectile }, setup: { ...setup, targetRange: 0, seedCount: 0 }, level };
  return withAsset(lone, ENEMY_SLOT, { ...DEFAULT_ENEMY, CapsuleRadius, CapsuleHalfHeight });
});

type SegmentVisitor = (launch: Launch, from: PathPoint, to: PathPoint, budget: Budget) => void;

function fireAt(input: FiringInput, ranges: readonly number[], visit?: SegmentVisitor) {
  const lone = withLoneDummy(input);
  const dummies = ranges.map((range) => plainDummyAt([range, 0, 0], enemyOf(lone)));
  const [launches = []] = launchesOf(lone);
  // Nothing here is drawn.
  const surroundings: Surroundings = {
    ...surroundingsOf(lone, launches.length),
    dummies,
    pathPoints: 1,
    onSegment: (launch, from, to) => visit?.(launch, from, to, surroundings.budget),
  };
  return { launches, shots: flyVolleys([launches], lone, surroundings), steps: surroundings.budget.spent() };
}

/** Dummies in a row are convex, so a segment touches all that stand between two which it touches. Only those two need finding. */
function countInRow(input: VolleyInput, ranges: readonly number[]): { hits: number[]; steps: number } {
  const enemy = enemyOf(input);
  const dummies = ranges.map((range) => plainDummyAt([range, 0, 0], enemy));
  const [hits, hitBy] = [ranges.map(() => 0), ranges.map((): Launch | undefined => undefined)];
  const { steps } = fireAt(input, [], (launch, from, to, budget) => {
    const { SweepRadius } = launch.projectile;
    const touches = (index: number): boolean =>
      touchFraction(dummies[index] as PlacedDummy, from, to, SweepRadius) !== null;
    const near = dummiesNear(dummies, from, to, SweepRadius);
    const first = near.find(touches);
    budget.spend(dummies.length * STEPS.boundsTest);
    if (first === undefined) return;
    // The shots fly one after another, and each counts once.
    for (let index = near.findLast(touches) ?? first; index >= first; index--) {
      if (hitBy[index] !== launch) hits[index] = (hits[index] ?? 0) + 1;
      hitBy[index] = launch;
    }
  });
  return { hits, steps };
}

function countHits(input: VolleyInput, ranges: readonly number[]): { hits: number[]; steps: number } {
  const homes = input.assets.projectile.HomingAccelerationMagnitude > 0;
  if (!homes && input.setup.ignoreSiblings) return countInRow(input, ranges);
  // A homing shot bends toward its dummy, so each range needs a flight of its own.
  const groups = homes ? ranges.map((range) => [range]) : [ranges];
  let steps = 0;
  const hits = groups.flatMap((group) => {
    const fired = fireAt(input, group);
    steps += fired.steps;
    const counts = group.map(() => 0);
    for (const shot of fired.shots) for (const index of shot.hits) counts[index] = (counts[index] ?? 0) + 1;
    return counts;
  });
  return { hits, steps };
}

/** How many shots hit at each range. The ranges are in rising order. */
export const hitsAt = (input: FiringInput, ranges: readonly number[]): number[] =>
  countHits(asVolley(input), ranges).hits;

export const hitsByRange: Study<FiringInput, readonly number[], number[]> = { id: 'hits-by-range', run: hitsAt };

/** Sums over some seeds, for each range. Those of several parts add up. */
export interface SeedTally {
  readonly seeds: number;
  readonly volleysThatHit: readonly number[];
  readonly hits: readonly number[];
}

export function addTallies(tallies: readonly SeedTally[]): SeedTally {
  const sum = (pick: (tally: SeedTally) => readonly number[]): number[] =>
    tallies.reduce<number[]>((totals, tally) => pick(tally).map((value, index) => value + (totals[index] ?? 0)), []);
  return {
    seeds: tallies.reduce((total, { seeds }) => total + seeds, 0),
    volleysThatHit: sum(({ volleysThatHit }) => volleysThatHit),
    hits: sum(({ hits }) => hits),
  };
}

export interface SeedSpan {
  readonly ranges: readonly number[];
  readonly firstSeed: number;
  readonly count: number;
  /** The seeds in all the spans of the study. */
  readonly total?: number;
}

/** The same volley under each of a span of seeds, whatever seed the asset has. */
export const hitsOverSeeds: Study<FiringInput, SeedSpan, SeedTally> = {
  id: 'hits-over-seeds',
  run(given, { ranges, firstSeed, count, total = count }) {
    const input = asVolley(given);
    const assets = { ...input.assets, volley: { ...input.assets.volley, RandomSeed: 0 } };
    return addTallies(
      Array.from({ length: count }, (_, offset) => {
        const setup = { ...input.setup, previewSeed: firstSeed + offset };
        const { hits, steps } = countHits({ ...input, assets, setup }, ranges);
        if (offset === 0) limitStudy(total, steps, ranges.length, 'Volleys Sampled');
        return { seeds: 1, hits, volleysThatHit: hits.map(Math.sign) };
      }),
    );
  },
};

/** The whole run, with that one dummy. */
export const runAtDummy: Study<FiringInput, number, ReturnType<typeof fire>> = {
  id: 'run-at-dummy',
  run(input, range) {
    const lone = withLoneDummy(input);
    const dummy = {
      position: [range, 0, 0],
      velocity: ZERO,
      health: 0,
      damageTaken: 0,
      name: '',
      enemy: enemyKind.label,
    } as const;
    const staged = { ...lone, setup: { ...lone.setup, dummies: [dummy] }, sampled: notSampled(lone) };
    return fire(withAsset(staged, setupSlot(enemyKind, 'dummies', 0, 'enemy'), enemyOf(lone)));
  },
};

export interface WallPattern {
  /** Right of and above the dummy's centre, for each shot that gets as far. */
  readonly marks: readonly { readonly right: number; readonly up: number; readonly hit: boolean }[];
  readonly hits: number;
  readonly fired: number;
}

/** Where the shots cross an upright wall through the dummy. */
export const patternOnWall: Study<FiringInput, number, WallPattern> = {
  id: 'pattern-on-wall',
  run(input, range) {
    const crossings = new Map<Launch | undefined, PathPoint>();
    const { launches, shots } = fireAt(input, [range], (launch, from, to) => {
      const [before, after] = [from.position[0], to.position[0]];
      if (before >= range || after < range || crossings.has(launch)) return;
      crossings.set(launch, pointAlong(from, to, (range - before) / (after - before)));
    });
    const marks = shots.flatMap(({ end, hits }, index) => {
      const crossing = crossings.get(launches[index]);
      if (!crossing || crossing.t > end.t) return [];
      const [, right, up] = crossing.position;
      return [{ right, up, hit: hits.length > 0 }];
    });
    return { marks, hits: shots.filter(({ hits }) => hits.length > 0).length, fired: shots.length };
  },
};
