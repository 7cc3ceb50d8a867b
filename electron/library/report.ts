import { readFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { contentsOf, outlining, stagesToCompare, type Version } from '#core/analysis/report/contents';
import { printReportPage, REPORT_MARK, summaryOf } from '#core/analysis/report/page';
import { alignedWith } from '#core/document/baseline';
import { projectOf } from '#core/document/project';
import { idsAfter, type SourceFile, type Workspace } from '#core/document/workspace';
import { listSome } from '#core/fields/format';
import { findCommit, withCommit } from '../host/git';
import { checkFolder } from '../host/read-project';
import { userState } from '../host/user-state';
import { writeFiles } from '../host/write-files';
import { ArcbenchError } from './error';
import { refusal, UsageError } from './failure';
import { openSnapshot, type Snapshot, withMeshes } from './open-project';
import type { ReportOptions, ReportResult } from './types';

/** What `since` is for the documents as they were last exported. */
const LAST_EXPORT = 'export';

type Baseline = Version & { readonly title: string };

const versionOf = async (snapshot: Snapshot, workspace: Workspace): Promise<Version> => ({
  workspace,
  meshes: (await withMeshes(snapshot, projectOf(workspace))).meshes,
});

/** Another folder, a Git revision, a checkpoint or the last export, in that order. */
async function openBaseline(now: Snapshot, since: string): Promise<Baseline> {
  const aligned = (files: readonly SourceFile[]): Workspace =>
    alignedWith([...now.workspace], files, idsAfter(now.workspace));
  const read = async (title: string, then: Snapshot): Promise<Baseline> => ({
    title,
    ...(await versionOf(then, aligned([...then.workspace.values()]))),
  });

  const folder = await checkFolder(since).then(
    () => openSnapshot(since),
    () => null,
  );
  if (folder && folder.workspace.size > 0) return read(basename(folder.folder), folder);
  const commit = await findCommit(now.folder, since);
  if (commit.ok) {
    const title = `commit ${commit.value.title}`;
    return withCommit(now.folder, commit.value, /\.(json|glb|gltf|bin)$/i, async (copy) =>
      read(title, await openSnapshot(copy)),
    );
  }
  const kept = await userState().snapshots(now.folder);
  const found =
    kept.find(({ name }) => name === since) ?? kept.find(({ name }) => name === null && since === LAST_EXPORT);
  const files = found && (await userState().snapshot(now.folder, found.name));
  if (files) return { title: found.name ?? 'the last export', ...(await versionOf(now, aligned(files))) };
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

export async function runReport(snapshot: Snapshot, { since, out, onProgress }: ReportOptions) {
  if (out !== undefined && !/\.html?$/i.test(out))
    throw new UsageError('A report is a web page, so its name must end in .html.');
  const existing = out === undefined ? null : await readFile(out, 'utf8').catch(() => null);
  if (existing && !existing.replaceAll('\r', '').startsWith(REPORT_MARK))
    throw new ArcbenchError([refusal(`${out} is not an earlier report, so nothing was written. Choose another name.`)]);

  const [before, after] = [await openBaseline(snapshot, since), await versionOf(snapshot, snapshot.workspace)];
  const pairs = stagesToCompare(before, after);
  for (const { after: stage } of pairs) if (stage.ok) await stage.value.scenario.document.type.prepare?.();
  let done = 0;
  const contents = contentsOf(before, after, pairs, ({ input, scenario }) => {
    onProgress?.(done++, 2 * pairs.length);
    return outlining.run(input, null, scenario.document.type);
  });

  const html = printReportPage(contents, basename(snapshot.folder), before.title);
  const file = out === undefined ? null : resolve(out);
  if (file) await writeFiles([{ location: file, bytes: Buffer.from(html) }]);
  const result: ReportResult = { html, file, summary: summaryOf(contents), diagnostics: snapshot.notices };
  return { result };
}
