import { z } from 'zod';
import { rememberedPart } from '../state/reopening/part';
import {
  fieldChoicesFor,
  fieldRef,
  fieldRefsOf,
  fileIdFor,
  fileRef,
  fileRefOf,
  metricFor,
  metricRef,
  metricRefOf,
} from '../state/reopening/references';
import type { SweepChoice } from './study-choices';
import { useSweepChoices, useUnknowns } from './study-choices';

const sweep = z.object({
  type: z.string(),
  field: fieldRef.optional(),
  metric: z.object({ scenario: fileRef, name: metricRef }).optional(),
  range: z.tuple([z.number(), z.number()]).readonly().optional(),
});
type StoredSweep = z.output<typeof sweep>;

function storeSweep([type, { field, metric, range }]: [string, SweepChoice]): StoredSweep {
  const scenario = metric && fileRefOf(metric.scenarioId);
  const name = metric && metricRefOf(metric.scenarioId, metric.name);
  return {
    type,
    field: field && fieldRefsOf([field])[0],
    metric: scenario && name ? { scenario, name } : undefined,
    range,
  };
}

function restoreSweep({ field, metric, range }: StoredSweep): SweepChoice {
  const scenarioId = fileIdFor(metric?.scenario);
  const name = metric && scenarioId !== undefined && metricFor(scenarioId, metric.name);
  return { field: field && fieldChoicesFor([field])[0], metric: name ? { scenarioId, name } : undefined, range };
}

export const reopenStudyChoices = rememberedPart({
  name: 'studies',
  schema: z.object({
    sweeps: z.array(sweep),
    unknowns: z.array(z.object({ type: z.string(), fields: z.array(fieldRef) })),
  }),
  stores: [useSweepChoices, useUnknowns],
  store: () => ({
    sweeps: Object.entries(useSweepChoices.getState()).map(storeSweep),
    unknowns: Object.entries(useUnknowns.getState()).map(([type, choices]) => ({ type, fields: fieldRefsOf(choices) })),
  }),
  restore(stored) {
    for (const choice of stored?.sweeps ?? []) useSweepChoices.setState({ [choice.type]: restoreSweep(choice) });
    for (const { type, fields } of stored?.unknowns ?? []) useUnknowns.setState({ [type]: fieldChoicesFor(fields) });
  },
});
