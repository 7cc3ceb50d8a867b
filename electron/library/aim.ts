import { aimsAt, describeShot } from '#core/analysis/aim';
import { withArticle } from '#core/fields/format';
import type { Vector } from '#core/math/vector';
import { refusal, UsageError } from './failure';
import type { Snapshot } from './open-project';
import { openStages } from './open-stages';

export async function runAim(snapshot: Snapshot, scenario: string, { at }: { readonly at: Vector }) {
  const { stage, warnings } = await openStages(snapshot, [scenario]);
  const { type } = stage.scenario.document;
  if (!type.aim) throw new UsageError(`${withArticle(type.id, 'A')} scenario has no pitch and yaw to find.`);
  const shots = aimsAt(type, stage.input, at);
  const misses = shots.length > 0 ? [] : [refusal('That spot is out of reach.', { document: scenario })];
  return {
    result: { aims: shots.map(({ path: _path, ...shot }) => shot), diagnostics: [...warnings, ...misses] },
    describe: () => shots.map(describeShot),
  };
}
