import { resolve } from 'node:path';
import { messageOf, type Result } from '#core/base/result';
import { meshPathsOf } from '#core/document/meshes';
import type { Project } from '#core/document/project';
import { type Settings, settingsOf } from '#core/document/settings';
import { type Workspace, workspaceOf } from '#core/document/workspace';
import type { Catalog } from '#core/kinds/catalog';
import { loadMesh } from '#core/mesh/load-mesh';
import type { Mesh } from '#core/mesh/mesh';
import { readMeshFile } from '../host/mesh-files';
import { checkFolder, readProject } from '../host/read-project';
import { caution, UsageError } from './failure';
import type { Diagnostic } from './types';

/** A project's documents at one moment. */
export interface Snapshot {
  readonly folder: string;
  readonly workspace: Workspace;
  /** The paths of the JSON files that are not Arcbench's. */
  readonly otherJson: readonly string[];
  /** Warnings about the folder itself. They join every result. */
  readonly notices: readonly Diagnostic[];
  /** By path. Each is read on first use, and once. */
  readonly meshes: Map<string, Promise<Result<Mesh>>>;
}

/** A project folder that cannot be opened is wrong usage. */
export const requireFolder = (folder: string): Promise<void> =>
  checkFolder(folder).catch((problem: unknown) => {
    throw new UsageError(messageOf(problem));
  });

/** It throws if the settings file cannot be read. */
export function requireSettings(workspace: Workspace): Settings {
  const settings = settingsOf(workspace);
  if (!settings.ok) throw new Error(settings.error);
  return settings.value;
}

export async function openSnapshot(folder: string, catalog?: Catalog): Promise<Snapshot> {
  await requireFolder(folder);
  const { files, otherJson, recovered } = await readProject(folder, catalog);
  const notices = recovered ? [caution(recovered, { file: '' })] : [];
  return { folder: resolve(folder), workspace: workspaceOf(files, catalog), otherJson, notices, meshes: new Map() };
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
