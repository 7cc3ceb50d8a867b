import { createHash } from 'node:crypto';
import { readdir, readFile, realpath, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { FileChange } from '#core/document/workspace';
import { hostRequests, type RecoveryCopy } from '#core/protocol/host';
import { userDataFolder } from './user-folder';
import { writeFiles } from './write-files';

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
  allowExport(project: string, folder: string): Promise<void>;
  allowsExport(project: string, folder: string): Promise<boolean>;
}

/** ms. An open page asks for the revision about once a second, even in a hidden tab. */
const OPEN_FOR = 5000;

const draft = hostRequests.keepDraft.extend({ keptAt: z.number() });
const folders = z.array(z.string());

/** A file that is missing or damaged is no file. */
const readAs = <Value>(schema: z.ZodType<Value>, location: string): Promise<Value | null> =>
  readFile(location, 'utf8')
    .then((text) => schema.parse(JSON.parse(text)))
    .catch(() => null);

const write = (location: string, value: unknown): Promise<void> =>
  writeFiles([{ location, bytes: Buffer.from(JSON.stringify(value)) }]);

export function userState(root = userDataFolder()): UserState {
  async function within(project: string, ...path: string[]): Promise<string> {
    const key = createHash('sha256')
      .update(await realpath(project))
      .digest('hex')
      .slice(0, 16);
    return join(root, 'projects', key, ...path);
  }
  const allowed = async (project: string): Promise<string[]> =>
    (await readAs(folders, await within(project, 'export-folders.json'))) ?? [];

  return {
    async keepDraft(project, page, changes) {
      const location = await within(project, 'drafts', `${page}.json`);
      if (changes.length === 0) await rm(location, { force: true });
      else await write(location, { project, page, keptAt: Date.now(), changes });
    },
    async noteOpen(project, page) {
      const now = new Date();
      await utimes(await within(project, 'drafts', `${page}.json`), now, now).catch(() => undefined);
    },
    async drafts(project) {
      const folder = await within(project, 'drafts');
      const names = (await readdir(folder).catch(() => [])).filter((name) => name.endsWith('.json'));
      const kept = await Promise.all(
        names.map(async (name) => {
          const [copy, stats] = [
            await readAs(draft, join(folder, name)),
            await stat(join(folder, name)).catch(() => null),
          ];
          return copy && stats && { ...copy, isOpen: Math.abs(Date.now() - stats.mtimeMs) < OPEN_FOR };
        }),
      );
      return kept.filter((one) => one !== null).sort((a, b) => a.keptAt - b.keptAt);
    },
    lastPort: async (project) => readAs(z.int(), await within(project, 'port.json')),
    keepPort: async (project, port) => write(await within(project, 'port.json'), port),
    async allowExport(project, folder) {
      await write(await within(project, 'export-folders.json'), [...new Set([...(await allowed(project)), folder])]);
    },
    allowsExport: async (project, folder) => (await allowed(project)).includes(folder),
  };
}
