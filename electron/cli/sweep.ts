import { fieldSweep, stepsOver, TICK_RATES } from '#core/analysis/sweep';
import { locationsOf, type Variable } from '#core/analysis/variables';
import { checkValue } from '#core/fields/schema';
import { didYouMean } from '#core/fields/suggest';
import type { Metrics } from '#core/kinds/kind';
import { metricsOf } from '#core/kinds/kind';
import { onStage, variablesNamed } from './open-stages';
import { type Report, refusal, UsageError } from './report';
import { printTable } from './table';

export interface SweepOptions {
  readonly vary?: string;
  readonly values?: readonly number[];
  readonly metric?: readonly string[];
}

const STEPS = 11;

export const sweep = (folder: string, scenario: string, options: SweepOptions): Promise<Report> =>
  onStage(folder, scenario, async (opened) => {
    const { stage } = opened;
    const { type, name } = stage.scenario.document;
    const [variable] = variablesNamed(opened, [options.vary ?? `${name}.${type.tickRateKey}`]) as [Variable];
    const values =
      options.values ?? (options.vary ? stepsOver(variable.field, ...variable.field.slider, STEPS) : TICK_RATES);
    const known = Object.keys(metricsOf(type, stage.input.setup));
    for (const checked of values.map((value) => checkValue(variable.field, value)))
      if (!checked.ok) throw new UsageError(checked.error);
    const unknown = options.metric?.find((metric) => !known.includes(metric));
    if (unknown) throw new UsageError(`A ${type.id} has no metric “${unknown}”.${didYouMean(unknown, known)}`);

    const outcomes = fieldSweep.run(stage.input, { locations: locationsOf(stage, variable), values }, type);
    const runs = outcomes.map(
      (outcome): Metrics => (outcome.ok ? outcome.value : Object.fromEntries(known.map((metric) => [metric, null]))),
    );
    const shown =
      options.metric ?? known.filter((metric) => new Set(runs.map((metrics) => metrics[metric]?.toFixed(2))).size > 1);
    return {
      lines:
        shown.length > 0
          ? printTable([
              [variable.name, ...shown],
              ...runs.map((metrics, row) => [values[row] ?? null, ...shown.map((metric) => metrics[metric] ?? null)]),
            ])
          : [`${variable.name} changes no metric.`],
      data: { field: variable.name, runs: runs.map((metrics, row) => ({ value: values[row], metrics })) },
      diagnostics: outcomes.flatMap((outcome, row) =>
        outcome.ok
          ? []
          : refusal(`${variable.name} = ${values[row]} was not run. ${outcome.error}`, {
              severity: options.values ? 'error' : 'warning',
              document: name,
            }),
      ),
    };
  });
