import { CLASS_ASSET_KIND, kindOf } from '#core/document/document';
import { projectOf } from '#core/document/project';
import { UsageError } from './failure';
import { openSnapshot, type Snapshot } from './open-project';
import type { Project } from './types';

// A caller's `Project` is only a handle, so that nothing of core's own types becomes public.

const snapshots = new WeakMap<Project, Snapshot>();

export function snapshotOf(project: Project): Snapshot {
  const snapshot = snapshots.get(project);
  if (!snapshot) throw new UsageError('The first argument must be a project. Get one with await openProject(folder).');
  return snapshot;
}

export async function openHandle(folder: string): Promise<Project> {
  const snapshot = await openSnapshot(folder);
  const project: Project = {
    folder: snapshot.folder,
    get documents() {
      return projectOf(snapshotOf(project).workspace).entries.map(({ document }) => ({
        name: document.name,
        ...(document.role === 'asset' && document.kind.class
          ? { kind: CLASS_ASSET_KIND, class: document.kind.id }
          : { kind: kindOf(document) }),
        file: document.file.path,
      }));
    },
  };
  snapshots.set(project, snapshot);
  return project;
}

export async function reopen(project: Project): Promise<void> {
  snapshots.set(project, await openSnapshot(snapshotOf(project).folder));
}
