import { type HitCounts, hitsToKill, nextBreakpoint, volleysFor, volleysInTurn } from '../../damage/kills';
import { warning } from '../../fields/finding';
import { formatCount } from '../../fields/format';
import type { Flight } from '../../flight/flight';
import { OPEN_AIR } from '../../level/level';
import { tidy } from '../../math/scalar';
import { ZERO } from '../../math/vector';
import { LimitError, withinLimits } from '../budget';
import type { Matchup } from '../capabilities';
import { capsuleOf, DEFAULT_ENEMY, ENEMY_SLOT, type Enemy, plainDummyAt } from '../enemy';
import type { Metrics, StageFinding, Study } from '../kind';
import { assetIn } from '../slots';
import { flyVolleys, surroundingsOf } from './fly-volleys';
import { isInterleaved, launchesOf } from './launches';
import { shotDamage } from './projectile';
import { type KillMetric, killMetrics } from './volley-metrics';
import type { VolleyInput } from './volley-setup';

// Volley after volley at a lone, still enemy: straight ahead, level with the origin, in open air.

/** The one that a volley's kill figures are about. */
export const enemyOf = (input: VolleyInput): Enemy => assetIn(input, ENEMY_SLOT) ?? DEFAULT_ENEMY;

export const NOT_SAMPLED = Object.fromEntries(
  Object.keys(killMetrics).map((name) => [name, null]),
) as Metrics<KillMetric>;

/** Only what decides where the shots go. Every asset gets the same seeds, whatever seed it has itself. */
export function inTheOpen({ assets: { volley, projectile }, setup }: VolleyInput): VolleyInput {
  const overrides = setup.overrides.map((override) => ({ ...override, homingTarget: 0 }));
  const ignored = {
    origin: ZERO,
    yaw: 0,
    dummies: [],
    dummiesFall: false,
    volleys: 1,
    fireRate: 1,
    latency: 0,
    netUpdateRate: 1,
    enemy: '',
  };
  return {
    assets: { volley, projectile: { ...projectile, DamagePerHit: 0 } },
    setup: { ...setup, ...ignored, overrides, homingTarget: 1 },
    level: OPEN_AIR,
  };
}

/** The volleys that can differ: one for each seed of a cone, or the two rings that are fired in turn. */
export const seedsOf = (input: VolleyInput): number =>
  input.assets.volley.Pattern === 'RandomCone' ? input.setup.seedCount : isInterleaved(input) ? 2 : 1;

/** Of work in one sample: under a second. A volley too heavy for all of its seeds gets fewer, and a warning. */
const SAMPLE_STEPS = 10_000_000;

/** In the order in which each number of hits first came. */
function countHits(lone: VolleyInput, enemy: Enemy): HitCounts {
  const { assets, setup } = lone;
  const dummies = [plainDummyAt([setup.targetRange, 0, 0], enemy)];
  const reach = capsuleOf(enemy).halfHeight + assets.projectile.SweepRadius;
  const isOver = ({ steady, position, velocity }: Flight): boolean =>
    steady !== null &&
    ((position[0] > setup.targetRange + reach && velocity[0] >= 0 && steady[0] >= 0) ||
      (position[2] < -reach && velocity[2] <= 0 && steady[2] <= 0));

  const counts = new Map<number, number>();
  const surroundings = { ...surroundingsOf({ ...lone, stepLimit: SAMPLE_STEPS }, 1), dummies, pathPoints: 1, isOver };
  withinLimits(() => {
    for (let previewSeed = 1; previewSeed <= seedsOf(lone); previewSeed++) {
      const volleys = isInterleaved(lone) ? previewSeed : 1;
      const last = launchesOf({ ...lone, setup: { ...setup, previewSeed, volleys } }).slice(-1);
      const shots = flyVolleys(last, lone, surroundings);
      const hits = shots.reduce((sum, shot) => sum + shot.hits.length, 0);
      surroundings.budget.keep(-hits);
      counts.set(hits, (counts.get(hits) ?? 0) + 1);
    }
  });
  return counts;
}

/** The latest samples. Damage, health, the level and its dummies all change far more often than a sample does. */
const recent = new Map<string, HitCounts>();
const MOST_RECENT = 64;

function hitCountsOf(input: VolleyInput, enemy: Enemy): HitCounts {
  const { assets, setup, level } = inTheOpen(input);
  const lone = {
    assets: { ...assets, volley: { ...assets.volley, RandomSeed: 0 } },
    setup: { ...setup, previewSeed: 0 },
    level,
  };
  const key = JSON.stringify([lone, capsuleOf(enemy)]);
  const counts = recent.get(key) ?? withinLimits(() => countHits(lone, enemy));
  if (counts instanceof LimitError) return new Map();
  recent.set(key, counts);
  if (recent.size > MOST_RECENT) recent.delete(recent.keys().next().value ?? '');
  return counts;
}

export function sampleKills(
  input: VolleyInput,
  enemy = enemyOf(input),
): Matchup & { readonly findings: readonly StageFinding[] } {
  const counts = hitCountsOf(input, enemy);
  const sumOf = (weigh: (hits: number) => number): number =>
    [...counts].reduce((sum, [hits, volleys]) => sum + weigh(hits) * volleys, 0);
  const fired = sumOf(() => 1);
  // One ring of two says nothing of the other.
  const seeds = isInterleaved(input) && fired < 2 ? 0 : fired;
  const cause = `This volley is too heavy to fire ${formatCount(seedsOf(input))} times, so the time to kill ${seeds === 0 ? 'is not known' : `is over only ${formatCount(seeds)} volleys`}. Lower Volleys Sampled or Count.`;
  const findings = seeds < seedsOf(input) ? [{ ...warning(['seedCount'], cause), about: 'setup' }] : [];
  if (seeds === 0) return { metrics: NOT_SAMPLED, breakpoint: null, findings };

  const { projectile } = input.assets;
  const damage = shotDamage(projectile, enemy);
  const needed = hitsToKill(enemy.Health, damage);
  const [first = 0, second = first] = counts.keys();
  const volleysToLand = isInterleaved(input) ? volleysInTurn(first, second) : volleysFor(counts);
  const volleysToKill = needed === null ? null : (volleysToLand?.(needed) ?? null);
  const meanHits = sumOf((hits) => hits) / seeds;
  const metrics: Metrics<KillMetric> = {
    timeToKill: volleysToKill === null ? null : tidy((volleysToKill - 1) / input.setup.fireRate),
    volleysToKill,
    hitsToKill: needed,
    meanHits,
    meanDamage: tidy(meanHits * damage),
    oneShotChance: sumOf((hits) => Number(hits >= (needed ?? Infinity))) / seeds,
  };
  const breakpoint = volleysToLand && nextBreakpoint(enemy, 'shot', projectile.DamagePerHit, volleysToLand);
  return { metrics, breakpoint, findings };
}

/** The time to kill of one of several assets, at one of several ranges. */
export const killTime: Study<
  VolleyInput,
  { readonly name: string; readonly assets: VolleyInput['assets']; readonly range: number },
  number | null
> = {
  id: 'kill-time',
  run: (input, { assets, range }) =>
    sampleKills({ ...input, assets, setup: { ...input.setup, targetRange: range } }).metrics.timeToKill ?? null,
};
