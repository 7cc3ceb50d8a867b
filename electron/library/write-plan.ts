import type { Result } from '#core/base/result';
import type { Workspace } from '#core/document/workspace';
import { describeOmissions } from '#core/unreal/export/export';
import { filesAfterExport, isWhole } from '#core/unreal/export/last-export';
import { narrowedTo, type ProjectExport } from '#core/unreal/export/plan';
import { writeExport } from '../host/export';
import type { ExportJob } from '../host/export-folder';
import { userState } from '../host/user-state';
import { diagnose } from './failure';
import type { ExportResult } from './types';

export interface Exported {
  readonly result: ExportResult;
  /** How many were exported. */
  readonly assets: number;
  /** What was left out, in a sentence. */
  readonly omissions?: string;
}

/** `workspace` is what the plan was made from. With `changed`, the result lists only the files that had to be written. */
export async function writePlan(
  workspace: Workspace,
  plan: Result<ProjectExport>,
  job: Omit<ExportJob, 'files' | 'catalog'> & { readonly changed?: boolean },
): Promise<Exported> {
  if (!plan.ok) throw new Error(plan.error);
  const written = await writeExport({ ...job, catalog: workspace.catalog, files: plan.value.files });
  const { assets, files, problems, guesses, unlinked, byHand } = job.changed
    ? narrowedTo(plan.value, written.changed)
    : plan.value;
  const leftovers = written.leftovers.filter((name) => !plan.value.isStillWanted(name));
  // A baseline is a convenience, so an account with no home folder can still export.
  const user = userState();
  const last = isWhole(workspace, plan.value) ? null : await user.snapshot(job.project, null);
  await user.keepSnapshot(job.project, null, filesAfterExport(last, workspace, plan.value)).catch(() => undefined);
  const assumed = guesses
    .filter(({ sent, keys }) => sent && keys.length > 0)
    .map(({ entry, keys }) => [entry.document.name, keys] as const);
  return {
    assets: assets.length,
    omissions: describeOmissions(plan.value),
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
