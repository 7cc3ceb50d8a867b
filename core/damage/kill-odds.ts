import { clamp, tidy } from '../math/scalar';
import { leastLethal } from './kills';

// The mean number and time of the killing volley, where volleys differ in damage. It follows the odds of every total so
// far, volley by volley, so overkill is lost and a reload costs time only in the fights that last until it.

/** One thing that a volley may do. */
export interface DamageOdds {
  readonly damage: number;
  readonly chance: number;
}

/** When each volley is fired, where the pauses between them differ. */
export interface FiringTimes {
  /** s, counting volleys from 0. */
  firedAt(volley: number): number;
  readonly meanPause: number;
}

/** A chance below this changes no digit that is kept. */
const NEGLIGIBLE = 1e-15;

/**
 * Totals that fall in one of this many equal parts of the health are merged at their mean. A few outcomes, such as body
 * and head, have totals much further apart than that, and so are exact.
 */
const PARTS = { few: 8192, many: 1024, mostFew: 8 };

/** Volleys are followed one by one for so many, and fewer where they have many outcomes. A longer fight starts at its mean. */
const FOLLOWED = { outcomes: 2048, least: 16, most: 512, tail: 8 };

/** Of multiplications, in placing the misses among the hits. Only a fight of thousands of volleys needs more. */
const MOST_WORK = 1_000_000;

// Scratch, left clean by each use.
const chances = new Float64Array(PARTS.few);
const moments = new Float64Array(PARTS.few);

/** The totals below `health` after one more volley. */
function afterVolley(
  totals: readonly DamageOdds[],
  volley: readonly DamageOdds[],
  health: number,
  parts: number,
): DamageOdds[] {
  const used: number[] = [];
  for (const before of totals) {
    for (const outcome of volley) {
      const damage = before.damage + outcome.damage;
      const chance = before.chance * outcome.chance;
      if (damage >= health || chance < NEGLIGIBLE) continue;
      const part = Math.min(parts - 1, Math.floor((damage / health) * parts));
      if (chances[part] === 0) used.push(part);
      chances[part] = (chances[part] as number) + chance;
      moments[part] = (moments[part] as number) + chance * damage;
    }
  }
  return used.map((part) => {
    const chance = chances[part] as number;
    const damage = (moments[part] as number) / chance;
    chances[part] = 0;
    moments[part] = 0;
    return { damage, chance };
  });
}

const UNHURT: readonly DamageOdds[] = [{ damage: 0, chance: 1 }];

const chanceOf = (outcomes: readonly DamageOdds[]): number => outcomes.reduce((sum, { chance }) => sum + chance, 0);

const meanOf = (outcomes: readonly DamageOdds[]): number =>
  outcomes.reduce((sum, { damage, chance }) => sum + damage * chance, 0);

const meanOfTurns = (turns: readonly (readonly DamageOdds[])[]): number =>
  turns.reduce((sum, turn) => sum + meanOf(turn), 0) / turns.length;

/** By a number of volleys, the chance that the last of them kills, once `skipped` have gone before. */
function killingVolley(turns: readonly (readonly DamageOdds[])[], health: number) {
  // Mostly the volleys differ too little to change their number.
  const [first = [], second] = turns;
  const needed = Math.ceil(health / (first[0]?.damage ?? 0));
  if (!second && first.every(({ damage }) => Math.ceil(health / damage) === needed)) {
    const count = Math.min(needed, FOLLOWED.most);
    return { skipped: needed - count, odds: [...new Array<number>(count).fill(0), 1], mean: needed };
  }

  const mean = meanOfTurns(turns);
  const widest = Math.max(...turns.map(({ length }) => length));
  const parts = widest > PARTS.mostFew ? PARTS.many : PARTS.few;
  const followed = clamp(FOLLOWED.outcomes / widest, FOLLOWED.least, FOLLOWED.most);
  const skipped = Math.max(0, Math.floor((health / mean - followed) / turns.length)) * turns.length;
  const left = Math.max(health - skipped * mean, Number.MIN_VALUE);
  const volleys = turns.map((outcomes) => afterVolley(UNHURT, outcomes, left, parts));

  const odds = [0];
  let [totals, alive] = [UNHURT, 1];
  while (totals.length > 0 && odds.length <= FOLLOWED.tail * FOLLOWED.most) {
    totals = afterVolley(totals, volleys[(odds.length - 1) % turns.length] ?? [], left, parts);
    const still = chanceOf(totals);
    odds.push(alive - still);
    alive = still;
  }
  const unfinished = alive * (odds.length - 1) + (alive * left - meanOf(totals)) / mean;
  return { skipped, odds, mean: skipped + odds.reduce((sum, chance, count) => sum + chance * count, unfinished) };
}

/** How much later than at an even pace the killing volley comes, on average. `odds` counts only the volleys that hurt. */
function meanDelay(odds: readonly number[], hurts: number, first: number, { firedAt, meanPause }: FiringTimes): number {
  const delayOf = (fired: number): number => firedAt(first + fired) - (first + fired) * meanPause;
  if (hurts > 1 - 100 * NEGLIGIBLE)
    return odds.reduce((sum, chance, count) => sum + (chance && chance * delayOf(count - 1)), 0);
  const needs = [...odds, 0];
  let [delay, alive] = [0, 1];
  for (let fired = 0; alive > 100 * NEGLIGIBLE && fired * needs.length < MOST_WORK; fired++) {
    delay += hurts * (needs[1] as number) * delayOf(fired);
    alive = 0;
    for (let count = 1; count < needs.length - 1; count++) {
      needs[count] = (1 - hurts) * (needs[count] as number) + hurts * (needs[count + 1] as number);
      alive += needs[count] as number;
    }
  }
  return delay;
}

/**
 * `turns` holds what each volley may do, for volleys that are fired in turn: mostly there is one. The first volley is at
 * 0 s. Null if they cannot kill.
 */
export function meanKill(
  turns: readonly (readonly DamageOdds[])[],
  health: number,
  timing: FiringTimes,
): { readonly volleys: number; readonly time: number } | null {
  if (!Number.isFinite(health / meanOfTurns(turns))) return null;
  // Misses change no total, so they are set aside. One hit in a thousand volleys then costs no more to follow.
  const hurting = turns.length === 1 ? turns[0]?.filter(({ damage }) => damage > 0) : undefined;
  const hurts = hurting ? Math.min(1, chanceOf(hurting)) : 1;
  const given = hurting ? [hurting.map(({ damage, chance }) => ({ damage, chance: chance / hurts }))] : turns;
  const { skipped, odds, mean } = killingVolley(given, leastLethal(health));
  const volleys = mean / hurts;
  const time = (volleys - 1) * timing.meanPause + meanDelay(odds, hurts, Math.round(skipped / hurts), timing);
  return { volleys: tidy(volleys), time: tidy(volleys) === 1 ? 0 : tidy(time) };
}

/** By a number of successes, its chance in so many tries. */
export function binomial(tries: number, chance: number): number[] {
  if (chance === 0 || chance === 1) return Array.from({ length: tries + 1 }, (_, count) => +(count === chance * tries));
  // In logarithms, because the first terms of a long row are too small for a double.
  let log = tries * Math.log1p(-chance);
  return Array.from({ length: tries + 1 }, (_, count) => {
    const term = Math.exp(log);
    log += Math.log(((tries - count) / (count + 1)) * (chance / (1 - chance)));
    return term;
  });
}
