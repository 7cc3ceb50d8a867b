import {
  type Comparison,
  comparisonOf,
  outlining,
  type ProjectVersion,
  withoutChanged,
} from '#core/analysis/report/runs';
import { runTask, taskOf } from '#core/analysis/studies';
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

const compare = async (now: Snapshot, before: ProjectVersion, changedMeshes: readonly string[]) =>
  comparisonOf(before, { workspace: now.workspace, meshes: await meshesOf(now, now.workspace) }, changedMeshes);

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

/** Makes every run, for `contentsOf`. */
export async function runBothSides({ runs }: Comparison, onProgress?: OnProgress): Promise<unknown[]> {
  const outlines: unknown[] = [];
  for (const { stage, isDrawn } of runs) {
    onProgress?.(outlines.length, runs.length);
    outlines.push(await runTask(taskOf(outlining, stage, isDrawn)));
  }
  onProgress?.(runs.length, runs.length);
  return outlines;
}
