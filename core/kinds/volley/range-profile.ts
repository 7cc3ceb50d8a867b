import { groupBy } from '../../base/group-by';
import { memoize } from '../../base/memoize';
import type { Capsule } from '../../level/character';
import { bisect } from '../../math/bisect';
import { curvePoints } from '../../math/curve';
import { capsuleOf } from '../enemy';
import type { Study } from '../kind';
import { asVolley, type FiringInput } from './as-volley';
import { inTheOpen, sampleHits } from './hit-sample';
import type { HitSample } from './landings';
import { hitDamage } from './shot-damage';
import { depthOf, enemyOf, hitsNeeded, killsOf } from './time-to-kill';
import type { VolleyInput } from './volley-setup';

// Damage and time to kill over a span of ranges, for a chart. Where the shots land is sampled at a few ranges, which is
// the dear part and no edit of damage changes. What they do is then worked out at those, and on both sides of each step.

/** All that decides where the shots land. */
export interface HitQuery {
  readonly lone: VolleyInput;
  readonly capsule: Capsule;
  /** Rising. */
  readonly ranges: readonly number[];
}

export function hitQueryOf(given: FiringInput, wanted: readonly number[]): HitQuery {
  const input = asVolley(given);
  const { assets, setup, level } = inTheOpen(input);
  const { MaxRange, SplashDamage } = input.assets.projectile;
  const projectile = { ...assets.projectile, SplashDamage: Math.sign(SplashDamage) };
  const endsWithin = MaxRange > 0 && MaxRange < (wanted.at(-1) ?? 0);
  return {
    lone: { assets: { ...assets, projectile }, setup: { ...setup, previewSeed: 0, targetRange: 0 }, level },
    capsule: capsuleOf(enemyOf(input)),
    ranges: endsWithin ? [...new Set([...wanted, MaxRange])].sort((a, b) => a - b) : wanted,
  };
}

export const samplesFor = ({ lone, capsule, ranges }: HitQuery): HitSample[] =>
  sampleHits(
    lone,
    ranges.map((range) => ({ capsule, range })),
  );

export const hitSamples: Study<FiringInput, HitQuery, HitSample[]> = {
  id: 'hit-samples',
  run: (_, query) => samplesFor(query),
};

/** For each turn of a sample, how many volleys landed each number of hits, with so many of those exploding. */
const countsOf = memoize((sample: HitSample) =>
  sample.map((turn) =>
    [...groupBy(turn, ({ hits, stops }) => `${hits.length} ${stops.length}`).values()].map((alike) => ({
      hits: alike[0]?.hits.length ?? 0,
      stops: alike[0]?.stops.length ?? 0,
      volleys: alike.reduce((sum, { volleys }) => sum + volleys, 0),
    })),
  ),
);

/** A mix of samples, with every hit moved to the front of an enemy at `range`. It has few outcomes, and so is quick. */
function sampleAt(range: number, depth: number, mix: readonly (readonly [HitSample, weight: number])[]): HitSample {
  const landingsIn = (turn: number) =>
    mix.flatMap(([sample, weight]) =>
      (weight > 0 ? (countsOf(sample)[turn] ?? []) : []).map(({ hits, stops, volleys }) => ({
        hits: new Array<number>(hits).fill(Math.max(0, range - depth)),
        stops: new Array<number>(stops).fill(depth),
        volleys: volleys * weight,
      })),
    );
  return (mix[0]?.[0] ?? []).map((_, turn) => landingsIn(turn));
}

/** From this range on, a kill takes so many hits. Null is never. */
export interface HitStep {
  readonly from: number;
  readonly hits: number | null;
}

/** More steps than this make a slope, and none is marked. */
const MOST_STEPS = 16;
/** cm. A step is found to well within this, and its two sides are this far from it. */
const BESIDE = 0.05;

/** `corners` are the ranges between which the damage only rises or only falls. */
function stepsAmong(corners: readonly number[], hitsAt: (range: number) => number | null): HitStep[] {
  let [from = 0] = corners;
  let hits = hitsAt(from);
  const steps = [{ from, hits }];
  for (const to of corners) {
    while (hitsAt(to) !== hits) {
      if (steps.length > MOST_STEPS) return [];
      const halvings = Math.ceil(Math.log2((4 * (to - from)) / BESIDE));
      from = Math.min(to, bisect(from, to, halvings, (range) => hitsAt(range) === hits) + BESIDE / 2);
      hits = hitsAt(from);
      steps.push({ from, hits });
    }
    from = to;
  }
  return steps;
}

/** The corners of a body hit's damage out to `reach`, or to where the shots end. */
export function damagePoints(input: FiringInput, reach: number): (readonly [range: number, damage: number])[] {
  const { projectile } = asVolley(input).assets;
  const end = Math.min(reach, projectile.MaxRange || reach);
  const corners = curvePoints(projectile.DamageByRange).filter(([range]) => range > 0 && range <= end);
  return [
    [0, hitDamage(projectile, 0)],
    ...corners.map(([range, share]) => [range, projectile.DamagePerHit * Math.max(0, share)] as const),
    [end, hitDamage(projectile, end)],
    ...(end < reach ? [[end, 0] as const] : []),
  ];
}

export interface RangeProfile {
  /** The mean time to kill, nearest first. It is null where the enemy cannot be killed. */
  readonly times: readonly (readonly [range: number, time: number | null])[];
  /** The first is where the profile starts. */
  readonly steps: readonly HitStep[];
}

/**
 * `samples` are at `ranges`. At those that are also `exact`, the time is the metric's own. Elsewhere every hit counts as
 * on the front of the enemy, which moves a step by less than the enemy's radius.
 */
export function rangeProfile(
  given: FiringInput,
  ranges: readonly number[],
  samples: readonly HitSample[],
  exact: readonly number[] = [],
): RangeProfile {
  const [input, enemy] = [asVolley(given), enemyOf(given)];
  const { DamageByRange, MaxRange } = input.assets.projectile;
  const [capsule, depth] = [capsuleOf(enemy), depthOf(input, capsuleOf(enemy))];
  const [near = 0, far = 0] = [ranges[0], Math.min(ranges.at(-1) ?? 0, MaxRange || Infinity)];
  const corners = curvePoints(DamageByRange).map(([range]) => range + depth);
  const steps = stepsAmong(
    [near, ...corners.filter((range) => range > near && range < far), far],
    hitsNeeded(input, enemy),
  );

  function timeAt(range: number): number | null {
    const next = ranges.findIndex((one) => one >= range);
    const [to = range, after = []] = [ranges[next], samples[next]];
    const [from = 0, before = after] = [ranges[next - 1], samples[next - 1]];
    const share = (range - from) / (to - from);
    const sample =
      range === to && exact.includes(range)
        ? after
        : sampleAt(range, depth, [
            [after, share],
            [before, 1 - share],
          ]);
    return killsOf(input, sample, { capsule, range }, enemy).timeToKill ?? null;
  }

  const beside = steps.slice(1).flatMap(({ from }) => [from - BESIDE, from]);
  const all = [...new Set([...ranges, ...beside])].sort((a, b) => a - b);
  return { times: samples.length > 0 ? all.map((range) => [range, timeAt(range)]) : [], steps };
}

/** A profile's time at any range: straight between its points. Undefined outside them. */
export function timeOn({ times }: RangeProfile, range: number): number | null | undefined {
  const next = times.findIndex(([at]) => at >= range);
  const [[from = 0, before] = [], [to = 0, after] = []] = [times[next - 1], times[next]];
  if (to === range || after === undefined) return after;
  if (before === undefined) return undefined;
  return before === null || after === null ? null : before + ((after - before) * (range - from)) / (to - from);
}
