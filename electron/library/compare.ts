import { pairingOf } from '#core/analysis/pairing';
import type { Comparison } from '#core/analysis/report/contents';
import {
  outlining,
  type Run,
  type RunOutline,
  runsOf,
  scenariosToCompare,
  withoutChanged,
} from '#core/analysis/report/runs';
import type { Result } from '#core/base/result';
import { alignedWith } from '#core/document/merge/baseline';
import { projectOf } from '#core/document/project';
import { idsAfter, type SourceFile, type Workspace } from '#core/document/workspace';
import { hashMeshes, type MeshHashes, meshesChangedSince } from '../host/mesh-hashes';
import { type Snapshot, withMeshes } from './open-project';
import type { OnProgress } from './types';

// Two versions of a project, side by side, for `diff` and `report`.

const aligned = (now: Snapshot, files: readonly SourceFile[]): Workspace =>
  alignedWith([...now.workspace], files, idsAfter(now.workspace), now.workspace.catalog);

const meshesOf = async (snapshot: Snapshot, workspace: Workspace) =>
  (await withMeshes(snapshot, projectOf(workspace))).meshes;

async function compare(
  now: Snapshot,
  before: Comparison['before'],
  changedMeshes: readonly string[],
): Promise<Comparison> {
  const after = { workspace: now.workspace, meshes: await meshesOf(now, now.workspace) };
  const pairing = pairingOf(before.workspace, after.workspace);
  return { before, after, pairing, changedMeshes, pairs: scenariosToCompare(before, after) };
}

export async function compareWithFolder(now: Snapshot, then: Snapshot): Promise<Comparison> {
  const files = [...then.workspace.values()];
  const [workspace, hashes] = [aligned(now, files), await hashMeshes(then.folder, files)];
  const changed = await meshesChangedSince(now.folder, hashes);
  // A mesh that is the same on both sides is loaded once, and so is a run that uses it.
  const same = [...(await meshesOf(now, now.workspace)).keys()].filter((path) => !changed.includes(path));
  const meshes = new Map([...now.meshes].filter(([path]) => same.includes(path)));
  return compare(now, { workspace, meshes: await meshesOf({ ...then, meshes }, workspace) }, changed);
}

/** With documents that were kept without their meshes. */
export async function compareWithKept(
  now: Snapshot,
  files: readonly SourceFile[],
  hashes: MeshHashes,
): Promise<Comparison> {
  const [workspace, changed] = [aligned(now, files), await meshesChangedSince(now.folder, hashes)];
  return compare(now, { workspace, meshes: withoutChanged(await meshesOf(now, workspace), changed) }, changed);
}

/** Makes every run, and gives what looks them up. */
export async function runBothSides(
  { pairs }: Comparison,
  onProgress?: OnProgress,
): Promise<(run: Run) => Result<RunOutline>> {
  const runs = runsOf(pairs);
  const outlines = new Map<Run, Result<RunOutline>>();
  for (const run of runs) {
    const { type } = run.stage.scenario.document;
    await type.prepare?.();
    onProgress?.(outlines.size, runs.length);
    outlines.set(run, outlining.run(run.stage.input, run.isDrawn, type));
  }
  onProgress?.(runs.length, runs.length);
  return (run) => outlines.get(run) as Result<RunOutline>;
}
