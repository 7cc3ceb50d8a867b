import { realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isAbsent } from './disk-errors';

/** With forward slashes, as a project's own paths are. It is empty for the folder itself. */
export const routeTo = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, '/');

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** Where a path leads once links are followed, even if its end does not exist yet. */
export async function realLocation(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (problem) {
    if (!isAbsent(problem) || dirname(path) === path) throw problem;
    return join(await realLocation(dirname(path)), basename(path));
  }
}

/** The real location of a path in a project. It throws if that lies outside. */
export async function confine(project: string, path: string): Promise<string> {
  const location = await realLocation(resolve(project, path));
  if (!isInside(await realpath(project), location)) throw new Error(`${path} is outside the project.`);
  return location;
}
