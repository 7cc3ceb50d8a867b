import type { Result } from '#core/result';
import type { ExportPlan } from '#core/unreal/export-plan';
import { writeExport } from '../host/export';
import type { ExportJob } from '../host/export-folder';
import { diagnose } from './failure';
import type { ExportResult } from './types';

export interface Exported {
  readonly result: ExportResult;
  /** How many were exported. */
  readonly assets: number;
}

export async function writePlan(plan: Result<ExportPlan>, job: Omit<ExportJob, 'files'>): Promise<Exported> {
  if (!plan.ok) throw new Error(plan.error);
  const { assets, files, problems, guesses } = plan.value;
  const leftovers = await writeExport({ ...job, files });
  const assumed = guesses
    .filter(({ sent, keys }) => sent && keys.length > 0)
    .map(({ entry, keys }) => [entry.document.name, keys] as const);
  return {
    assets: assets.length,
    result: {
      folder: job.folder,
      files: files.map(({ name }) => name),
      leftovers,
      assumed: Object.fromEntries(assumed),
      diagnostics: diagnose(problems),
    },
  };
}
