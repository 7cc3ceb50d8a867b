import { statSync } from 'node:fs';
import { opendir } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '#core/base/result';
import { BUILT_IN } from '#core/document/built-in-kinds';
import type { SourceFile } from '#core/document/workspace';
import type { Catalog } from '#core/kinds/catalog';
import { type Found, findDocuments } from './find-documents';
import { phaseIn } from './journal';
import { isJsonName, listProject, unopenable } from './list-project';
import { SAVE_FOLDER } from './lock';
import { holdsLock, Unwritable, withLock } from './transaction';

export interface ProjectContents extends Found {
  /** Of every file, JSON or not. */
  readonly paths: readonly string[];
  /** What became of an interrupted save, if this read found one. */
  readonly recovered?: string;
}

/** Reads without the lock before one takes it, so that a busy writer cannot keep a reader out for ever. */
const UNLOCKED_TRIES = 2;

export async function checkFolder(project: string): Promise<void> {
  try {
    await (await opendir(project)).close();
  } catch (problem) {
    throw unopenable(project, problem);
  }
}

function statsAt(location: string) {
  try {
    return statSync(location, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** By path. A swap puts another file in place, which changes its stamp even within one tick of the disk's clock. */
const stampsOf = (project: string, paths: readonly string[]): Map<string, string> =>
  new Map(
    paths.filter(isJsonName).map((path) => {
      const stats = statsAt(join(project, path));
      return [path, `${stats?.ino} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`];
    }),
  );

async function readOnce(
  project: string,
  catalog: Catalog,
): Promise<{ contents: ProjectContents; stamps: Map<string, string> }> {
  const listing = await listProject(project);
  const stamps = stampsOf(project, listing.paths);
  return { contents: { ...(await findDocuments(project, listing, catalog)), paths: listing.paths }, stamps };
}

const isHalfSaved = async (project: string): Promise<boolean> => ((await phaseIn(project)) ?? 'idle') !== 'idle';

/** Null if a save may have overlapped. Otherwise the disk held just these files at a moment when none was half way. */
async function readUnlocked(project: string, catalog: Catalog): Promise<ProjectContents | null> {
  const { contents, stamps } = await readOnce(project, catalog);
  if (await isHalfSaved(project)) return null;
  const now = stampsOf(project, (await listProject(project)).paths);
  return now.size === stamps.size && [...now].every(([path, stamp]) => stamps.get(path) === stamp) ? contents : null;
}

/** A project's documents, with all of any save or none of it. It writes only to clear up an interrupted one. */
export async function readProject(project: string, catalog = BUILT_IN): Promise<ProjectContents> {
  await checkFolder(project);
  const isQuiet = async (): Promise<boolean> => !statsAt(join(project, SAVE_FOLDER)) && !(await holdsLock(project));
  for (let tries = 0; tries < UNLOCKED_TRIES && (await isQuiet()); tries++) {
    const contents = await readUnlocked(project, catalog);
    if (contents) return contents;
  }
  try {
    return await withLock(project, async ({ recovered }) => ({
      ...(await readOnce(project, catalog)).contents,
      recovered,
    }));
  } catch (problem) {
    if (!(problem instanceof Unwritable)) throw problem;
    if (await isHalfSaved(project))
      throw new Error(`The project holds half of an interrupted save, which cannot be finished. ${messageOf(problem)}`);
    // The attempt has waited for any writer.
    return (await readUnlocked(project, catalog)) ?? readProject(project, catalog);
  }
}

export const readProjectFiles = async (project: string, catalog?: Catalog): Promise<readonly SourceFile[]> =>
  (await readProject(project, catalog)).files;
