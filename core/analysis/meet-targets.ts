import { sameData } from '../base/json';
import type { Quantity } from '../fields/field';
import { LimitError, withinLimits } from '../kinds/budget';
import { metricsOf, type SlotField } from '../kinds/kind';
import { faultOf, measureOf, typeNamed } from './measure';
import {
  attempt,
  descend,
  furthestToward,
  roundedOff,
  type Search,
  type SearchPoint,
  spanOf,
  spreadOver,
  stretchedTo,
} from './search';
import type { CaseVerdict, Solution, SolveProblem } from './solve';
import { judge, type Verdict } from './targets';
import { pathsOf, valuesAt, withValues } from './variables';

// The solver's search. It knows only the targets that must be met, and the limits.

/** The first limit that these values break, in words. */
function limitBrokenBy({ cases }: SolveProblem, values: readonly number[]): string | undefined {
  for (const { name, type, input, locations } of cases) {
    const fault = faultOf(typeNamed(type), withValues(input, locations, values));
    if (fault !== undefined) return `In ${name}, ${fault}`;
  }
  return undefined;
}

const isForbidden = ({ cases }: SolveProblem, values: readonly number[]): boolean =>
  cases.some(({ type, input, targets, locations }) =>
    typeNamed(type).tuning?.forbids(input, withValues(input, locations, values), targets),
  );

export const presentValues = ({ variables }: SolveProblem): number[] => variables.map(({ value }) => value);

export function verdictsAt({ cases }: SolveProblem, values: readonly number[]): CaseVerdict[] {
  return cases.flatMap(({ key, name, type: id, input, targets, locations }) => {
    if (targets.length === 0) return [];
    const type = typeNamed(id);
    const measured = withinLimits(() => measureOf(type, withValues(input, locations, values)));
    // Each such trial takes seconds to find out, and a search makes hundreds, so the first one ends it.
    if (measured instanceof LimitError)
      throw new LimitError(`The search stopped in ${name}, when it tried ${values.join(', ')}. ${measured.message}`);
    const described = metricsOf(type, input.setup);
    return targets.map((target) => ({
      ...judge(target, described[target.metric], measured.metrics),
      scenario: name,
      caseKey: key,
    }));
  });
}

/** Of a target's size. The search aims this far inside it, so that it gets there and does not only approach. */
const INSIDE = 0.004;
/** The residual of a thing that should occur and does not, or the reverse. It is worse than any near miss. */
const MISSING = 3;
/** The residual of every target where a limit is broken. It is worse than anything that can be run. */
const FORBIDDEN = 100;

function residualOf({ min, max, value, met, margin }: Verdict): number {
  if (value === null || margin === null) return met ? 0 : MISSING;
  const size = Math.max(Math.abs(min ?? 0), Math.abs(max ?? 0)) || 100;
  const inset = Math.min(INSIDE * size, ((max ?? Infinity) - (min ?? -Infinity)) / 2);
  // A damage of 0 is as far inside "at most 0" as it can get.
  const outside =
    met && value === 0
      ? 0
      : Math.max(0, value - ((max ?? Infinity) - inset)) + Math.min(0, value - ((min ?? -Infinity) + inset));
  return Math.asinh(outside / size);
}

/** Starts to try where going downhill from the present values leads nowhere, and how many of those to follow. */
const SEEDS_PER_FIELD = 40;
const FOLLOWED = 5;
const PULLS = 9;

function searchOf(problem: SolveProblem): Search & { meets(trial: SearchPoint): boolean; limit(): string | undefined } {
  let limit: string | undefined;
  const met = new WeakSet<readonly number[]>();
  return {
    fields: problem.variables.map(({ field }) => field),
    residualsAt(values) {
      const broken = limitBrokenBy(problem, values);
      limit ??= broken;
      if (broken !== undefined || isForbidden(problem, values))
        return problem.cases.flatMap(({ targets }) => targets.map(() => FORBIDDEN));
      const verdicts = verdictsAt(problem, values);
      const residuals = verdicts.map(residualOf);
      if (verdicts.every((verdict) => verdict.met)) met.add(residuals);
      return residuals;
    },
    meets: ({ residuals }) => met.has(residuals),
    limit: () => limit,
  };
}

const distanceBetween = (fields: readonly Quantity[], a: SearchPoint, b: SearchPoint): number =>
  Math.hypot(...fields.map((field, index) => ((a.values[index] ?? 0) - (b.values[index] ?? 0)) / spanOf(field)));

/** Every trial at which a descent ended, the present values' first. It stops early once that one meets the targets. */
function explore(search: ReturnType<typeof searchOf>, start: SearchPoint): SearchPoint[] {
  const nearest = descend(search, start, search.meets);
  if (search.meets(nearest)) return [nearest];
  // Where a value is beyond its slider, the answer may be too.
  const stretched = search.fields.map((field, index) => stretchedTo(field, start.values[index] ?? 0));
  const isBeyond = stretched.some((field, index) => field !== search.fields[index]);
  const count = SEEDS_PER_FIELD * search.fields.length;
  const seeds = [...spreadOver(search.fields, count), ...spreadOver(stretched, isBeyond ? count : 0)].map((values) =>
    attempt(search, values),
  );
  const rank = (trial: SearchPoint): number =>
    search.meets(trial) ? distanceBetween(stretched, trial, start) - search.fields.length : trial.cost;
  return [
    nearest,
    ...seeds
      .sort((a, b) => rank(a) - rank(b))
      .slice(0, FOLLOWED)
      .map((seed) => descend(search, seed, search.meets)),
  ];
}

/** Takes a solution back toward the present values for as long as it still is one: all together, and then each alone. */
function pulledBack(search: ReturnType<typeof searchOf>, solution: SearchPoint, start: SearchPoint): SearchPoint {
  const groups = [
    [...search.fields.keys()],
    ...(search.fields.length > 1 ? search.fields.map((_, index) => [index]) : []),
  ];
  return groups.reduce((from, group) => {
    const back = from.values.map((value, index) => (group.includes(index) ? (start.values[index] ?? 0) : value));
    const whole = attempt(search, back);
    return search.meets(whole) ? whole : furthestToward(search, from, back, PULLS, search.meets);
  }, solution);
}

function canBeMet(problem: SolveProblem): boolean {
  const search = searchOf(problem);
  return explore(search, attempt(search, presentValues(problem))).some(search.meets);
}

/** The problem with some of its targets, which are numbered through all of its cases. */
function narrowed(problem: SolveProblem, kept: readonly number[]): SolveProblem {
  let number = 0;
  const cases = problem.cases.map((one) => ({ ...one, targets: one.targets.filter(() => kept.includes(number++)) }));
  return { ...problem, cases };
}

/** Leaves out each target in turn, and keeps it out if the rest still cannot be met. */
const conflictIn = (problem: SolveProblem, all: readonly number[]): readonly number[] =>
  all.reduce((kept, candidate) => {
    const rest = kept.filter((other) => other !== candidate);
    return rest.length > 0 && !canBeMet(narrowed(problem, rest)) ? rest : kept;
  }, all);

const solvedAt = (problem: SolveProblem, values: readonly number[]): Solution => ({
  solved: true,
  values,
  verdicts: verdictsAt(problem, values),
  conflict: [],
});

/** A value that need not change keeps all of its digits. */
const tidied = (
  search: Search,
  exact: SearchPoint,
  start: SearchPoint,
  fine: (trial: SearchPoint) => boolean,
): readonly number[] =>
  roundedOff(
    search,
    exact,
    (trial) =>
      fine(trial) &&
      trial.values.every(
        (value, index) => exact.values[index] !== start.values[index] || value === start.values[index],
      ),
  ).values;

/** Values that miss anyway may miss by a fortieth more, for the sake of round numbers. */
const ROUNDING_COST = 1.05;

/** The values of the first input that a scenario's type can work out for its targets, with the `fixed` variables as they are. */
function proposedValues({ cases, variables }: SolveProblem, fixed: readonly number[]): number[] | undefined {
  for (const { type, input, targets, locations } of cases) {
    const isFree = ({ slot, key }: SlotField): boolean =>
      locations.some(
        (paths, index) =>
          !fixed.includes(index) && pathsOf(paths).some((path) => sameData(path, ['assets', slot, key])),
      );
    const proposed = typeNamed(type).tuning?.propose(input, targets, isFree);
    if (!proposed) continue;
    return variables.map(({ value }, index) => {
      return valuesAt(proposed, locations[index] ?? []).find((other) => other !== value) ?? value;
    });
  }
  return undefined;
}

/**
 * A type works out values for its own scenario alone. Where those miss, it is asked again without each variable that
 * another scenario's targets depend on too, and then without all of those.
 */
function bestProposal(problem: SolveProblem, search: ReturnType<typeof searchOf>): SearchPoint | undefined {
  const judged = problem.cases.filter(({ targets }) => targets.length > 0);
  const shared = [...problem.variables.keys()].filter(
    (index) => judged.filter(({ locations }) => locations[index]?.length).length > 1,
  );
  let best: SearchPoint | undefined;
  for (const fixed of [[], ...shared.map((index) => [index]), ...(shared.length > 1 ? [shared] : [])]) {
    const values = proposedValues(problem, fixed);
    const trial = values && attempt(search, values);
    if (trial && search.meets(trial)) return trial;
    if (trial && trial.cost < (best?.cost ?? Infinity)) best = trial;
  }
  return best;
}

/** The values nearest to the present ones that meet every target. It is a search, so failing to find some is no proof. */
export function meetTargets(problem: SolveProblem): Solution {
  const search = searchOf(problem);
  const start = attempt(search, presentValues(problem));
  const proposal = search.meets(start) ? undefined : bestProposal(problem, search);
  if (proposal && search.meets(proposal)) return solvedAt(problem, tidied(search, proposal, start, search.meets));

  const ends = [...explore(search, start), ...(proposal ? [descend(search, proposal, search.meets)] : [])];
  const [nearest] = ends
    .filter(search.meets)
    .map((solution) => pulledBack(search, solution, start))
    .sort((a, b) => distanceBetween(search.fields, a, start) - distanceBetween(search.fields, b, start));
  if (nearest) return solvedAt(problem, tidied(search, nearest, start, search.meets));

  const all = [...start.residuals.keys()];
  const conflict = conflictIn(problem, all);
  const closest = ends.reduce((a, b) => (b.cost < a.cost * 0.999 ? b : a));
  // A target that cannot be met even alone should not cost the others theirs.
  const others = conflict.length === 1 ? all.filter((number) => !conflict.includes(number)) : [];
  const rest = searchOf(narrowed(problem, others));
  const spared = others.length > 0 ? descend(rest, attempt(rest, closest.values), rest.meets) : undefined;
  const values =
    spared && rest.meets(spared)
      ? tidied(rest, spared, start, rest.meets)
      : tidied(search, closest, start, ({ cost }) => cost <= closest.cost * ROUNDING_COST + 1e-9);
  const verdicts = verdictsAt(problem, values);
  return {
    solved: false,
    values,
    verdicts,
    conflict: verdicts.filter((_, number) => conflict.includes(number)),
    limit: search.limit(),
  };
}

/** Of the way back to the present values. Halving it this often leaves less than a slider's step. */
const RETREATS = 14;

/** Takes values back toward the present ones, which are `fine`, until they are fine too. */
export function retreated(
  problem: SolveProblem,
  values: readonly number[],
  fine: (values: readonly number[]) => boolean,
): readonly number[] {
  const search: Search = { fields: problem.variables.map(({ field }) => field), residualsAt: () => [] };
  const start = { ...attempt(search, []), values: presentValues(problem) };
  const isSound = (trial: SearchPoint): boolean =>
    limitBrokenBy(problem, trial.values) === undefined && fine(trial.values);
  return tidied(search, furthestToward(search, start, values, RETREATS, isSound), start, isSound);
}
