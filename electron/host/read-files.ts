import { closeSync, fstatSync, openSync, readFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import type { SourceFile } from '#core/document/workspace';
import { LIMITS, TOO_LARGE } from '#core/limits';
import { causeOf, codeOf } from './disk-errors';
import { decode, UNKNOWN_ENCODING } from './encoding';

/** Small files are read several times faster in turn than through the thread pool. Other work gets in between batches. */
const BATCH = 128;

export const isJsonName = (name: string): boolean => /\.json$/i.test(name);
export const isSearchedFolder = (name: string): boolean => !name.startsWith('.') && name !== 'node_modules';

export const isSearchedPath = (path: string): boolean =>
  path
    .split(/[/\\]/)
    .slice(0, -1)
    .every((folder) => folder !== '' && isSearchedFolder(folder));

/** The path of every file below a folder. Links are not followed: they could lead out of the project, or in circles. */
export const listProject = (project: string): Promise<string[]> =>
  list(project, '').catch((problem: unknown) => {
    throw new Error(
      `The folder ${project} cannot be opened: ${codeOf(problem) === 'ENOTDIR' ? 'it is a file' : causeOf(problem)}.`,
    );
  });

async function list(project: string, folder: string): Promise<string[]> {
  const paths: string[][] = [];
  for (const entry of await readdir(join(project, folder), { withFileTypes: true })) {
    const path = folder + entry.name;
    // One locked folder, such as a drive's System Volume Information, must not keep the project from opening.
    if (entry.isDirectory() && isSearchedFolder(entry.name))
      paths.push(await list(project, `${path}/`).catch(() => []));
    // macOS leaves a binary ._Name.json beside each file on a foreign disk.
    else if (entry.isFile() && !entry.name.startsWith('._')) paths.push([path]);
  }
  return paths.flat().sort();
}

/** Every `*.json` below a folder, or among these paths in it. */
export async function readProjectFiles(project: string, among?: readonly string[]): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  for (const [index, path] of (among ?? (await listProject(project))).filter(isJsonName).entries()) {
    if (index % BATCH === BATCH - 1) await breathe();
    const file = readNow(project, path);
    if (file) files.push(file);
  }
  return files;
}

/** Null if there is no such file. One that cannot be read says why. */
export const readSourceFile = async (folder: string, path: string): Promise<SourceFile | null> => readNow(folder, path);

/** Null past the limit, without reading it. */
export function readWithinLimit(location: string): Buffer | null {
  const file = openSync(location, 'r');
  try {
    return fstatSync(file).size > LIMITS.documentBytes ? null : readFileSync(file);
  } finally {
    closeSync(file);
  }
}

function readNow(folder: string, path: string): SourceFile | null {
  const unreadable = (why: string): SourceFile => ({ path, text: '', encoding: 'utf-8', unreadable: why });
  try {
    const bytes = readWithinLimit(join(folder, path));
    if (!bytes) return unreadable(TOO_LARGE);
    const decoded = decode(bytes);
    return decoded ? { path, ...decoded } : unreadable(UNKNOWN_ENCODING);
  } catch (problem) {
    return ['ENOENT', 'ENOTDIR'].includes(codeOf(problem))
      ? null
      : unreadable(`The file cannot be read: ${causeOf(problem)}.`);
  }
}
