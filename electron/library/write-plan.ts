import type { Workspace } from '#core/document/workspace';
import type { Result } from '#core/result';
import type { ExportPlan } from '#core/unreal/export-plan';
import { writeExport } from '../host/export';
import type { ExportJob } from '../host/export-folder';
import { userState } from '../host/user-state';
import { diagnose } from './failure';
import type { ExportResult } from './types';

export interface Exported {
  readonly result: ExportResult;
  /** How many were exported. */
  readonly assets: number;
}

/** `workspace` is what the plan was made from. */
export async function writePlan(
  workspace: Workspace,
  plan: Result<ExportPlan>,
  job: Omit<ExportJob, 'files'>,
): Promise<Exported> {
  if (!plan.ok) throw new Error(plan.error);
  const { assets, files, problems, guesses } = plan.value;
  const leftovers = await writeExport({ ...job, files });
  // A baseline is a convenience, so an account with no home folder can still export.
  await userState()
    .keepSnapshot(job.project, null, [...workspace.values()])
    .catch(() => undefined);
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
