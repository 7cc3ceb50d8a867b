import { meshPathsOf } from '#core/document/meshes';
import type { Project } from '#core/document/project';
import { type Workspace, workspaceOf } from '#core/document/workspace';
import { loadMesh } from '#core/mesh/load-mesh';
import type { Mesh } from '#core/mesh/mesh';
import { messageOf, type Result } from '#core/result';
import { readMeshFile } from '../host/mesh-files';
import { readProjectFiles } from '../host/read-files';
import { UsageError } from './report';

export async function openWorkspace(folder: string): Promise<Workspace> {
  try {
    return workspaceOf(await readProjectFiles(folder));
  } catch (problem) {
    throw new UsageError(messageOf(problem));
  }
}

/** Loads the meshes that these documents name. */
export async function withMeshes(folder: string, project: Project, entries = project.entries): Promise<Project> {
  const meshes = new Map<string, Result<Mesh>>();
  for (const path of meshPathsOf(entries.map(({ document }) => document))) {
    meshes.set(path, await loadMesh(path, (file) => readMeshFile(folder, file)));
  }
  return { ...project, meshes };
}
