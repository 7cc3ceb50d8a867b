import { readdirSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Skipped } from '#core/protocol/host';
import { causeOf, codeOf } from './disk-errors';

export const isJsonName = (name: string): boolean => /\.json$/i.test(name);
const isSearchedName = (name: string): boolean => !name.startsWith('.') && name !== 'node_modules';

export const isSearchedPath = (path: string): boolean =>
  path
    .split(/[/\\]/)
    .slice(0, -1)
    .every((folder) => folder !== '' && isSearchedName(folder));

export const isUnrealProject = (name: string): boolean => /\.uproject$/i.test(name);

/** The folders that Unreal fills by itself, and the file that they lie beside. */
const GENERATED = [
  { folder: /^(Binaries|DerivedDataCache|Intermediate|Saved)$/i, beside: isUnrealProject },
  { folder: /^(Binaries|Intermediate)$/i, beside: (name: string) => /\.uplugin$/i.test(name) },
];

const isSearched = (name: string, siblings: () => readonly string[]): boolean =>
  isSearchedName(name) && !GENERATED.some(({ folder, beside }) => folder.test(name) && siblings().some(beside));

/** Whether documents are looked for in the folder at this location, given that they are in its parent. */
export const isSearchedFolder = (location: string): boolean =>
  isSearched(basename(location), () => {
    try {
      return readdirSync(dirname(location));
    } catch {
      return [];
    }
  });

/** Whether a file at this path of a project would be found. */
export const isSearchedIn = (project: string, path: string): boolean =>
  isSearchedPath(path) &&
  path
    .split(/[/\\]/)
    .slice(0, -1)
    .every((_, depth, folders) => isSearchedFolder(join(project, ...folders.slice(0, depth + 1))));

export interface Listing {
  /** Every file, in order. */
  readonly paths: readonly string[];
  readonly skipped: readonly Skipped[];
}

export const unopenable = (project: string, problem: unknown): Error =>
  new Error(
    `The folder ${project} cannot be opened: ${codeOf(problem) === 'ENOTDIR' ? 'it is a file' : causeOf(problem)}.`,
  );

/** Links are not followed: they could lead out of the project, or in circles. */
export async function listProject(project: string): Promise<Listing> {
  const paths: string[] = [];
  const skipped: Skipped[] = [];

  async function list(folder: string): Promise<void> {
    const entries = await readdir(join(project, folder), { withFileTypes: true });
    const siblings = (): string[] => entries.map(({ name }) => name);
    for (const entry of entries) {
      const path = folder + entry.name;
      // macOS leaves a binary ._Name.json beside each file on a foreign disk.
      if (entry.name.startsWith('._')) continue;
      if (entry.isFile()) paths.push(path);
      else if (!isSearched(entry.name, siblings)) continue;
      else if (entry.isDirectory()) {
        // One locked folder, such as a drive's System Volume Information, must not keep the project from opening.
        await list(`${path}/`).catch((problem: unknown) => {
          if (codeOf(problem) !== 'ENOENT')
            skipped.push({ path, message: `This folder is not searched: ${causeOf(problem)}.` });
        });
      } else if (entry.isSymbolicLink() && (await mayHoldDocuments(join(project, path))))
        skipped.push({ path, message: 'This link is not followed, so no document behind it is read.' });
    }
  }

  await list('').catch((problem: unknown) => {
    throw unopenable(project, problem);
  });
  return { paths: paths.sort(), skipped };
}

const mayHoldDocuments = async (link: string): Promise<boolean> =>
  isJsonName(link) || ((await stat(link).catch(() => null))?.isDirectory() ?? false);
