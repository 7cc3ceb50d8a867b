import { type CaseVerdict, caseOf, solve, withLimitsOf } from '#core/analysis/solve';
import { describeTarget, describeVerdict } from '#core/analysis/targets';
import type { Variable } from '#core/analysis/variables';
import { setValues } from '#core/document/edit-fields';
import { metricsOn, type Stage } from '#core/document/stage';
import { listSome } from '#core/fields/format';
import type { Metric } from '#core/kinds/kind';
import { refusal } from './failure';
import type { Snapshot } from './open-project';
import { openStages, variablesNamed } from './open-stages';
import { type Saved, saveLateEdits } from './save-edits';
import type { SolveOptions, SolveResult, Verdict } from './types';

export interface Solved {
  readonly result: SolveResult;
  readonly variables: readonly Variable[];
  /** Each of the result's targets, in words. There are none where there was nothing to solve for. */
  readonly verdicts: readonly { readonly met: boolean; readonly wants: string; readonly got: string }[];
  readonly saved?: Saved;
}

function inWords(stages: readonly Stage[], verdict: CaseVerdict): Solved['verdicts'][number] {
  const stage = stages.find(({ scenario }) => scenario.document.name === verdict.scenario) as Stage;
  const metric = metricsOn(stage)[verdict.metric] as Metric;
  return {
    met: verdict.met,
    wants: `${verdict.scenario}: ${describeTarget(verdict, metric)}`,
    got: describeVerdict(verdict, metric),
  };
}

/** A target's `index`, its place in its scenario's `expect`, is part of the released output, and so stays. */
const withoutCaseKey = ({ caseKey: _caseKey, ...verdict }: CaseVerdict): Verdict => verdict;

export async function runSolve(
  snapshot: Snapshot,
  scenarios: readonly string[],
  options: SolveOptions,
): Promise<Solved> {
  const staged = await openStages(snapshot, scenarios);
  const { project, stages, warnings } = staged;
  const variables = variablesNamed(staged, options.vary);
  const cases = stages.map((stage) => caseOf(stage, stage.scenario.document.targets, variables));
  if (cases.every(({ targets }) => targets.length === 0)) {
    const fault = refusal(`There is nothing to solve for: add an “expect” to ${listSome(scenarios)}.`);
    const result = { solved: false, values: {}, targets: [], conflict: [], diagnostics: [...warnings, fault] };
    return { result, variables, verdicts: [] };
  }

  const { solved, values, verdicts, conflict, limit } = solve(withLimitsOf(project, { cases, variables }));
  const changes = variables.flatMap(({ place, value }, index) =>
    values[index] === value ? [] : { ...place, value: values[index] },
  );
  const saved =
    solved && options.write ? await saveLateEdits(snapshot, setValues(snapshot.workspace, changes)) : undefined;
  const unmet = conflict.map((verdict) => inWords(stages, verdict).wants).join('; ');
  const failure = `No values of ${listSome(options.vary)} were found that meet ${conflict.length > 1 ? 'these together' : 'this'}: ${unmet}.${limit ? ` A limit rules some values out. ${limit}` : ''}`;
  return {
    result: {
      solved,
      values: Object.fromEntries(variables.map(({ name, value }, index) => [name, values[index] ?? value])),
      targets: verdicts.map(withoutCaseKey),
      conflict: conflict.map(withoutCaseKey),
      diagnostics: [...warnings, ...(solved ? (saved?.diagnostics ?? []) : [refusal(failure)])],
    },
    variables,
    verdicts: verdicts.map((verdict) => inWords(stages, verdict)),
    saved,
  };
}
