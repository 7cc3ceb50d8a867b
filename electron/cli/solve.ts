import { type CaseVerdict, caseOf, solve, withLimitsOf } from '#core/analysis/solve';
import { describeTarget, describeVerdict } from '#core/analysis/targets';
import { setValues } from '#core/document/edit-fields';
import { projectOf } from '#core/document/project';
import type { Stage } from '#core/document/stage';
import { listSome } from '#core/fields/format';
import { type Metric, metricsOf } from '#core/kinds/kind';
import { onStage, variablesNamed } from './open-stages';
import { type Report, refusal } from './report';
import { saveWorkspace } from './save-workspace';

export interface SolveOptions {
  readonly vary: readonly string[];
  readonly write?: boolean;
}

function metricOf(stages: readonly Stage[], { scenario, metric }: CaseVerdict): Metric {
  const { type, values } = (stages.find((stage) => stage.scenario.document.name === scenario) as Stage).scenario
    .document;
  return metricsOf(type, values)[metric] as Metric;
}

export const solveTargets = (folder: string, scenarios: readonly string[], options: SolveOptions): Promise<Report> =>
  onStage(folder, scenarios, async (opened) => {
    const { workspace, stages } = opened;
    const variables = variablesNamed(opened, options.vary);
    const cases = stages.map((stage) => caseOf(stage, stage.scenario.document.targets, variables));
    if (cases.every(({ targets }) => targets.length === 0)) {
      return {
        data: { solved: false, values: {} },
        diagnostics: [refusal(`There is nothing to solve for: add an “expect” to ${listSome(scenarios)}.`)],
      };
    }

    const { solved, values, verdicts, conflict, limit } = solve(
      withLimitsOf(projectOf(workspace), { cases, variables }),
    );
    const wants = (verdict: CaseVerdict): string =>
      `${verdict.scenario}: ${describeTarget(verdict, metricOf(stages, verdict))}`;
    const changes = variables.flatMap(({ place, value }, index) =>
      values[index] === value ? [] : { ...place, value: values[index] },
    );
    const saved =
      solved && options.write ? await saveWorkspace(folder, workspace, setValues(workspace, changes)) : null;
    const failure = `No values of ${listSome(options.vary)} were found that meet ${conflict.length > 1 ? 'these together' : 'this'}: ${conflict.map(wants).join('; ')}.${limit ? ` A limit rules some values out. ${limit}` : ''}`;
    return {
      lines: [
        ...(solved ? [] : ['The nearest that was found:']),
        ...variables.map(({ name, value }, index) => `${name}: ${value} to ${values[index]}`),
        ...verdicts.map(
          (verdict) =>
            `${verdict.met ? 'pass' : 'FAIL'}  ${wants(verdict)} (${describeVerdict(verdict, metricOf(stages, verdict))})`,
        ),
        ...(saved?.lines ?? []),
      ],
      data: {
        solved,
        values: Object.fromEntries(variables.map(({ name }, index) => [name, values[index]])),
        targets: verdicts,
        conflict,
      },
      diagnostics: solved ? (saved?.diagnostics ?? []) : [refusal(failure)],
    };
  });
