import { metricsOn } from '#core/document/stage/stage';
import { fileUnder, runWithinLimits } from '#core/document/stage/stage-diagnostics';
import { withUnit } from '#core/fields/units';
import type { Metric, Metrics } from '#core/kinds/kind';
import { ArcbenchError } from './error';
import { diagnose } from './failure';
import type { Snapshot } from './open-project';
import { openStages } from './open-stages';
import { roundFigure } from './table';
import type { TriedValues } from './types';

function listMetrics(described: Readonly<Record<string, Metric>>, metrics: Metrics): string[] {
  const width = Object.keys(described).reduce((most, metric) => Math.max(most, metric.length), 0);
  return Object.entries(described).map(([metric, about]) => {
    const value = metrics[metric] ?? null;
    return `${metric.padEnd(width)}  ${value === null ? 'none' : withUnit(roundFigure(about, value), about.unit)}`;
  });
}

export async function runSimulate(snapshot: Snapshot, scenario: string, tried?: TriedValues) {
  const { stage, warnings } = await openStages(snapshot, [scenario], tried);
  const { type } = stage.scenario.document;
  const run = runWithinLimits(stage, () => type.simulate(stage.input));
  if (!run.ok) throw new ArcbenchError([...diagnose(run.error), ...warnings]);
  const { metrics, trace, findings } = run.value;
  return {
    result: { metrics, ...trace, diagnostics: [...warnings, ...diagnose(fileUnder(stage, findings))] },
    describe: () => listMetrics(metricsOn(stage), metrics),
  };
}
