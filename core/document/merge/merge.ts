import { isList, isObject, type Json, type JsonPath, own, sameData, valueAt } from '../../base/json';
import { parseJson } from '../../base/parse-json';
import { folderOf } from '../../base/paths';
import type { Catalog } from '../../kinds/catalog';
import { PROPERTIES_KEY } from '../classes/property';
import { PREVIEW_KEY } from '../classes/read-preview';
import { CLASS_ASSET_KIND, type Document, fieldIn, kindOf } from '../document';
import { orderInText, removeFromText, setInText } from '../edit/text';
import { documentJson, readDocument } from '../read/read-document';
import type { SourceFile } from '../workspace';

/** A field that two people changed to different values. Undefined is not set. */
export interface Clash {
  readonly path: JsonPath;
  readonly mine: Json | undefined;
  readonly theirs: Json | undefined;
}

export interface Merge {
  /** Their text with my edits made in it, at the clashes too. */
  readonly file: SourceFile;
  readonly clashes: readonly Clash[];
}

type Version = Json | undefined;

/** Items are known only by their place. That holds while a list keeps its length, or only grows at its end. */
const keepsPlaces = (base: readonly Json[], other: readonly Json[]): boolean =>
  other.length === base.length || sameData(other.slice(0, base.length), base);

/** My changes since `base` that `theirs` lacks. */
function editsOf(
  base: Version,
  mine: Version,
  theirs: Version,
  path: JsonPath,
  isWhole: (path: JsonPath) => boolean,
): (Clash & { clashes: boolean })[] {
  if (sameData(mine, base) || sameData(mine, theirs)) return [];
  const objects = [base, mine, theirs].map((version) => version ?? {});
  if (!isWhole(path) && mine !== undefined && (theirs !== undefined || base === undefined) && objects.every(isObject)) {
    const keys = new Set(objects.flatMap(Object.keys));
    return [...keys].flatMap((key) => {
      const [was, ours, now] = objects.map((object) => own(object, key));
      return editsOf(was, ours, now, [...path, key], isWhole);
    });
  }
  const was = base ?? [];
  if (
    !isWhole(path) &&
    isList(was) &&
    isList(mine) &&
    isList(theirs) &&
    keepsPlaces(was, mine) &&
    keepsPlaces(was, theirs)
  ) {
    const added = mine
      .slice(was.length)
      .filter((item) => !theirs.slice(was.length).some((other) => sameData(item, other)));
    return [
      ...was.flatMap((item, index) => editsOf(item, mine[index], theirs[index], [...path, index], isWhole)),
      ...added.map((item, index) => ({
        path: [...path, theirs.length + index],
        mine: item,
        theirs: undefined,
        clashes: false,
      })),
    ];
  }
  return [{ path, mine, theirs, clashes: !sameData(base, theirs) }];
}

function jsonIn(text: string): Version {
  const parsed = parseJson(text);
  return parsed.ok ? parsed.value.value : undefined;
}

/** The paths of the keys that `written` has and `wanted` lacks, at any depth. */
function surplusKeys(written: Version, wanted: Version, path: JsonPath): JsonPath[] {
  if (wanted === undefined) return [path];
  if (typeof written !== 'object' || written === null) return [];
  const keys = isList(written) ? [...written.keys()] : Object.keys(written);
  return keys.flatMap((key) => surplusKeys(valueAt(written, [key]), valueAt(wanted, [key]), [...path, key]));
}

/** Sets a value whole, or with undefined removes it. */
export function withValue(file: SourceFile, path: JsonPath, value: Version, spelling = file): SourceFile {
  if (value === undefined) return { ...file, text: removeFromText(file.text, path) };
  const text = setInText(file.text, path, value, spelling.text);
  // `setInText` keeps each key that the value does not name.
  const surplus = typeof value === 'object' ? surplusKeys(valueAt(jsonIn(text), path), value, path) : [];
  return { ...file, text: surplus.reduce<string>(removeFromText, text) };
}

/** One side may have moved a file while the other renamed it. Where both did the same thing, mine stands. */
function mergePaths(...paths: [base: string, mine: string, theirs: string]): string {
  const pick = ([base, mine, theirs]: readonly string[]): string => (mine === base ? theirs : mine) ?? '';
  return pick(paths.map(folderOf)) + pick(paths.map((path) => path.slice(folderOf(path).length)));
}

/** Whether the parts of a value mean something only together, as a vector's axes do. */
function isWholeIn(document: Document | null | undefined, path: JsonPath): boolean {
  // With no class to tell a struct from a vector, each property is taken whole.
  if (document === undefined || document?.role === 'broken') return path.length > 1;
  if (document?.role !== 'class') return ((document && fieldIn(document, path))?.type ?? 'list') !== 'list';
  return path[0] === PREVIEW_KEY ? path.length === 2 : ['default', 'slider'].includes(String(path.at(-1)));
}

/** The order of a class's properties is that of the game's columns. Mine stands wherever theirs has not changed. */
function inMyOrder(text: string, versions: readonly Version[], path: JsonPath): string {
  const [base = [], mine = [], theirs = []] = versions.map((version) => {
    const object = valueAt(version, path);
    return isObject(object) ? Object.keys(object) : [];
  });
  const inner = mine.reduce((edited, key) => inMyOrder(edited, versions, [...path, key]), text);
  const shared = (keys: readonly string[], others: readonly string[]): string[] =>
    keys.filter((key) => others.includes(key));
  if (path.at(-1) !== PROPERTIES_KEY || sameData(mine, base) || !sameData(shared(theirs, base), shared(base, theirs)))
    return inner;
  const merged = Object.keys(valueAt(jsonIn(inner), path) ?? {});
  return orderInText(inner, path, [...new Set([...shared(mine, merged), ...merged])]);
}

/** Merges field by field. It is null where the three are not one readable kind of thing. */
export function mergeFiles(base: SourceFile, mine: SourceFile, theirs: SourceFile, catalog: Catalog): Merge | null {
  const files = [base, mine, theirs];
  const documents = files.map((file) => readDocument(file, catalog));
  // One side may have renamed an asset's class, or be the only one to have it.
  const sorts = documents.map((document) => {
    if (document && documentJson(document.file)?.kind === CLASS_ASSET_KIND) return CLASS_ASSET_KIND;
    return document?.role === 'scenario' ? document.type.id : document && kindOf(document);
  });
  if (sorts.includes('broken') || new Set(sorts).size > 1) return null;

  const [was, ours, now] = files.map(({ text }) => jsonIn(text));
  if (!isObject(was) || !isObject(ours) || !isObject(now)) return null;
  const document = documents.find((one) => one?.role !== 'broken');

  const edits = editsOf(was, ours, now, [], (path) => isWholeIn(document, path));
  const file = edits.reduce<SourceFile>((merged, edit) => withValue(merged, edit.path, edit.mine, mine), {
    ...theirs,
    path: mergePaths(base.path, mine.path, theirs.path),
  });
  return {
    file: document?.role === 'class' ? { ...file, text: inMyOrder(file.text, [was, ours, now], []) } : file,
    clashes: edits.filter(({ clashes }) => clashes).map(({ clashes: _clashes, ...clash }) => clash),
  };
}
