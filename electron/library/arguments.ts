import { z } from 'zod';
import { formatPath, type JsonPath } from '#core/base/json';
import { EXPORT_FORMATS } from '#core/document/settings';
import { UsageError } from './failure';
import { SCATTER_RANGES } from './scatter';

// A caller in plain JavaScript has no compiler to catch a misspelt option or a count that is text.

const within = ([min, max]: readonly [number, number]) => z.number().min(min).max(max);
const names = z.array(z.string()).min(1);
const tried = z.record(z.string(), z.unknown());
const onProgress = z.custom((value) => typeof value === 'function', 'Expected a function');

const ARGUMENTS = {
  folder: z.string().min(1),
  scenario: z.string(),
  scenarios: names,
  tried,
  'check options': z.strictObject({ game: z.string().min(1), onProgress }).partial(),
  'pull options': z
    .strictObject({
      only: names,
      previewAs: z.string(),
      map: z.record(z.string(), z.string()),
      keep: z.array(z.string()),
      take: z.array(z.string()),
      dryRun: z.boolean(),
    })
    .partial(),
  'scan options': z.strictObject({ only: names, onProgress }).partial(),
  'scatter options': z
    .strictObject({
      count: within(SCATTER_RANGES.count).int(),
      aimError: within(SCATTER_RANGES.aimError),
      seed: within(SCATTER_RANGES.seed).int(),
      workers: within(SCATTER_RANGES.workers).int(),
      tried,
      onProgress,
    })
    .partial(),
  'sweep options': z
    .strictObject({ vary: z.string(), values: z.array(z.number()).min(1), tried, onProgress })
    .partial(),
  'roster options': z
    .strictObject({ assets: names, enemies: names, ranges: z.array(z.number()).min(1), tried, onProgress })
    .partial(),
  'report options': z.strictObject({
    since: z.string().min(1),
    out: z.string().min(1).optional(),
    onProgress: onProgress.optional(),
  }),
  'solve options': z.strictObject({
    vary: names,
    ignore: z.array(z.string()).optional(),
    write: z.boolean().optional(),
  }),
  file: z.string().min(1),
  'import options': z
    .strictObject({
      class: z.string(),
      previewAs: z.string(),
      map: z.record(z.string(), z.string()),
      unit: z.record(z.string(), z.string()),
      table: z.string(),
      sheet: z.string(),
      encoding: z.string(),
      decimal: z.enum(['point', 'comma']),
      dryRun: z.boolean(),
    })
    .partial()
    .required({ class: true }),
  'export options': z
    .strictObject({
      as: z.enum(EXPORT_FORMATS),
      out: z.string().min(1),
      force: z.boolean(),
      only: names,
      changed: z.boolean(),
    })
    .partial(),
};

export function checkArguments(given: Partial<Record<keyof typeof ARGUMENTS, unknown>>): void {
  for (const [name, value] of Object.entries(given)) {
    const [issue] = ARGUMENTS[name as keyof typeof ARGUMENTS].safeParse(value).error?.issues ?? [];
    if (!issue) continue;
    const where =
      issue.path.length > 0 ? `“${formatPath(issue.path as JsonPath)}” in the ${name}` : `The ${name} argument`;
    throw new UsageError(`${where} cannot be used. ${issue.message}.`);
  }
}
