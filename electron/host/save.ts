import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isNewer } from '#core/document/read-document';
import type { FileChange, SourceFile } from '#core/document/workspace';
import { confine } from './confine';
import { decode, encode } from './encoding';
import { isJsonName, isSearchedPath, readSourceFile } from './read-files';
import { type FileWrite, inBatches, refuseReadOnly, writeFiles } from './write-files';

/** Windows and macOS take two spellings for one file. */
const folded = (path: string): string => path.normalize().toLowerCase();

/** The one way that documents reach the disk. Everything is checked before anything is written. */
export async function saveChanges(project: string, changes: readonly FileChange[]): Promise<void> {
  const befores = changes.flatMap(({ before }) => before ?? []);
  const afters = changes.flatMap(({ after }) => after ?? []);
  await inBatches([...befores, ...afters], (file) => checkPath(project, file));
  await inBatches(befores, (before) => checkUnchanged(project, before));

  const replaced = new Set(befores.map(({ path }) => folded(path)));
  const byFoldedPath = new Map(afters.map((after) => [folded(after.path), after]));
  const newer = befores.find((before) => byFoldedPath.has(folded(before.path)) && isNewer(before));
  if (newer) throw new Error(`A newer Arcbench wrote ${newer.path}, so it is not overwritten. Update Arcbench.`);

  const writes: FileWrite[] = [];
  for (const { path, text, encoding } of afters) {
    if (!replaced.has(folded(path)) && (await readSourceFile(project, path))) {
      throw new Error(`${path} already exists on disk. Choose another name.`);
    }
    writes.push({ location: join(project, path), bytes: encode(text, encoding) });
  }

  // A change of letter case is done as a rename: writing the new name and deleting the old could delete both.
  const written = new Set(afters.map(({ path }) => path));
  const vacated = befores.filter(({ path }) => !written.has(path));
  const respelled = (before: SourceFile): SourceFile | undefined => byFoldedPath.get(folded(before.path));
  for (const before of vacated) {
    const after = respelled(before);
    if (after) await rename(join(project, before.path), join(project, after.path));
  }
  await writeFiles(writes);
  for (const before of vacated) if (!respelled(before)) await rm(join(project, before.path));
}

async function checkPath(project: string, { path, unreadable }: SourceFile): Promise<void> {
  await confine(project, path);
  if (!isJsonName(path) || !isSearchedPath(path)) throw new Error(`${path} is not a place for a document.`);
  if (unreadable) throw new Error(`${path} could not be read, so it is left alone.`);
}

async function checkUnchanged(project: string, before: SourceFile): Promise<void> {
  const onDisk = await readSourceFile(project, before.path);
  // An earlier save may have escaped characters that the file's encoding lacks.
  const written = decode(encode(before.text, before.encoding))?.text;
  if (!onDisk || onDisk.unreadable || onDisk.text !== written) {
    throw new Error(`${before.path} has changed on disk since it was read, so nothing was saved.`);
  }
  await refuseReadOnly(join(project, before.path));
}
