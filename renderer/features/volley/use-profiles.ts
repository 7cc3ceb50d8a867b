import { useRef } from 'react';
import { sameData } from '#core/base/json';
import type { ScenarioType } from '#core/kinds/kind';
import type { FiringInput } from '#core/kinds/volley/as-volley';
import { seedsOf } from '#core/kinds/volley/hit-sample';
import type { HitSample } from '#core/kinds/volley/landings';
import {
  type HitQuery,
  hitQueryOf,
  hitSamples,
  type RangeProfile,
  rangeProfile,
  samplesFor,
} from '#core/kinds/volley/range-profile';
import type { Tint } from '../../ui/tint';
import { useStudy, type Work } from '../../workers/use-study';

/** One weapon on a chart over range. */
export interface RangeLineSource {
  readonly name: string;
  readonly tint: Tint;
  readonly input: FiringInput;
  /** It is the same asset as it was, and so no rival. */
  readonly isBaseline?: true | undefined;
}

export type ProfiledLine = RangeLineSource & RangeProfile;

/** The most shots that are flown on the page, at one step of a drag. */
const QUICK_SHOTS = 96;

/** With as many of its seeds as the page has time for. Null where it has time for none. */
function quickQuery(type: ScenarioType, query: HitQuery): HitQuery | null {
  const { assets, setup } = query.lone;
  const seedCount = Math.min(setup.seedCount, Math.floor(QUICK_SHOTS / assets.volley.Count));
  const lone = { ...query.lone, setup: { ...setup, seedCount } };
  // A homing shot is flown anew at each range.
  const isHeavy =
    seedCount === 0 || assets.projectile.HomingAccelerationMagnitude > 0 || type.cost?.sample?.isHeavy(lone);
  if (isHeavy) return null;
  return seedsOf(lone) === seedsOf(query.lone) ? query : { ...query, lone };
}

interface KnownProfile {
  readonly from: unknown;
  readonly samples: readonly HitSample[] | undefined;
  readonly profile: RangeProfile;
}

/**
 * Each line follows every step of a drag. Only where the shots land needs a worker, and an edit of damage, rate or health
 * does not change that. Until the worker has answered, a line is of a few volleys.
 */
export function useProfiles(
  type: ScenarioType,
  lines: readonly RangeLineSource[],
  ranges: readonly number[],
  exact: readonly number[],
): { readonly lines: readonly ProfiledLine[]; readonly work: Work } {
  const queries = lines.map(({ input }) => {
    const query = hitQueryOf(input, ranges);
    return { query, quick: quickQuery(type, query) };
  });
  const parts = queries.filter(({ query, quick }) => quick !== query).map(({ query }) => query);
  const { results, work } = useStudy(type, hitSamples, parts[0]?.lone as FiringInput, parts);

  const known = useRef(new Map<Tint, KnownProfile & { readonly name: string }>());
  const profiled = lines.map((line, index): ProfiledLine => {
    const { name, tint, input } = line;
    const { query, quick } = queries[index] as (typeof queries)[number];
    const samples = results.find(({ part }) => sameData(part, query))?.outcome;
    const [before, from] = [known.current.get(tint), [input.assets, input.setup, ranges, exact]];
    const isSame = before && before.samples === samples && sameData(before.from, from);
    // With nothing newer to show, the line stays as it was, and the chart says that it is out of date.
    if (isSame || (before?.name === name && !samples && !quick)) return { ...line, ...before.profile };
    const profile = rangeProfile(input, query.ranges, samples ?? (quick ? samplesFor(quick) : []), exact);
    known.current.set(tint, { name, from, samples, profile });
    return { ...line, ...profile };
  });
  return { lines: profiled, work };
}
