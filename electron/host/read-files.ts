import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { SourceFile } from '#core/document/workspace';
import { LIMITS } from '#core/limits';
import { causeOf, codeOf } from './disk-errors';
import { decode } from './encoding';

/** Few enough to stay under any system's limit on open files. */
const FILES_AT_ONCE = 64;

export const isJsonName = (name: string): boolean => /\.json$/i.test(name);

export const isSearchedFolder = (name: string): boolean => !name.startsWith('.') && name !== 'node_modules';

/** Every `*.json` below a folder. Links are not followed: they could lead out of the project, or in circles. */
export async function readProjectFiles(project: string): Promise<SourceFile[]> {
  const paths = await listJson(project, '').catch((problem: unknown) => {
    throw new Error(
      `The folder ${project} cannot be opened: ${codeOf(problem) === 'ENOTDIR' ? 'it is a file' : causeOf(problem)}.`,
    );
  });
  const files: (SourceFile | null)[] = [];
  for (let start = 0; start < paths.length; start += FILES_AT_ONCE) {
    files.push(
      ...(await Promise.all(paths.slice(start, start + FILES_AT_ONCE).map((path) => readSourceFile(project, path)))),
    );
  }
  return files.filter((file) => file !== null);
}

async function listJson(project: string, folder: string): Promise<string[]> {
  const paths: string[] = [];
  for (const entry of await readdir(join(project, folder), { withFileTypes: true })) {
    const path = folder + entry.name;
    // One locked folder, such as a drive's System Volume Information, must not keep the project from opening.
    if (entry.isDirectory() && isSearchedFolder(entry.name))
      paths.push(...(await listJson(project, `${path}/`).catch(() => [])));
    // macOS leaves a binary ._Name.json beside each file on a foreign disk.
    else if (entry.isFile() && isJsonName(entry.name) && !entry.name.startsWith('._')) paths.push(path);
  }
  return paths.sort();
}

/** Null if there is no such file. One that cannot be read says why. */
export async function readSourceFile(folder: string, path: string): Promise<SourceFile | null> {
  const unreadable = (why: string): SourceFile => ({ path, text: '', encoding: 'utf-8', unreadable: why });
  try {
    const location = join(folder, path);
    if ((await stat(location)).size > LIMITS.documentBytes) {
      return unreadable(`The file is larger than the limit of ${LIMITS.documentBytes / 2 ** 20} MB.`);
    }
    const decoded = decode(await readFile(location));
    return decoded
      ? { path, ...decoded }
      : unreadable('The file’s text encoding is unknown or damaged. Save it as UTF-8.');
  } catch (problem) {
    return ['ENOENT', 'ENOTDIR'].includes(codeOf(problem))
      ? null
      : unreadable(`The file cannot be read: ${causeOf(problem)}.`);
  }
}
