import { resolve } from 'node:path';
import { meshPathsOf } from '#core/document/meshes';
import type { Project } from '#core/document/project';
import { type Workspace, workspaceOf } from '#core/document/workspace';
import { loadMesh } from '#core/mesh/load-mesh';
import type { Mesh } from '#core/mesh/mesh';
import { messageOf, type Result } from '#core/result';
import { readMeshFile } from '../host/mesh-files';
import { readProjectFiles } from '../host/read-files';
import { UsageError } from './failure';
import type { Diagnostic } from './types';

/** A project's documents at one moment. */
export interface Snapshot {
  readonly folder: string;
  readonly workspace: Workspace;
  /** Warnings about the folder itself. They join every result. */
  readonly notices: readonly Diagnostic[];
  /** By path. Each is read on first use, and once. */
  readonly meshes: Map<string, Promise<Result<Mesh>>>;
}

export async function openSnapshot(folder: string): Promise<Snapshot> {
  try {
    const workspace = workspaceOf(await readProjectFiles(folder));
    return { folder: resolve(folder), workspace, notices: [], meshes: new Map() };
  } catch (problem) {
    throw new UsageError(messageOf(problem));
  }
}

/** Loads the meshes that these documents name. */
export async function withMeshes(snapshot: Snapshot, project: Project, entries = project.entries): Promise<Project> {
  const meshes = new Map<string, Result<Mesh>>();
  for (const path of meshPathsOf(entries.map(({ document }) => document))) {
    const loading = snapshot.meshes.get(path) ?? loadMesh(path, (file) => readMeshFile(snapshot.folder, file));
    snapshot.meshes.set(path, loading);
    meshes.set(path, await loading);
  }
  return { ...project, meshes };
}
