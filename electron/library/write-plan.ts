import type { FileId, Workspace } from '#core/document/workspace';
import { countOf } from '#core/fields/format';
import { describeOmissions, planExport } from '#core/unreal/export/export';
import { filesAfterExport, isWhole } from '#core/unreal/export/last-export';
import { describeLeftovers, narrowedTo } from '#core/unreal/export/plan';
import { writeExport } from '../host/export';
import type { ExportJob } from '../host/export-folder';
import { userState } from '../host/user-state';
import { diagnose } from './failure';
import type { ExportResult } from './types';

/** With `changed`, the result lists only the files that had to be written. */
export async function writePlan(
  workspace: Workspace,

  job: Omit<ExportJob, 'files' | 'catalog'> & { readonly changed?: boolean },
  only?: readonly FileId[],
) {
  const plan = planExport(workspace, job.format, only);
  if (!plan.ok) throw new Error(plan.error);
  const written = await writeExport({ ...job, catalog: workspace.catalog, files: plan.value.files });
  const { assets, files, problems, guesses, unlinked, byHand } = job.changed
    ? narrowedTo(plan.value, written.changed)
    : plan.value;
  const leftovers = written.leftovers.filter((name) => !plan.value.isStillWanted(name));
  // A baseline is a convenience, so an account with no home folder can still export.
  const user = userState();
  const last = isWhole(workspace, plan.value) ? null : await user.snapshot(job.project, null);
  await user
    .keepSnapshot(job.project, null, filesAfterExport(last?.files ?? null, workspace, plan.value))
    .catch(() => undefined);
  const assumed = guesses
    .filter(({ sent, keys }) => sent && keys.length > 0)
    .map(({ entry, keys }) => [entry.document.name, keys] as const);
  const result: ExportResult = {
    folder: job.folder,
    files: files.map(({ name }) => name),
    leftovers,
    assumed: Object.fromEntries(assumed),
    ...(unlinked && { unlinked: unlinked.map(({ document }) => document.name) }),
    ...(byHand && { byHand }),
    diagnostics: diagnose(problems),
  };
  return {
    result,
    summary: `Exported ${countOf(assets.length, 'asset')} to ${job.folder}`,
    /** What was left out, and what was left behind. */
    notes: [describeOmissions(plan.value) ?? [], leftovers.length > 0 ? describeLeftovers(leftovers) : []].flat(),
  };
}
