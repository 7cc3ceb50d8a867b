import { fileUnder, runWithinLimits } from '#core/document/stage/stage-diagnostics';
import { metricsOf } from '#core/kinds/kind';
import { ArcbenchError } from './error';
import { diagnose } from './failure';
import type { Snapshot } from './open-project';
import { openStages } from './open-stages';
import type { TriedValues } from './types';

export async function runSimulate(snapshot: Snapshot, scenario: string, tried?: TriedValues) {
  const { stage, warnings } = await openStages(snapshot, [scenario], tried);
  const { type } = stage.scenario.document;
  const run = runWithinLimits(stage, () => type.simulate(stage.input));
  if (!run.ok) throw new ArcbenchError([...diagnose(run.diagnostics), ...warnings]);
  const { metrics, trace, findings } = run.value;
  return {
    result: { metrics, ...trace, diagnostics: [...warnings, ...diagnose(fileUnder(stage, findings))] },
    described: metricsOf(type, stage.input.setup),
  };
}

export type Simulated = Awaited<ReturnType<typeof runSimulate>>;
