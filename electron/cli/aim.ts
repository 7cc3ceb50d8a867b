import { aimsAt, describeShot } from '#core/analysis/aim';
import type { Vector } from '#core/math/vector';
import { onStage } from './open-stages';
import { type Report, refusal, UsageError } from './report';

export const aim = (folder: string, scenario: string, spot: Vector): Promise<Report> =>
  onStage(folder, scenario, async ({ stage }) => {
    const { type } = stage.scenario.document;
    if (!type.aim) throw new UsageError(`A ${type.id} scenario has no pitch and yaw to find.`);
    const shots = aimsAt(type, stage.input, spot);
    return {
      lines: shots.map(describeShot),
      data: { aims: shots.map(({ path: _path, ...shot }) => shot) },
      diagnostics: shots.length > 0 ? [] : [refusal('That spot is out of reach.', { document: scenario })],
    };
  });
