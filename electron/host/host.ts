import { basename, resolve } from 'node:path';
import { createDispatcher, type Transport } from '#core/protocol/contract';
import { type HostHandlers, type HostReplies, hostRequests, type ProjectFolder } from '#core/protocol/host';
import { succeed } from '#core/result';
import { confine } from './confine';
import { writeExport } from './export';
import { readProjectFiles } from './read-files';
import { saveChanges } from './save';

/** The file service of one editor. The page can reach the open project, and the folders that its user picked. */
export interface Host {
  readonly dispatch: Transport;
  project(): ProjectFolder | null;
  open(folder: string): void;
  allowExportTo(folder: string): void;
}

export const projectFolder = (folder: string): ProjectFolder => ({ folder, name: basename(folder) || folder });

export function createHost(): Host {
  let project: ProjectFolder | null = null;
  const exportFolders = new Set<string>();

  function requireOpen(folder: string): void {
    if (project?.folder !== folder) throw new Error(`${folder} is not the open project.`);
  }

  const handlers: HostHandlers = {
    read: async () => succeed(project && { ...project, files: await readProjectFiles(project.folder) }),
    async save(request) {
      requireOpen(request.project);
      await saveChanges(request.project, request.changes);
      return succeed(null);
    },
    async export(request) {
      requireOpen(request.project);
      const folder = exportFolders.has(request.folder)
        ? request.folder
        : await confine(request.project, request.folder);
      return succeed({ folder, leftovers: await writeExport(folder, request.files) });
    },
  };
  const dispatch = createDispatcher<typeof hostRequests, HostReplies>(hostRequests, handlers);

  // One request at a time, so that two tabs cannot both pass the check that a file is unchanged.
  let queue: Promise<unknown> = Promise.resolve();
  return {
    dispatch(message) {
      const reply = queue.then(() => dispatch(message));
      queue = reply;
      return reply;
    },
    project: () => project,
    open(folder) {
      project = projectFolder(resolve(folder));
    },
    allowExportTo: (folder) => exportFolders.add(folder),
  };
}
