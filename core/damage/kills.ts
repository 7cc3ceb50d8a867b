import { tidy } from '../math/scalar';
import { type DamageType, type Defence, damageNeeded, damageTaken, lethalDamage, type Vitals } from './taken';

// How many hits or volleys a kill takes. These are whole numbers, so they change in steps as damage does.

/** The relative error of a quotient of decimals, which must not add a hit: 2.1 / 0.3 is a hair over 7. */
const NOISE = 1e-12;

/** Null where a hit does no damage. */
export const hitsToKill = (health: number, damage: number): number | null =>
  damage > 0 && Number.isFinite(health / damage) ? Math.max(1, Math.ceil((health / damage) * (1 - NOISE))) : null;

export const leastLethal = (health: number): number => health * (1 - NOISE);

/** Whether this much damage, all together, kills. */
export const isLethal = (damage: number, health: number): boolean => damage >= leastLethal(health);

/** By a number of hits, how many of a sample of volleys landed that many. */
export type HitCounts = ReadonlyMap<number, number>;

/** Past this many steps of hits, each further one takes as long as the average, to well within the last digit shown. */
const EXACT_STEPS = 2000;

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

/** Gives the mean number of volleys that it takes to land so many hits, with overkill lost. Null if none ever hits. */
export function volleysFor(counts: HitCounts): ((hits: number) => number) | null {
  const landing = [...counts].filter(([hits]) => hits > 0);
  if (landing.length === 0) return null;
  const sum = (pairs: Iterable<readonly [number, number]>): number =>
    [...pairs].reduce((all, [, count]) => all + count, 0);
  const [volleys, landed] = [sum(counts), sum(landing)];
  // A fixed pattern lands its hits in steps of one volley, and so is exact for any health.
  const step = landing.reduce((divisor, [hits]) => greatestDivisor(divisor, hits), 0);
  const mean = landing.reduce((all, [hits, count]) => all + (hits / step) * count, 0) / volleys;

  const expected = [0];
  return (hits) => {
    const steps = Math.ceil(hits / step);
    const exact = Math.min(steps, EXACT_STEPS);
    for (let left = expected.length; left <= exact; left++) {
      const after = landing.reduce((all, [each, count]) => all + count * (expected[left - each / step] ?? 0), 0);
      expected.push((volleys + after) / landed);
    }
    return tidy((expected[exact] ?? 0) + (steps - exact) / mean);
  };
}

/** As `volleysFor`, where the volleys land these two numbers of hits in turn. */
export function volleysInTurn(first: number, second: number): ((hits: number) => number) | null {
  if (first + second === 0) return null;
  return (hits) => {
    const pairs = Math.floor((hits - 1) / (first + second));
    return 2 * pairs + (hits - pairs * (first + second) <= first ? 1 : 2);
  };
}

/** How far an asset is from killing an enemy one strike sooner. */
export interface Breakpoint {
  readonly moreDamage: number;
  /** The blasts or volleys that it would then take. */
  readonly killsIn: number;
}

/** A random spread never quite kills in one, so a mean this near a whole number counts as that number. */
const AS_GOOD = 0.05;

/** What else decides the effect of one hit. */
interface HitTerms {
  /** Multiplies its damage, as range does. */
  readonly scale?: number;
  /** Damage taken with each hit, as its splash is. */
  readonly besides?: number;
  readonly shieldMultiplier?: number;
}

/**
 * The least damage that makes a kill take a whole strike less. `strikesFor` gives the strikes that land so many hits.
 * Null where nothing can be gained, or no damage is taken.
 */
export function nextBreakpoint(
  enemy: Defence & Vitals,
  type: DamageType,
  damage: number,
  strikesFor = (hits: number): number => hits,
  { scale = 1, besides = 0, shieldMultiplier = 1 }: HitTerms = {},
): Breakpoint | null {
  const health = lethalDamage(enemy, shieldMultiplier);
  const needed = hitsToKill(health, damageTaken(enemy, type, damage) * scale + besides);
  if (needed === null || needed > Number.MAX_SAFE_INTEGER) return null;
  const strikes = Math.ceil(strikesFor(needed) - AS_GOOD) - 1;
  if (strikes + AS_GOOD < strikesFor(1)) return null;
  let [enough, tooMany] = [1, needed];
  while (tooMany - enough > 1) {
    const middle = Math.floor((enough + tooMany) / 2);
    if (strikesFor(middle) <= strikes + AS_GOOD) enough = middle;
    else tooMany = middle;
  }
  // Up to the next hundredth, so that the amount as it is shown is enough.
  const each = damageNeeded(enemy, type, health - besides * enough) / enough / scale;
  return Number.isFinite(each) ? { moreDamage: Math.ceil(tidy((each - damage) * 100)) / 100, killsIn: strikes } : null;
}
