import { type Case, type CaseVerdict, caseOf, solve, withLimitsOf } from '#core/analysis/solve';
import { describeTarget, describeVerdict } from '#core/analysis/targets';
import { changesFor, type Variable } from '#core/analysis/variables';
import { setValues } from '#core/document/edit/fields';
import { type Entry, findEntry, type Project } from '#core/document/project';
import { keptVariants, sparing } from '#core/document/stage/keep-stage';
import { metricsOn, type Stage, stagesIn } from '#core/document/stage/stage';
import { isError } from '#core/fields/finding';
import { listSome } from '#core/fields/format';
import type { Metric } from '#core/kinds/kind';
import { orUsageError, refusal } from './failure';
import type { Snapshot } from './open-project';
import { openStages, prepareStages, type Staged, variablesNamed } from './open-stages';
import { saveLateEdits, UNSAVED } from './save-edits';
import type { SolveOptions, SolveResult, Verdict } from './types';

function inWords(project: Project, verdict: CaseVerdict) {
  const stage = stagesIn(project).find(({ scenario }) => scenario.document.name === verdict.scenario) as Stage;
  const metric = metricsOn(stage)[verdict.metric] as Metric;
  const wants = `${verdict.scenario}: ${describeTarget(verdict, metric)}`;
  return { wants, line: `${verdict.met ? 'pass' : 'FAIL'}  ${wants} (${describeVerdict(verdict, metric)})` };
}

/** A target's `index`, its place in its scenario's `expect`, is part of the released output, and so stays. */
const withoutCaseKey = ({ caseKey: _caseKey, ...verdict }: CaseVerdict): Verdict => verdict;

/** The other scenarios with targets that the variables reach, and that can be run. */
async function heldCases(
  snapshot: Snapshot,
  { project, stages }: Staged,
  variables: readonly Variable[],
  kept: readonly Entry[],
  ignore: readonly string[],
): Promise<Case[]> {
  const ignored = ignore.map((name) => orUsageError(findEntry(project, name, 'scenario')).id);
  const skipped = [...ignored, ...stages.map(({ scenario }) => scenario.id)];
  const reached = stagesIn(project)
    .filter(({ scenario }) => scenario.document.targets.length > 0 && !skipped.includes(scenario.id))
    .filter((stage) => caseOf(stage, [], variables, kept).locations.flat().length > 0)
    .map(({ scenario }) => scenario);
  return (await prepareStages(snapshot, project, reached))
    .filter(({ problems }) => !problems.some(isError))
    .map(({ stage }) => ({ ...caseOf(stage, [], variables, kept), held: stage.scenario.document.targets }));
}

export async function runSolve(snapshot: Snapshot, scenarios: readonly string[], options: SolveOptions) {
  const staged = await openStages(snapshot, scenarios);
  const { project, stages, warnings } = staged;
  const variables = variablesNamed(staged, options.vary);
  const cases = stages.map((stage) => caseOf(stage, stage.scenario.document.targets, variables));
  if (cases.every(({ targets }) => targets.length === 0)) {
    const fault = refusal(`There is nothing to solve for: add an “expect” to ${listSome(scenarios)}.`);
    const result: SolveResult = {
      solved: false,
      values: {},
      targets: [],
      conflict: [],
      diagnostics: [...warnings, fault],
    };
    return { result };
  }

  const kept = keptVariants(project, stages);
  const held = await heldCases(snapshot, staged, variables, kept, options.ignore ?? []);
  const problem = withLimitsOf(project, { cases: [...cases, ...held], variables }, kept);
  const { solved, values, verdicts, conflict, limit } = solve(problem);
  const saved =
    solved && options.write
      ? await saveLateEdits(snapshot, setValues(snapshot.workspace, sparing(kept, changesFor(variables, values))))
      : UNSAVED;
  const unmet = conflict.map((verdict) => inWords(project, verdict).wants).join('; ');
  const others = [
    ...new Set(
      conflict.filter(({ caseKey }) => held.some(({ key }) => key === caseKey)).map(({ scenario }) => scenario),
    ),
  ];
  const advice =
    others.length > 0
      ? ` What passes now in ${listSome(others)} must still pass. Loosen a target, vary more, or let it fail with --ignore "${others.join()}".`
      : '';
  const failure = `No values of ${listSome(options.vary)} were found that meet ${conflict.length > 1 ? 'these together' : 'this'}: ${unmet}.${limit ? ` A limit rules some values out. ${limit}` : ''}${advice}`;
  const moves = variables.flatMap(({ name, value }, index) =>
    values[index] === value ? [] : `${name}: ${value} to ${values[index]}`,
  );
  const ifUnmoved = solved ? 'The present values already meet the targets.' : 'The present values come nearest.';
  const describe = () => [
    ...(moves.length === 0 ? [ifUnmoved] : solved ? moves : ['The nearest that was found:', ...moves]),
    ...verdicts.map((verdict) => inWords(project, verdict).line),
    ...saved.lines,
  ];
  return {
    result: {
      solved,
      values: Object.fromEntries(variables.map(({ name, value }, index) => [name, values[index] ?? value])),
      targets: verdicts.map(withoutCaseKey),
      conflict: conflict.map(withoutCaseKey),
      diagnostics: [...warnings, ...(solved ? saved.diagnostics : [refusal(failure)])],
    },
    describe,
  };
}
