import { realpath, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { FileChange, SourceFile } from '#core/document/workspace';
import { hostRequests, type KeptSnapshot, type RecoveryCopy } from '#core/protocol/host';
import { hashMeshes, type MeshHashes } from './mesh-hashes';
import { keyOf, listState, readState, writeState } from './state-files';
import { userDataFolder } from './user-folder';

/** What one user keeps about a project. It lives outside the project, where source control never sees it. */
export interface UserState {
  keepDraft(project: string, page: string, changes: readonly FileChange[]): Promise<void>;
  /** The page is still there, so its copy must not be offered to another, whichever host that asks. */
  noteOpen(project: string, page: string): Promise<void>;
  /** Oldest first. */
  drafts(project: string): Promise<RecoveryCopy[]>;
  /** The port on which the project was last served. */
  lastPort(project: string): Promise<number | null>;
  keepPort(project: string, port: number): Promise<void>;
  /** Null files forget it. */
  keepSnapshot(project: string, name: KeptSnapshot['name'], files: readonly SourceFile[] | null): Promise<void>;
  snapshot(project: string, name: KeptSnapshot['name']): Promise<readonly SourceFile[] | null>;
  /** What its meshes held. */
  snapshotMeshes(project: string, name: KeptSnapshot['name']): Promise<MeshHashes>;
  /** Newest first. */
  snapshots(project: string): Promise<KeptSnapshot[]>;
  /** The folder of the Unreal project that it is linked to. */
  game(project: string): Promise<string | null>;
  keepGame(project: string, folder: string | null): Promise<void>;
  allowExport(project: string, folder: string): Promise<void>;
  allowsExport(project: string, folder: string): Promise<boolean>;
}

/** ms. An open page asks for the revision about once a second, even in a hidden tab. */
const OPEN_FOR = 5000;

const draft = hostRequests.keepDraft.extend({ keptAt: z.number() });
const snapshot = hostRequests.keepSnapshot.extend({
  keptAt: z.number(),
  meshes: z.record(z.string(), z.string()).optional(),
});
const folders = z.array(z.string());

export function userState(root = userDataFolder()): UserState {
  async function within(project: string, ...path: string[]): Promise<string> {
    return join(root, 'projects', keyOf(await realpath(project)), ...path);
  }
  const snapshotAt = (project: string, name: KeptSnapshot['name']): Promise<string> =>
    within(project, 'snapshots', `${name === null ? 'export' : keyOf(name)}.json`);
  const allowed = async (project: string): Promise<string[]> =>
    (await readState(folders, await within(project, 'export-folders.json'))) ?? [];

  return {
    async keepDraft(project, page, changes) {
      const location = await within(project, 'drafts', `${page}.json`);
      if (changes.length === 0) await rm(location, { force: true });
      else await writeState(location, { project, page, keptAt: Date.now(), changes });
    },
    async noteOpen(project, page) {
      const now = new Date();
      await utimes(await within(project, 'drafts', `${page}.json`), now, now).catch(() => undefined);
    },
    async drafts(project) {
      const locations = await listState(await within(project, 'drafts'));
      const kept = await Promise.all(
        locations.map(async (location) => {
          const [copy, stats] = [await readState(draft, location), await stat(location).catch(() => null)];
          return copy && stats && { ...copy, isOpen: Math.abs(Date.now() - stats.mtimeMs) < OPEN_FOR };
        }),
      );
      return kept.filter((one) => one !== null).sort((a, b) => a.keptAt - b.keptAt);
    },
    async keepSnapshot(project, name, files) {
      const location = await snapshotAt(project, name);
      await (files
        ? writeState(location, { project, name, keptAt: Date.now(), files, meshes: await hashMeshes(project, files) })
        : rm(location, { force: true }));
    },

    snapshot: async (project, name) => (await readState(snapshot, await snapshotAt(project, name)))?.files ?? null,

    snapshotMeshes: async (project, name) => (await readState(snapshot, await snapshotAt(project, name)))?.meshes ?? {},

    async snapshots(project) {
      const locations = await listState(await within(project, 'snapshots'));
      const listed = snapshot.pick({ name: true, keptAt: true });
      const kept = await Promise.all(locations.map((location) => readState(listed, location)));
      return kept.filter((one) => one !== null).sort((a, b) => b.keptAt - a.keptAt);
    },

    lastPort: async (project) => readState(z.int(), await within(project, 'port.json')),
    keepPort: async (project, port) => writeState(await within(project, 'port.json'), port),
    game: async (project) => readState(z.string(), await within(project, 'game.json')),
    keepGame: async (project, folder) => writeState(await within(project, 'game.json'), folder),

    async allowExport(project, folder) {
      await writeState(await within(project, 'export-folders.json'), [
        ...new Set([...(await allowed(project)), folder]),
      ]);
    },
    allowsExport: async (project, folder) => (await allowed(project)).includes(folder),
  };
}
