import { realpath } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { isList, type Json } from '#core/base/json';
import { LIMITS, TOO_LARGE } from '#core/base/limits';
import { parseJson } from '#core/base/parse-json';
import { foldedPath } from '#core/base/paths';
import { holdsDocument, isNewer } from '#core/document/read/read-document';
import { SETTINGS_PATH } from '#core/document/settings';
import type { FileChange, SourceFile } from '#core/document/workspace';
import { formatCount } from '#core/fields/format';
import { confine, isInside } from './confine';
import { cannotWrite, codeOf } from './disk-errors';
import { encode } from './encoding';
import { hashOf } from './hashes';
import { isJsonName, isSearchedIn, listProject } from './list-project';
import { withLock } from './transaction';
import { inBatches } from './write-files';

const bytesOf = ({ text, encoding }: SourceFile): Buffer => encode(text, encoding);
const byPath = (files: readonly SourceFile[]) => new Map(files.map((file) => [file.path, file]));

/** The one way that documents reach the disk: all of the changes or none. */
export async function saveChanges(project: string, changes: readonly FileChange[]): Promise<void> {
  if (changes.length === 0) return;
  const befores = changes.flatMap(({ before }) => before ?? []);
  const afters = changes.flatMap(({ after }) => after ?? []);
  const [was, will] = [byPath(befores), byPath(afters)];
  await refuseLinked(project, befores);
  await checkPlaces(project, [...befores, ...afters]);
  refuseSharedPaths(befores, afters);
  for (const { before, after } of changes) if (after) refusePastLimit(before, after);
  const overwritten = new Set(afters.map(({ path }) => foldedPath(path)));
  const newer = befores.find((before) => overwritten.has(foldedPath(before.path)) && isNewer(before));
  if (newer) throw new Error(`A newer Arcbench wrote ${newer.path}, so it is not overwritten. Update Arcbench.`);
  if (afters.some((after) => foldedPath(after.path) === SETTINGS_PATH && isNewDocument(after, was.get(after.path))))
    throw new Error(`${SETTINGS_PATH} is for the project’s settings. Give the document another name.`);

  await withLock(project, async ({ commit }) => {
    const created = afters.filter(({ path }) => !was.has(path));
    await refuseOccupied(project, created, (path) => was.has(path) && !will.has(path));
    await commit(
      [...new Set([...was.keys(), ...will.keys()])].map((path) => {
        const [before, after] = [was.get(path), will.get(path)];
        return { path, before: before ? hashOf(bytesOf(before)) : null, bytes: after ? bytesOf(after) : null };
      }),
    );
  });
}

/** Why a file could not be read again, if that is so. */
function limitPassedBy(file: SourceFile): string | undefined {
  if (bytesOf(file).length > LIMITS.documentBytes) return TOO_LARGE;
  const parsed = parseJson(file.text);
  if (!parsed.ok) return parsed.error;
  return hasLongList(parsed.value.value)
    ? `A list in it has more than the limit of ${formatCount(LIMITS.items)} items.`
    : undefined;
}

const hasLongList = (value: Json): boolean =>
  typeof value === 'object' &&
  value !== null &&
  ((isList(value) && value.length > LIMITS.items) || Object.values(value).some(hasLongList));

/** A file that was past a limit already may still be renamed, or mended in steps. */
function refusePastLimit(before: SourceFile | null, after: SourceFile): void {
  const why = limitPassedBy(after);
  if (why && why !== (before && limitPassedBy(before)))
    throw new Error(`${after.path} could not be opened again, so nothing was saved. ${why}`);
}

const isNewDocument = (after: SourceFile, before: SourceFile | undefined): boolean =>
  holdsDocument(after) && !(before && holdsDocument(before));

/** The file may be another project's, whose lock is not held, and a rename would replace the link itself. */
async function refuseLinked(project: string, files: readonly SourceFile[]): Promise<void> {
  const root = await realpath(project);
  await inBatches(files, async ({ path, unreadable }) => {
    const location = join(root, path);
    const real = unreadable || !isInside(root, location) ? location : await realpath(location).catch(() => location);
    if (foldedPath(real) !== foldedPath(location))
      throw new Error(
        `${path} is behind a symbolic link, which Arcbench does not save through. Edit it where it is, at ${real}, or replace the link with a copy.`,
      );
  });
}

async function checkPlaces(project: string, files: readonly SourceFile[]): Promise<void> {
  const root = await realpath(project);
  for (const [folder, { path }] of new Map(files.map((file) => [posix.dirname(file.path), file]))) {
    const location = await confine(project, folder).catch((problem: unknown) => {
      throw new Error(codeOf(problem) ? cannotWrite(path, problem) : `${path} is outside the project.`);
    });
    // Through a link, one file would have two paths.
    const isDirect = foldedPath(location) === foldedPath(join(root, folder));
    if (!isDirect || !isSearchedIn(project, path)) throw new Error(`${path} is not a place for a document.`);
  }
  for (const { path, unreadable } of files) {
    const hasBackslash = process.platform === 'win32' && path.includes('\\');
    if (!isJsonName(path) || hasBackslash) throw new Error(`${path} is not a place for a document.`);
    if (unreadable) throw new Error(`${path} could not be read, so it is left alone.`);
  }
}

/** Two spellings pass only where both are files already, which shows that this disk tells them apart. */
function refuseSharedPaths(befores: readonly SourceFile[], afters: readonly SourceFile[]): void {
  const existing = new Set<string>();
  for (const { path } of befores) {
    if (existing.has(path)) throw new Error(`Two changes start from ${path}, so nothing was saved.`);
    existing.add(path);
  }
  const taken = new Map<string, string[]>();
  for (const { path } of afters) {
    const rivals = taken.get(foldedPath(path)) ?? [];
    const rival = rivals.find((other) => other === path || !existing.has(other) || !existing.has(path));
    if (rival) throw new Error(`Two documents would be saved as ${path}, so nothing was saved. Rename one.`);
    taken.set(foldedPath(path), [...rivals, path]);
  }
}

/** In any letter case, since a colleague's disk may take the two for one file. */
async function refuseOccupied(
  project: string,
  created: readonly SourceFile[],
  isVacated: (path: string) => boolean,
): Promise<void> {
  if (created.length === 0) return;
  const wanted = new Set(created.map(({ path }) => foldedPath(path)));
  const occupied = (await listProject(project)).paths.find((path) => wanted.has(foldedPath(path)) && !isVacated(path));
  if (occupied) throw new Error(`${occupied} already exists on disk. Choose another name.`);
}
