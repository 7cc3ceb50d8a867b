import { fileUnder } from '#core/document/stage-diagnostics';
import { formatCount } from '#core/fields/format';
import { withUnit } from '#core/fields/units';
import { hasMoreValuesThan } from '#core/json-pieces';
import { LimitError } from '#core/kinds/budget';
import { metricsOf } from '#core/kinds/kind';
import { LIMITS } from '#core/limits';
import { roundTo } from '#core/math/scalar';
import { onStage } from './open-stages';
import { diagnose, type Report } from './report';

export const simulate = (folder: string, name: string, asJson: boolean): Promise<Report> =>
  onStage(folder, name, async ({ stage }) => {
    const { type } = stage.scenario.document;
    const { metrics, trace, findings } = type.simulate(stage.input);
    if (asJson && hasMoreValuesThan(trace, LIMITS.printedValues))
      throw new LimitError(
        `The trace has more than the limit of ${formatCount(LIMITS.printedValues)} values to print. Leave out --json, lower Tick Rate, or use a shorter run with fewer things in it.`,
      );
    const described = Object.entries(metricsOf(type, stage.input.setup));
    const width = described.reduce((most, [metric]) => Math.max(most, metric.length), 0);
    const lines = described.map(([metric, { unit }]) => {
      const value = metrics[metric] ?? null;
      return `${metric.padEnd(width)}  ${value === null ? 'none' : withUnit(roundTo(value, 0.01), unit)}`;
    });
    return { lines, data: { metrics, ...trace }, diagnostics: diagnose(fileUnder(stage, findings)) };
  });
