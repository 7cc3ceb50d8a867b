import { basename } from 'node:path';
import { contentsOf } from '#core/analysis/report/contents';
import { printReportPage, REPORT_MARK } from '#core/analysis/report/page';
import type { Comparison } from '#core/analysis/report/runs';
import { summaryOf } from '#core/analysis/report/summary';
import { listSome } from '#core/fields/format';
import { findCommit, withCommit } from '../host/git';
import { DOCUMENTS_AND_MESHES } from '../host/mesh-hashes';
import { type Output, writeOutput } from '../host/output-file';
import { checkFolder } from '../host/read-project';
import { userState } from '../host/user-state';
import { compareWithFolder, compareWithKept, runBothSides } from './compare';
import { ArcbenchError } from './error';
import { refusal, UsageError } from './failure';
import { openSnapshot, type Snapshot } from './open-project';
import type { ReportOptions, ReportResult } from './types';

const REPORT: Output = { name: 'report', isEarlier: (text) => text.startsWith(REPORT_MARK) };

/** What `since` is for the documents as they were last exported. */
const LAST_EXPORT = 'export';

/** With another folder, a Git revision, a checkpoint or the last export, in that order. `title` names which. */
async function compareSince(now: Snapshot, since: string): Promise<Comparison & { readonly title: string }> {
  const read = async (title: string, then: Snapshot) => ({ title, ...(await compareWithFolder(now, then)) });

  const folder = await checkFolder(since).then(
    () => openSnapshot(since, now.workspace.catalog),
    () => null,
  );
  if (folder && folder.workspace.size > 0) return read(basename(folder.folder), folder);
  const commit = await findCommit(now.folder, since);
  if (commit.ok) {
    const title = `commit ${commit.value.title}`;
    return withCommit(now.folder, commit.value, DOCUMENTS_AND_MESHES, async (copy) =>
      read(title, await openSnapshot(copy, now.workspace.catalog)),
    );
  }
  const kept = await userState().snapshots(now.folder);
  const found =
    kept.find(({ name }) => name === since) ?? kept.find(({ name }) => name === null && since === LAST_EXPORT);
  const { files, meshes = {} } = (found && (await userState().snapshot(now.folder, found.name))) ?? {};
  if (files) return { title: found?.name ?? 'the last export', ...(await compareWithKept(now, files, meshes)) };
  if (folder) return read(basename(folder.folder), folder);

  const others = kept.map(({ name }) => `“${name ?? LAST_EXPORT}”`);
  const offer =
    others.length > 0
      ? `, or one of these kept baselines: ${listSome(others)}`
      : ', or a checkpoint made in the editor';
  throw new ArcbenchError([
    refusal(`There is no baseline “${since}”. ${commit.error} You can also compare with another folder${offer}.`),
  ]);
}

export async function runReport(snapshot: Snapshot, { since, out, onProgress }: ReportOptions): Promise<ReportResult> {
  if (out !== undefined && !/\.html?$/i.test(out))
    throw new UsageError('A report is a web page, so its name must end in .html.');
  const comparison = await compareSince(snapshot, since);
  const contents = contentsOf(comparison, await runBothSides(comparison, onProgress));
  const html = printReportPage(contents, basename(snapshot.folder), comparison.title);
  const file = out === undefined ? null : await writeOutput(out, html, REPORT);
  return { html, file, summary: summaryOf(contents), diagnostics: snapshot.notices };
}
