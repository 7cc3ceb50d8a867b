import { setImmediate as breathe } from 'node:timers/promises';
import { parseJson } from '#core/base/parse-json';
import { folderOf } from '#core/base/paths';
import { CLASS_KEY } from '#core/document/document';
import { documentJson, holdsDocument, readDocument } from '#core/document/read/read-document';
import { SETTINGS_PATH } from '#core/document/settings';
import { nameOf, type SourceFile } from '#core/document/workspace';
import type { Catalog } from '#core/kinds/catalog';
import { isJsonName, isUnrealProject, type Listing } from './list-project';
import { readSourceFile, unreadableFile } from './read-files';
import { describeMissingKind, isNamedForKind, type Owner, ownerOf, startsAsUsual } from './recognise';

/** Small files are read several times faster in turn than through the thread pool. Other work gets in between batches. */
const BATCH = 128;

export interface Found {
  /** The documents, damaged ones included, and the settings. */
  readonly files: readonly SourceFile[];
  /** The paths of all other JSON. Its text is not kept. */
  readonly otherJson: readonly string[];
}

/** The names that scenarios use, or assets as their class, and no document has. */
function missingNames(files: readonly SourceFile[], catalog: Catalog): Set<string> {
  const names = new Set<string>();
  for (const document of files
    .filter(({ text }) => text.includes('scenario'))
    .map((file) => readDocument(file, catalog)))
    if (document?.role === 'scenario') for (const { name } of document.slots) if (name !== null) names.add(name);
  for (const file of files) {
    const name = file.text.includes(`"${CLASS_KEY}"`) ? documentJson(file)?.[CLASS_KEY] : undefined;
    if (typeof name === 'string') names.add(name.normalize());
  }
  for (const { path } of files) names.delete(nameOf(path));
  return names;
}

/** Folders that a drive or an Unreal project has, and files of other types. Nobody keeps documents there by choice. */
const NOT_FOR_DOCUMENTS =
  /(^|\/)(System Volume Information|\$RECYCLE\.BIN|lost\+found|Config|Content|Source|Plugins(\/[^/]+)?)$|\.(?!json$)[a-z]\w*$/i;

const NOT_A_DOCUMENT = 'This symbolic link leads to a file that is empty, cut off, or not Arcbench’s.';

const asDocument = (file: SourceFile, catalog: Catalog): SourceFile =>
  holdsDocument(file) ? file : unreadableFile(file.path, describeMissingKind(file, catalog));

/**
 * Reads a project's JSON, one file at a time, and keeps what is Arcbench's. Whatever may be a document and cannot be
 * read is kept as a broken one, so that nothing passes a check, or leaves an export, by being overlooked.
 */
export async function findDocuments(
  project: string,
  { paths, links, linked, unreachable }: Listing,
  catalog: Catalog,
): Promise<Found> {
  const files: SourceFile[] = [];
  const others: { path: string; owner: Owner }[] = [];
  const settings: SourceFile[] = [];
  // A link may lead to any of the user's files, whose text must not reach a page or a log.
  const withheld = (file: SourceFile): SourceFile =>
    linked.has(file.path) && !file.unreadable && !parseJson(file.text).ok
      ? unreadableFile(file.path, NOT_A_DOCUMENT)
      : file;

  for (const [index, path] of paths.filter(isJsonName).entries()) {
    if (index % BATCH === BATCH - 1) await breathe();
    const file = readSourceFile(project, path);
    if (!file) continue;
    if (path === SETTINGS_PATH) settings.push(withheld(file));
    else {
      const owner = ownerOf(project, file, catalog);
      // Most documents are not parsed until they are needed.
      if (owner === 'document') files.push(startsAsUsual(file, catalog) ? file : asDocument(file, catalog));
      else others.push({ path, owner });
    }
  }

  // Where a file's text does not tell whose it is, its name and its place do.
  const wanted = others.length + unreachable.length > 0 ? missingNames(files, catalog) : new Set();
  const documentFolders = new Set(files.map(({ path }) => folderOf(path)));
  const isGame = paths.some(isUnrealProject);
  const isAmongDocuments = (path: string): boolean =>
    documentFolders.has(folderOf(path)) || isNamedForKind(folderOf(path), catalog);
  // A game's folders are full of other programs' files, and a linked folder may well be one of those.
  const isSuspect = (path: string): boolean =>
    isAmongDocuments(path) || !(isGame || links.some((link) => path.startsWith(`${link.path}/`)));

  const otherJson: string[] = [];
  for (const { path, owner } of others) {
    const isWanted = wanted.has(nameOf(path));
    const file = (isWanted || (owner !== 'foreign' && isSuspect(path))) && readSourceFile(project, path);
    if (file && (owner !== 'foreign' || holdsDocument(file))) files.push(asDocument(withheld(file), catalog));
    else otherJson.push(path);
  }
  const homes = new Set(
    [...documentFolders]
      .filter((folder) => isNamedForKind(folder, catalog))
      .map((folder) => folderOf(folder.slice(0, -1))),
  );
  for (const { path, why } of unreachable) {
    const isNamed = wanted.has(nameOf(path)) || isNamedForKind(path, catalog) || path === SETTINGS_PATH;
    const isNear = isSuspect(path) || homes.has(folderOf(path));
    if (isNamed || (isNear && !NOT_FOR_DOCUMENTS.test(path))) files.push(unreadableFile(path, why));
  }
  const marked = [...files, ...settings].map((file) =>
    linked.has(file.path) ? { ...file, isLinked: true as const } : file,
  );
  return { files: marked.sort((a, b) => (a.path < b.path ? -1 : 1)), otherJson };
}
