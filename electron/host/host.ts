import { basename, resolve } from 'node:path';
import { own } from '#core/base/json';
import { createQueue } from '#core/base/queue';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { workspaceOf } from '#core/document/workspace';
import type { Catalog } from '#core/kinds/catalog';
import { createDispatcher } from '#core/protocol/contract';
import { type HostHandlers, type HostReplies, hostRequests, type ProjectFolder } from '#core/protocol/host';
import { readTabs } from './encoding';
import { exportDestination, writeExport } from './export';
import { surveyExport } from './export-folder';
import { createGameService } from './game-service';
import { findCommit, withCommit } from './git';
import { createLinkService, setUpLink } from './link';
import { addMeshFiles, readMeshPiece, stampMeshFiles } from './mesh-files';
import { hashCommittedMeshes, meshesChangedSince } from './mesh-hashes';
import { readProject, readProjectFiles } from './read-project';
import { saveChanges } from './save';
import { writeSchema } from './schema';
import { userState } from './user-state';
import { type Watcher, watchProject } from './watch';

export const projectFolder = (folder: string): ProjectFolder => ({ folder, name: basename(folder) || folder });

interface HostOptions {
  readonly catalog?: Catalog;
  /** The path of the script that reads a game in a thread of its own. */
  readonly gameWorker?: string;
}

/** The file service of one editor. The page can reach the open project, and the folders that its user picked. */
export function createHost(user = userState(), { catalog = BUILT_IN, gameWorker }: HostOptions = {}) {
  let project: ProjectFolder | null = null;
  let watcher: Watcher | null = null;
  /** The pages whose drafts of the open project came through this host. */
  const pages = new Set<string>();
  const link = createLinkService(user);
  const games = createGameService(user, gameWorker);

  /** A handler that acts only on the open project. */
  function onOpen<Request extends { readonly project: string }, Reply>(act: (request: Request) => Promise<Reply>) {
    return (request: Request): Promise<Reply> => {
      if (project?.folder !== request.project) throw new Error(`${request.project} is not the open project.`);
      return act(request);
    };
  }

  /** Stops watching the project, and reading its game. */
  async function close(): Promise<void> {
    const closing = watcher;
    watcher = null;
    games.close();
    await closing?.close();
  }

  const handlers: HostHandlers = {
    async read() {
      const opened = project;
      if (!opened) return null;
      const { paths, ...contents } = await readProject(opened.folder, catalog);
      return { ...opened, ...contents, meshFiles: await stampMeshFiles(opened.folder, paths) };
    },
    save: onOpen(({ project, changes }) => saveChanges(project, changes)),
    export: onOpen(async (request) => {
      const folder = await exportDestination(user, request.project, request.folder);
      return { folder, leftovers: (await writeExport({ ...request, folder, catalog })).leftovers };
    }),
    checkExport: onOpen(async (request) => {
      const folder = await exportDestination(user, request.project, request.folder);
      const { changed, inTheWay } = await surveyExport({ ...request, folder, catalog });
      return { changed, inTheWay };
    }),
    revision: onOpen(async ({ project, page }) => {
      if (page && pages.has(page)) await user.noteOpen(project, page);
      watcher ??= watchProject(project);
      return watcher.revision();
    }),
    readMesh: onOpen(({ project, path, offset }) => readMeshPiece(project, path, offset)),
    addMesh: onOpen(async ({ project, files, replace }) => {
      const decoded = files.map(({ path, base64 }) => ({ path, bytes: Buffer.from(base64, 'base64') }));
      return { inTheWay: await addMeshFiles(project, decoded, replace) };
    }),
    readTabs: ({ base64, name }) => readTabs(Buffer.from(base64, 'base64'), name),
    keepDraft: onOpen(async ({ project, page, changes }) => {
      if (changes.length > 0) pages.add(page);
      else pages.delete(page);
      await user.keepDraft(project, page, changes);
    }),
    drafts: onOpen(({ project }) => user.drafts(project)),
    snapshots: onOpen(({ project }) => user.snapshots(project)),
    readCommit: onOpen(async ({ project }) => {
      const commit = await findCommit(project, 'HEAD');
      if (!commit.ok) throw new Error(commit.error);
      return {
        title: commit.value.title,
        files: await withCommit(project, commit.value, /\.json$/i, (copy) => readProjectFiles(copy, catalog)),
      };
    }),
    readSnapshot: onOpen(async ({ project, name }) => {
      const files = (await user.snapshot(project, name))?.files;
      if (!files)
        throw new Error(name === null ? 'Nothing has been exported yet.' : `There is no checkpoint named “${name}”.`);
      return files;
    }),
    changedMeshes: onOpen(async ({ project, name }) =>
      meshesChangedSince(
        project,
        name === undefined ? await hashCommittedMeshes(project) : ((await user.snapshot(project, name))?.meshes ?? {}),
      ),
    ),
    keepSnapshot: onOpen(({ project, name, files }) => user.keepSnapshot(project, name, files)),
    writeSchema: onOpen(async ({ project }) =>
      writeSchema(project, workspaceOf(await readProjectFiles(project, catalog), catalog).catalog),
    ),
    game: onOpen(({ project }) => link.game(project)),
    findGame: onOpen(({ game }) => games.find(game)),
    chooseGame: onOpen(({ project, game }) => games.choose(project, game)),
    scanGame: onOpen(({ project, job }) => games.scan(project, job)),
    readGame: onOpen(({ project, job, request, watchFor }) => games.read(project, job, request, watchFor)),
    gameProgress: onOpen(async ({ job }) => games.progress(job)),
    cancelGameJob: onOpen(async ({ job }) => games.cancel(job)),
    hasGameChanged: onOpen(({ project, page }) => games.hasChanged(project, page)),
    setUpLink: onOpen(({ project, game, remove }) => setUpLink(user, project, game, remove)),
    link: onOpen(link.post),
    readLink: onOpen(({ project, name }) => link.read(project, name)),
  };
  const dispatch = createDispatcher<typeof hostRequests, HostReplies>(hostRequests, handlers);

  // Within a queue, a page's requests take effect in the order in which it sent them. A save may wait a minute for the
  // lock, so the link's heartbeat and the backup of unsaved work have queues of their own. A reading of the game waits
  // for nothing, and holds nothing up.
  const atOnce: ReturnType<typeof createQueue> = (task) => task();
  const [forFiles, forLink, forRecovery] = [createQueue(), createQueue(), createQueue()];
  const queues = {
    link: forLink,
    readLink: forLink,
    // The link's last post must reach the game that it was for.
    chooseGame: forLink,
    findGame: atOnce,
    scanGame: atOnce,
    readGame: atOnce,
    gameProgress: atOnce,
    cancelGameJob: atOnce,
    hasGameChanged: atOnce,
    revision: forRecovery,
    keepDraft: forRecovery,
    drafts: forRecovery,
  };
  return {
    dispatch: (message: unknown) => (own(queues, String(Object(message).name)) ?? forFiles)(() => dispatch(message)),
    project: () => project,
    open(folder: string) {
      void close();
      pages.clear();
      project = projectFolder(resolve(folder));
    },
    async allowExportTo(folder: string) {
      if (project) await user.allowExport(project.folder, folder);
    },
    /** The user has chosen to lose the unsaved work, so it must not be offered back. */
    discardDrafts: () =>
      forRecovery(async () => {
        for (const page of pages) if (project) await user.keepDraft(project.folder, page, []);
      }),
    close,
  };
}

export type Host = ReturnType<typeof createHost>;
