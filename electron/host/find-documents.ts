import { setImmediate as breathe } from 'node:timers/promises';
import { readDocument } from '#core/document/read-document';
import { SETTINGS_PATH } from '#core/document/settings';
import { nameOf, type SourceFile } from '#core/document/workspace';
import { folderOf } from '#core/paths';
import type { Skipped } from '#core/protocol/host';
import { isJsonName, isUnrealProject } from './list-project';
import { readSourceFile } from './read-files';
import { isNamedForKind, lacksOnlyKind, type Owner, ownerOf } from './recognise';

/** Small files are read several times faster in turn than through the thread pool. Other work gets in between batches. */
const BATCH = 128;

export interface Found {
  /** The documents, damaged ones included, and the settings. */
  readonly files: readonly SourceFile[];
  /** The paths of all other JSON. Its text is not kept. */
  readonly otherJson: readonly string[];
  readonly skipped: readonly Skipped[];
}

/** The names that scenarios use and no document has. */
function missingNames(files: readonly SourceFile[]): Set<string> {
  const names = new Set<string>();
  for (const document of files.filter(({ text }) => text.includes('scenario')).map(readDocument))
    if (document?.role === 'scenario') for (const { name } of document.slots) if (name !== null) names.add(name);
  for (const { path } of files) names.delete(nameOf(path));
  return names;
}

/** Reads the JSON among a project's paths, one file at a time, and keeps what is Arcbench's. */
export async function findDocuments(project: string, paths: readonly string[]): Promise<Found> {
  const files: SourceFile[] = [];
  const others: { path: string; owner: Owner }[] = [];
  for (const [index, path] of paths.filter(isJsonName).entries()) {
    if (index % BATCH === BATCH - 1) await breathe();
    const file = readSourceFile(project, path);
    if (!file) continue;
    const owner = path === SETTINGS_PATH ? 'document' : ownerOf(project, file);
    if (owner === 'document') files.push(file);
    else others.push({ path, owner });
  }

  // Where a file's text does not tell whose it is, its name and its place do.
  const wanted = others.length > 0 ? missingNames(files) : new Set();
  const documentFolders = new Set(files.filter(({ path }) => path !== SETTINGS_PATH).map(({ path }) => folderOf(path)));
  const gameFolders = new Set(paths.filter(isUnrealProject).map(folderOf));
  const otherJson: string[] = [];
  const skipped: Skipped[] = [];
  for (const { path, owner } of others) {
    const amongDocuments = documentFolders.has(folderOf(path)) || isNamedForKind(folderOf(path));
    const isSuspect = owner !== 'foreign' && (amongDocuments || gameFolders.size === 0);
    // Other tools leave empty files too, above all beside the .uproject.
    const isDamaged = isSuspect && (owner === 'unclear' || (amongDocuments && !gameFolders.has(folderOf(path))));
    const file = (isDamaged || wanted.has(nameOf(path))) && readSourceFile(project, path);
    if (file && readDocument(file)) files.push(file);
    else {
      otherJson.push(path);
      if (isSuspect) skipped.push({ path, message: 'The file is empty, so it is not read as a document.' });
      else if (file && lacksOnlyKind(file))
        skipped.push({
          path,
          message: 'A scenario names this file, but it has no “kind”, so it is not read as a document.',
        });
    }
  }
  return { files: files.sort((a, b) => (a.path < b.path ? -1 : 1)), otherJson, skipped };
}
