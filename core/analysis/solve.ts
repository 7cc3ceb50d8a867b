import { memoize } from '../base/memoize';
import type { Target } from '../document/document';
import { type Entry, hasRole, type Project } from '../document/project';
import { describeStage, type Stage, stageOf } from '../document/stage/stage';
import { metricsOf, type SimulationInput, type Study } from '../kinds/kind';
import { faultOf, metricsIfSound, typeNamed } from './measure';
import { meetTargets, presentValues, retreated, verdictsAt } from './meet-targets';
import { judge, type Verdict } from './targets';
import { type Locations, locationsOf, type Variable, withValues } from './variables';

/** One scenario's part in a problem. */
export interface Case {
  /** Tells it from the other cases. */
  readonly key: string;
  readonly name: string;
  readonly type: string;
  readonly input: SimulationInput;
  readonly targets: readonly Target[];
  /** Those of these that are met with the present values must still be met. */
  readonly held?: readonly Target[];
  /** For each variable. */
  readonly locations: readonly Locations[];
}

export interface SolveProblem {
  readonly cases: readonly Case[];
  readonly variables: readonly Pick<Variable, 'field' | 'value'>[];
}

export type CaseVerdict = Verdict & { readonly scenario: string; readonly caseKey: string };

export interface Solution {
  readonly solved: boolean;
  /** For each variable. Where it is not solved, these come nearest without breaking a held target. */
  readonly values: readonly number[];
  readonly verdicts: readonly CaseVerdict[];
  /** Where it is not solved: targets that were not met together, although they were with any one left out. */
  readonly conflict: readonly CaseVerdict[];
  /** Where it is not solved: a limit that ruled out some of the values that were tried. */
  readonly limit?: string;
}

export const caseKeyOf = (stage: Omit<Stage, 'input'>): string =>
  [stage.scenario, ...stage.tried.map(({ entry }) => entry)].map((entry) => entry?.id).join();

/** `kept` are the variants that no variable reaches through. */
export const caseOf = (
  stage: Stage,
  targets: readonly Target[],
  variables: readonly Variable[],
  kept: readonly Entry[] = [],
): Case => ({
  key: caseKeyOf(stage),
  name: describeStage(stage),
  type: stage.scenario.document.type.id,
  input: stage.input,
  targets,
  locations: variables.map((variable) => locationsOf(stage, variable, variables, kept)),
});

/** Adds a case with no targets for each other sound scenario that uses a variable, so that no solution breaks a limit there. */
export function withLimitsOf(
  project: Project,
  problem: { readonly cases: readonly Case[]; readonly variables: readonly Variable[] },
  kept: readonly Entry[] = [],
): SolveProblem {
  const { cases, variables } = problem;
  const others = project.entries
    .filter(hasRole('scenario'))
    .filter(({ document }) => document.type.check)
    .map((scenario) => caseOf(stageOf(project, scenario), [], variables, kept))
    .filter(({ key, locations }) => locations.flat().length > 0 && !cases.some((given) => given.key === key))
    .filter(({ type, input }) => faultOf(typeNamed(type), input) === undefined);
  return { cases: [...cases, ...others], variables };
}

/** Gives the held targets that are met now and would not be with some values, case by case. Only a case that they reach is run. */
function breakageIn(problem: SolveProblem): (values: readonly number[]) => Target[][] {
  const present = presentValues(problem);
  const metAt = ({ type: id, input, locations }: Case, targets: readonly Target[], values: readonly number[]) => {
    const type = typeNamed(id);
    const metrics = metricsIfSound(type, withValues(input, locations, values));
    const described = metricsOf(type, input.setup);
    return targets.filter((target) => metrics.ok && judge(target, described[target.metric], metrics.value).met);
  };
  const metNow = memoize((one: Case) => metAt(one, one.held ?? [], present));
  return (values) =>
    problem.cases.map((one) => {
      const isReached = one.locations.some((paths, index) => paths.length > 0 && values[index] !== present[index]);
      if (!one.held?.length || !isReached || metNow(one).length === 0) return [];
      const met = metAt(one, metNow(one), values);
      return metNow(one).filter((target) => !met.includes(target));
    });
}

/**
 * The values nearest to the present ones that meet every target, and break no held one. A held target joins the search
 * only once a solution has broken it, so a large project's other scenarios are run a few times and not hundreds.
 */
export function solve(given: SolveProblem): Solution {
  const brokenBy = breakageIn(given);
  for (let problem = given; ; ) {
    const solution = meetTargets(problem);
    const broken = brokenBy(solution.values);
    if (broken.flat().length === 0) return solution;
    const cases = problem.cases.map((one, index) => ({
      ...one,
      targets: [...new Set([...one.targets, ...(broken[index] ?? [])])],
    }));
    if (solution.solved) {
      problem = { ...problem, cases };
      continue;
    }
    const values = retreated(problem, solution.values, (tried) => brokenBy(tried).flat().length === 0);
    const verdicts = verdictsAt(problem, values);
    const conflict = verdicts.filter((_, index) => solution.conflict.includes(solution.verdicts[index] as CaseVerdict));
    return { ...solution, values, verdicts, conflict };
  }
}

const prepare = ({ cases }: SolveProblem): Promise<unknown> =>
  Promise.all(
    cases.map(({ type, targets, held = [] }) => targets.length + held.length > 0 && typeNamed(type).prepare?.()),
  );

export const solver: Study<SimulationInput, SolveProblem, Promise<Solution>> = {
  id: 'solve',
  async run(_input, problem) {
    await prepare(problem);
    return solve(problem);
  },
};

/** How targets stand with the given values, without any search. */
export const judging: Study<SimulationInput, SolveProblem, Promise<CaseVerdict[]>> = {
  id: 'judge',
  async run(_input, problem) {
    await prepare(problem);
    return verdictsAt(problem, presentValues(problem));
  },
};
