import { expose } from 'comlink';
import { type SetupSweep, sweepSetup } from '#core/analysis/sweep';
import { SCENARIO_TYPES } from '#core/kinds/catalog';
import type { Metrics } from '#core/kinds/kind';

function sweep(typeId: string, job: SetupSweep): Metrics[] {
  const type = SCENARIO_TYPES.find(({ id }) => id === typeId);
  if (!type) throw new Error(`There is no scenario type “${typeId}”.`);
  return sweepSetup(type, job);
}

export type SweepService = typeof sweep;

expose(sweep);
