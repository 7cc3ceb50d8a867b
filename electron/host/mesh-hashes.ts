import { createHash } from 'node:crypto';
import { resolvePath } from '#core/base/paths';
import { meshPathsOf } from '#core/document/meshes';
import { projectOf } from '#core/document/project';
import { type SourceFile, workspaceOf } from '#core/document/workspace';
import { bufferFilesOf } from '#core/mesh/gltf-file';
import { findCommit, withCommit } from './git';
import { readMeshFile } from './mesh-files';
import { readProjectFiles } from './read-project';

// A baseline records what each of its meshes held, so that a report can tell of one that was replaced.

/** By path. A mesh that cannot be read has an empty hash. */
export type MeshHashes = Readonly<Record<string, string>>;

/** The files that a commit must lend for its scenarios to run. */
export const DOCUMENTS_AND_MESHES = /\.(json|glb|gltf|bin)$/i;

async function hashOf(project: string, path: string): Promise<string> {
  const bytes = await readMeshFile(project, path);
  const hash = createHash('sha256').update(bytes);
  for (const written of bufferFilesOf(bytes))
    hash.update(await readMeshFile(project, resolvePath(path, written) ?? ''));
  return hash.digest('hex');
}

async function hashesOf(project: string, paths: readonly string[]): Promise<MeshHashes> {
  const hashes: [string, string][] = [];
  // One at a time, since each may be a gigabyte.
  for (const path of paths) hashes.push([path, await hashOf(project, path).catch(() => '')]);
  return Object.fromEntries(hashes);
}

/** Of the meshes that these documents name. */
export const hashMeshes = (project: string, files: readonly SourceFile[]): Promise<MeshHashes> =>
  hashesOf(project, meshPathsOf(projectOf(workspaceOf(files)).entries.map(({ document }) => document)));

export async function meshesChangedSince(project: string, earlier: MeshHashes): Promise<string[]> {
  const now = await hashesOf(project, Object.keys(earlier));
  return Object.keys(earlier).filter((path) => earlier[path] !== now[path]);
}

/** Those of Git's last commit, if there is one. */
export async function hashCommittedMeshes(project: string): Promise<MeshHashes> {
  const commit = await findCommit(project, 'HEAD');
  if (!commit.ok) return {};
  return withCommit(project, commit.value, DOCUMENTS_AND_MESHES, async (copy) =>
    hashMeshes(copy, await readProjectFiles(copy)),
  );
}
