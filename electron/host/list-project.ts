import { readdirSync } from 'node:fs';
import { readdir, readlink, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isInside, routeTo } from './confine';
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

/** A folder that cannot be opened, or a link that leads nowhere. */
export interface Unreachable {
  readonly path: string;
  /** A whole sentence, which does not repeat the path. */
  readonly why: string;
}

interface SymbolicLink {
  readonly path: string;
  readonly location: string;
}

export interface Listing {
  /** Every file, in order. Outside the project, only JSON counts. */
  readonly paths: readonly string[];
  /** By path, where each file that is behind a link really is. */
  readonly linked: ReadonlyMap<string, string>;
  /** Those that were followed, each with the real location that it leads to. */
  readonly links: readonly SymbolicLink[];
  readonly unreachable: readonly Unreachable[];
}

export const unopenable = (project: string, problem: unknown): Error =>
  new Error(
    `The folder ${project} cannot be opened: ${codeOf(problem) === 'ENOTDIR' ? 'it is a file' : causeOf(problem)}.`,
  );

/**
 * Links are followed last, so a file that can be reached in two ways is listed once, by the way with the fewest links.
 * A link to a folder that it lies in, or that the project lies in, only leads in a circle.
 */
export async function listProject(project: string): Promise<Listing> {
  const paths: string[] = [];
  const linked = new Map<string, string>();
  const links: SymbolicLink[] = [];
  const unreachable: Unreachable[] = [];
  const toFollow: SymbolicLink[] = [];
  const listedFolders = new Set<string>();
  const listedFiles = new Set<string>();
  const refuse = (problem: unknown): never => {
    throw unopenable(project, problem);
  };
  const root = await realpath(project).catch(refuse);

  function addFile(path: string, location: string, isLinked: boolean): void {
    if (isJsonName(path)) {
      // A document takes its name from its path, so a link of another name is another document.
      const key = `${location}\0${basename(path)}`;
      if (listedFiles.has(key)) return;
      listedFiles.add(key);
      if (isLinked) linked.set(path, location);
    } else if (isLinked && !isInside(root, location)) return;
    paths.push(path);
  }

  async function list(folder: string, real: string, isLinked: boolean): Promise<void> {
    if (listedFolders.has(real)) return;
    listedFolders.add(real);
    const entries = await readdir(real, { withFileTypes: true });
    const siblings = (): string[] => entries.map(({ name }) => name);
    for (const entry of entries) {
      const [path, location] = [folder + entry.name, join(real, entry.name)];
      // macOS leaves a binary ._Name.json beside each file on a foreign disk.
      if (entry.name.startsWith('._')) continue;
      if (entry.isFile()) addFile(path, location, isLinked);
      else if (!isSearched(entry.name, siblings)) continue;
      else if (entry.isDirectory()) await listFolder(path, location, isLinked);
      else if (entry.isSymbolicLink()) toFollow.push({ path, location });
    }
  }

  // One locked folder, such as a drive's System Volume Information, must not keep the project from opening.
  const listFolder = (path: string, real: string, isLinked: boolean): Promise<void> =>
    list(`${path}/`, real, isLinked).catch((problem: unknown) => {
      if (codeOf(problem) !== 'ENOENT')
        unreachable.push({ path, why: `This folder may hold documents, but cannot be opened: ${causeOf(problem)}.` });
    });

  /** A level names a mesh by its path, so the editor must know each path that a mesh has. */
  function addOtherWay(link: string, real: string): void {
    const folder = `${routeTo(root, real)}/`;
    for (const path of paths.filter((one) => one.startsWith(folder) && !isJsonName(one)))
      paths.push(`${link}/${path.slice(folder.length)}`);
  }

  async function follow(path: string, location: string): Promise<void> {
    const real = await realpath(location);
    const stats = await stat(real);
    // Windows lists some plain files as links, such as those that OneDrive keeps.
    const isLinked = real !== join(root, path);
    if (stats.isFile()) addFile(path, real, isLinked);
    else if (!stats.isDirectory() || isInside(real, dirname(location)) || isInside(real, root)) return;
    else if (listedFolders.has(real) && isInside(root, real)) addOtherWay(path, real);
    else await listFolder(path, real, isLinked);
    if (isLinked && (stats.isDirectory() || isJsonName(path))) links.push({ path, location: real });
  }

  await list('', root, false).catch(refuse);
  // The list grows while it is gone through.
  for (const { path, location } of toFollow)
    await follow(path, location).catch(async (problem: unknown) => {
      const written = await readlink(location).catch(() => null);
      if (written !== null)
        unreachable.push({
          path,
          why: `This symbolic link leads to ${written}, which cannot be opened: ${causeOf(problem)}. Mend the link, or delete it.`,
        });
    });
  return { paths: paths.sort(), linked, links, unreachable };
}
