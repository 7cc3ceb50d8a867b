import { fieldSweep, stepsOver, TICK_RATES } from '#core/analysis/sweep';
import { locationsOf, type Variable } from '#core/analysis/variables';
import { exactNumber, withArticle } from '#core/fields/format';
import { didYouMean } from '#core/fields/suggest';
import { checkValue } from '#core/fields/values';
import { metricsOf, TICK_RATE_KEY } from '#core/kinds/kind';
import { orUsageError, refusal, UsageError } from './failure';
import type { Snapshot } from './open-project';
import { openStages, variablesNamed } from './open-stages';
import { figureCell, printTable } from './table';
import type { SweepOptions } from './types';

const STEPS = 11;

export async function runSweep(
  snapshot: Snapshot,
  scenario: string,
  options: SweepOptions & { readonly metric?: readonly string[] },
) {
  const staged = await openStages(snapshot, [scenario], options.tried);
  const { stage } = staged;
  const { type, name } = stage.scenario.document;
  const [variable] = variablesNamed(staged, [options.vary ?? `${name}.${TICK_RATE_KEY}`]) as [Variable];
  const values: readonly number[] =
    options.values ?? (options.vary ? stepsOver(variable.field, ...variable.field.slider, STEPS) : TICK_RATES);
  const described = metricsOf(type, stage.input.setup);
  const known = Object.keys(described);
  for (const value of values) orUsageError(checkValue(variable.field, value));
  const unknown = options.metric?.find((metric) => !known.includes(metric));
  if (unknown)
    throw new UsageError(`${withArticle(type.id, 'A')} has no metric “${unknown}”.${didYouMean(unknown, known)}`);

  const locations = locationsOf(stage, variable);
  const diagnostics = [...staged.warnings];
  const runs = values.map((value, row) => {
    const [outcome] = fieldSweep.run(stage.input, { locations, values: [value] }, type);
    options.onProgress?.(row + 1, values.length);
    if (outcome?.ok) return { value, metrics: outcome.value };
    const severity = options.values ? 'error' : 'warning';
    diagnostics.push(
      refusal(`${variable.name} = ${value} was not run. ${outcome?.error}`, { severity, document: name }),
    );
    return { value, metrics: Object.fromEntries(known.map((metric) => [metric, null])) };
  });
  const varies = (metric: string): boolean => new Set(runs.map(({ metrics }) => metrics[metric]?.toFixed(2))).size > 1;
  const shown = options.metric ?? known.filter(varies);
  const rows = runs.map(({ value, metrics }) => [
    exactNumber(value),
    ...shown.map((one) => figureCell(described[one], metrics[one])),
  ]);
  return {
    result: { field: variable.name, runs, diagnostics },
    describe: () =>
      shown.length > 0 ? printTable([[variable.name, ...shown], ...rows]) : [`${variable.name} changes no metric.`],
  };
}
