import { fileUnder } from '#core/document/stage-diagnostics';
import { withUnit } from '#core/fields/units';
import { metricsOf } from '#core/kinds/kind';
import { roundTo } from '#core/math/scalar';
import { onStage } from './open-stages';
import { diagnose, type Report } from './report';

export const simulate = (folder: string, name: string): Promise<Report> =>
  onStage(folder, name, async ({ stage }) => {
    const { type } = stage.scenario.document;
    const { metrics, trace, findings } = type.simulate(stage.input);
    const described = Object.entries(metricsOf(type, stage.input.setup));
    const width = Math.max(...described.map(([metric]) => metric.length));
    const lines = described.map(([metric, { unit }]) => {
      const value = metrics[metric] ?? null;
      return `${metric.padEnd(width)}  ${value === null ? 'none' : withUnit(roundTo(value, 0.01), unit)}`;
    });
    return { lines, data: { metrics, ...trace }, diagnostics: diagnose(fileUnder(stage, findings)) };
  });
