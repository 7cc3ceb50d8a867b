import { range } from 'd3-array';
import { memoize } from '#core/base/memoize';
import { formatMetres } from '#core/fields/format';
import type { ScenarioType } from '#core/kinds/kind';
import { asVolley, type FiringInput } from '#core/kinds/volley/as-volley';
import { hitsByRange, withLoneDummy } from '#core/kinds/volley/lone-dummy';
import { longestFlight } from '#core/kinds/volley/projectile';
import type { VolleyInput } from '#core/kinds/volley/volley-setup';
import type { Point } from '../../charts/marks';
import { inParts, type Studied, useQuickStudy, type Work } from '../../workers/use-study';

/** cm. The charts reach to 25 m, or to a multiple of it that holds the dummy. */
export const chartReach = ({ setup }: FiringInput): number =>
  2500 * 2 ** Math.max(0, Math.ceil(Math.log2(setup.targetRange / 2500)));

/** cm. A weapon's kills are charted to 50 m, or to the multiple of 25 m that holds the dummy and the keys of its curve. */
export function killReach(input: FiringInput): number {
  if (!input.assets.weapon) return chartReach(input);
  const lastKey = asVolley(input).assets.projectile.DamageByRange.at(-1)?.[0] ?? 0;
  return 2500 * Math.max(2, Math.ceil(Math.max(input.setup.targetRange, 1.02 * lastKey) / 2500));
}

export const rangesUpTo = (reach: number, count: number): number[] =>
  range(1, count + 1).map((step) => (reach * step) / count);

/** How many shots hit a lone dummy, at each of a hundred ranges. */
export function useHitsByRange(
  type: ScenarioType,
  input: FiringInput,
): { readonly points: readonly Point[]; readonly work: Work } {
  const ranges = rangesUpTo(chartReach(input), 100);
  const lone = withLoneDummy(input);
  // One flight serves every range, unless it homes.
  const parts = inParts(ranges, lone.assets.projectile.HomingAccelerationMagnitude > 0 ? 10 : ranges.length);
  const { results, work } = useQuickStudy(type, hitsByRange, lone, parts);
  return { points: pointsOf(results), work };
}

const pointsOf = memoize((results: Studied<readonly number[], number[]>['results']) =>
  results.flatMap(({ part, outcome }) => part.map((distance, index): Point => [distance, outcome[index] ?? 0])),
);

/** From where a dummy on the aim is safe, in words. An even Count leaves a hole that the shots fly past on both sides. */
export function describeHole(
  points: readonly Point[],
  { assets: { volley, projectile, weapon }, setup }: VolleyInput,
): string {
  const lastHit = points.findLast(([, hits]) => hits > 0);
  if (lastHit === points.at(-1)) return '';
  if (!lastHit) return 'none hit';
  const straddles = volley.Count % 2 === 0 && (volley.Pattern === 'Fan' || volley.Pattern === 'Parallel');
  const fliesOn = weapon?.Speed === 0 || projectile.Speed * longestFlight(projectile, setup.gravity) > lastHit[0];
  return `${straddles && fliesOn ? 'hole past' : 'none past'} ${formatMetres(lastHit[0])}`;
}
