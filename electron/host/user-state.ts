import { realpath, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { FileChange, SourceFile } from '#core/document/workspace';
import { hostRequests, type KeptSnapshot } from '#core/protocol/host';
import { hashMeshes } from './mesh-hashes';
import { keyOf, listState, readState, writeState } from './state-files';
import { userDataFolder } from './user-folder';

/** ms. An open page asks for the revision about once a second, even in a hidden tab. */
const OPEN_FOR = 5000;

const draft = hostRequests.keepDraft.extend({ keptAt: z.number() });
const snapshot = hostRequests.keepSnapshot.extend({
  keptAt: z.number(),
  meshes: z.record(z.string(), z.string()).default({}),
});
const folders = z.array(z.string());

/** What one user keeps about a project. It lives outside the project, where source control never sees it. */
export function userState(root = userDataFolder()) {
  async function within(project: string, ...path: string[]): Promise<string> {
    return join(root, 'projects', keyOf(await realpath(project)), ...path);
  }
  const snapshotAt = (project: string, name: KeptSnapshot['name']): Promise<string> =>
    within(project, 'snapshots', `${name === null ? 'export' : keyOf(name)}.json`);

  const allowed = async (project: string): Promise<string[]> =>
    (await readState(folders, await within(project, 'export-folders.json'))) ?? [];

  return {
    folder: root,
    async keepDraft(project: string, page: string, changes: readonly FileChange[]) {
      const location = await within(project, 'drafts', `${page}.json`);
      if (changes.length === 0) await rm(location, { force: true });
      else await writeState(location, { project, page, keptAt: Date.now(), changes });
    },
    /** The page is still there, so its copy must not be offered to another, whichever host that asks. */
    async noteOpen(project: string, page: string) {
      const now = new Date();
      await utimes(await within(project, 'drafts', `${page}.json`), now, now).catch(() => undefined);
    },
    /** Oldest first. */
    async drafts(project: string) {
      const locations = await listState(await within(project, 'drafts'));
      const kept = await Promise.all(
        locations.map(async (location) => {
          const [copy, stats] = [await readState(draft, location), await stat(location).catch(() => null)];
          return copy && stats && { ...copy, isOpen: Math.abs(Date.now() - stats.mtimeMs) < OPEN_FOR };
        }),
      );
      return kept.filter((one) => one !== null).sort((a, b) => a.keptAt - b.keptAt);
    },
    /** Null files forget it. */
    async keepSnapshot(project: string, name: KeptSnapshot['name'], files: readonly SourceFile[] | null) {
      const location = await snapshotAt(project, name);
      await (files
        ? writeState(location, { project, name, keptAt: Date.now(), files, meshes: await hashMeshes(project, files) })
        : rm(location, { force: true }));
    },

    /** Its documents, and what its meshes held. */
    snapshot: async (project: string, name: KeptSnapshot['name']) =>
      readState(snapshot, await snapshotAt(project, name)),

    /** Newest first. */
    async snapshots(project: string) {
      const locations = await listState(await within(project, 'snapshots'));
      const listed = snapshot.pick({ name: true, keptAt: true });
      const kept = await Promise.all(locations.map((location) => readState(listed, location)));
      return kept.filter((one) => one !== null).sort((a, b) => b.keptAt - a.keptAt);
    },

    /** The port on which the project was last served. */
    lastPort: async (project: string) => readState(z.int(), await within(project, 'port.json')),
    keepPort: async (project: string, port: number) => writeState(await within(project, 'port.json'), port),
    /** The folder of the Unreal project that it pulls from and is linked to. */
    game: async (project: string) => readState(z.string(), await within(project, 'game.json')),
    keepGame: async (project: string, folder: string) => writeState(await within(project, 'game.json'), folder),

    async allowExport(project: string, folder: string) {
      await writeState(await within(project, 'export-folders.json'), [
        ...new Set([...(await allowed(project)), folder]),
      ]);
    },
    allowsExport: async (project: string, folder: string) => (await allowed(project)).includes(folder),
  };
}

export type UserState = ReturnType<typeof userState>;
