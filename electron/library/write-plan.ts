import type { Workspace } from '#core/document/workspace';
import type { Result } from '#core/result';
import type { ExportPlan } from '#core/unreal/export-plan';
import { filesAfterExport } from '#core/unreal/last-export';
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
  const { assets, files, problems, guesses, unlinked, byHand, spared = [] } = plan.value;
  const leftovers = (await writeExport({ ...job, files })).filter((name) => !spared.includes(name));
  // A baseline is a convenience, so an account with no home folder can still export.
  const user = userState();
  const last = plan.value.spared ? await user.snapshot(job.project, null) : null;
  await user.keepSnapshot(job.project, null, filesAfterExport(last, workspace, plan.value)).catch(() => undefined);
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
      ...(unlinked && { unlinked: unlinked.map(({ document }) => document.name) }),
      ...(byHand && { byHand }),
      diagnostics: diagnose(problems),
    },
  };
}
