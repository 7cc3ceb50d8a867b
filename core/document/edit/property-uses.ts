import {
  isList,
  isObject,
  type Json,
  type JsonPath,
  orderedObject,
  own,
  startsWithPath,
  valueAt,
} from '../../base/json';
import { namesInFormula } from '../../fields/arithmetic';
import { bracketed, keyAtPath, pathOfKey } from '../../fields/members';
import type { AssetKind } from '../../kinds/kind';
import { declarationPath, ITEM, PROPERTIES_KEY, type PropertyPath } from '../classes/property';
import { PULLED_KEY } from '../classes/pulled';
import { PREVIEW_KEY } from '../classes/read-preview';
import { IMPORTED_KEY, ROW_KEY, rowOf, TABLES_KEY, tablesOf } from '../classes/tables';
import { type AssetDocument, type ClassDocument, FITTED_KEY } from '../document';
import { type AssetEntry, assetsOfKind, type Entry, projectOf } from '../project';
import { type FileId, type Workspace, withFiles } from '../workspace';
import { withText } from './classes';
import { rekeyInItems, removeEmptied, removeFromText, renameKeyInText, replaceInText } from './text';

// Where a property is used, apart from its declaration: in values, defaults, mappings, fits and the records of tables.

export const assetsOf = (workspace: Workspace, { name }: ClassDocument): AssetEntry[] =>
  assetsOfKind(projectOf(workspace), name);

/** A value in a file, and the way from it to a property's values. */
interface Holding {
  readonly id: FileId;
  readonly owner: string;
  readonly at: JsonPath;
  readonly value: Json;
  readonly rest: PropertyPath;
  /** It is only the record of what the last import read. */
  readonly isRecord?: boolean;
}

/** Where a property's values are: in each asset and its record of an import, and in the defaults of the structs, lists and maps around it. */
export function holdingsOf(workspace: Workspace, id: FileId, document: ClassDocument, path: PropertyPath): Holding[] {
  const defaults = path.slice(1).map((_, depth) => {
    const at = [...declarationPath(path.slice(0, depth + 1)), 'default'];
    return { id, owner: 'a default', at, value: valueAt(document.json, at), rest: path.slice(depth + 1) };
  });
  const assets = assetsOf(workspace, document).flatMap(({ id, document: { name, json, root } }) =>
    [root, [IMPORTED_KEY]].map((at) => ({
      id,
      owner: name,
      at,
      value: valueAt(json, at),
      rest: path,
      isRecord: at !== root,
    })),
  );
  return [...defaults, ...assets].filter(
    (one): one is typeof one & Holding => valuesAt(one.value, one.rest).length > 0,
  );
}

export function valuesAt(value: Json | undefined, [step, ...rest]: PropertyPath): Json[] {
  if (value === undefined || step === undefined) return value === undefined ? [] : [value];
  if (typeof step === 'string') return valuesAt(valueAt(value, [step]), rest);
  return isList(value) || isObject(value) ? Object.values(value).flatMap((item) => valuesAt(item, rest)) : [];
}

/** The same value, with each that a path leads to changed. */
export function changedAt(value: Json, [step, ...rest]: PropertyPath, change: (value: Json) => Json): Json {
  if (step === undefined) return change(value);
  if (isList(value)) return typeof step === 'number' ? value.map((item) => changedAt(item, rest, change)) : value;
  if (!isObject(value)) return value;
  const isOnPath = (key: string): boolean => typeof step === 'number' || key === step;
  return orderedObject(
    Object.entries(value).map(([key, part]) => [key, isOnPath(key) ? changedAt(part, rest, change) : part]),
  );
}

export function editEach(
  workspace: Workspace,
  holdings: readonly Holding[],
  edit: (text: string, holding: Holding) => string,
): Workspace {
  const texts = new Map<FileId, string>();
  for (const holding of holdings)
    texts.set(holding.id, edit(texts.get(holding.id) ?? workspace.get(holding.id)?.text ?? '', holding));
  return withFiles(
    workspace,
    [...texts].map(([id, text]) => {
      const file = workspace.get(id);
      return [id, file && { ...file, text }];
    }),
  );
}

/** Gives a property's key another name wherever values are held, or with undefined removes it. */
export function rekeyed(text: string, { at, rest }: Holding, name: string | undefined): string {
  // A struct goes with its last member, unless it is an item.
  if (name === undefined && !rest.includes(ITEM)) return removeEmptied(text, [...at, ...rest], rest.length - 1);
  return rekeyInItems(text, [...at, ...rest], name);
}

/** The keys of the fields that a property is, or has as members. */
export const keysUnder = ({ fields }: AssetKind, path: PropertyPath): string[] =>
  Object.keys(fields).filter((key) => startsWithPath(pathOfKey(fields, key), path));

/** Each mapping with the properties that it reads named anew. `moved` gives where a field of `before` is in `after`. */
export function withMappingsMoved(
  text: string,
  before: AssetKind,
  after: AssetKind,
  moved: (key: string) => readonly string[],
): string {
  const keyFor = (key: string): string => keyAtPath(after.fields, moved(key)) ?? key;
  return Object.entries(before.class?.preview?.mapping.sources ?? {}).reduce((edited, [key, source]) => {
    if (source.reads.every((read) => keyFor(read) === read)) return edited;
    if ('from' in source) return replaceInText(edited, [PREVIEW_KEY, key, 'from'], keyFor(source.from));
    if (!('formula' in source)) return edited;
    const names = namesInFormula(source.formula, 'unit' in source.field ? source.field.unit : '');
    const formula = (names.ok ? names.value : []).reduceRight((written, { name, at }) => {
      const read = own(source.names, name) ?? name;
      const renamed = keyFor(read) === read ? name : moved(read).map(bracketed).join('.');
      return written.slice(0, at) + renamed + written.slice(at + name.length);
    }, source.formula);
    return replaceInText(edited, [PREVIEW_KEY, key, 'formula'], formula);
  }, text);
}

const KEYED_RECORDS = [[FITTED_KEY], ...['values', 'sources', 'unknown'].map((part) => [PULLED_KEY, part])];

/** Gives each record of a fit or of a pull its field's new key, or with undefined removes it. */
export function withRecordsMoved(
  workspace: Workspace,
  owners: readonly Entry<AssetDocument | ClassDocument>[],
  keys: ReadonlyMap<string, string | undefined>,
): Workspace {
  const records = owners.flatMap(({ id, document: { role, name, json } }) =>
    (role === 'class' ? [[PULLED_KEY, PROPERTIES_KEY]] : KEYED_RECORDS).flatMap((at) =>
      Object.keys(valueAt(json, at) ?? {}).flatMap((key) =>
        keys.has(key) ? { id, owner: name, at, value: null, rest: [key] } : [],
      ),
    ),
  );
  return editEach(workspace, records, (text, record) => rekeyed(text, record, keys.get(String(record.rest[0]))));
}

/** Gives a column its new name in what is recorded of the class's tables, or with undefined removes it there. */
export function withColumnMoved(
  workspace: Workspace,
  id: FileId,
  document: ClassDocument,
  path: PropertyPath,
  name: string | undefined,
): Workspace {
  const [column] = path;
  if (path.length > 1 || typeof column !== 'string') return workspace;
  const inTables = withText(workspace, id, (text) =>
    [...tablesOf(document.json).keys()].reduce((edited, table) => {
      const at = [TABLES_KEY, table, 'columns', column];
      const unheaded = removeEmptied(edited, at.with(2, 'headings'), 1);
      return name === undefined ? removeFromText(unheaded, at) : renameKeyInText(unheaded, at, name);
    }, text),
  );
  const rows = assetsOf(workspace, document).flatMap(({ id, document: { name, json } }) => {
    const { cells = {}, order = [] } = rowOf(json) ?? {};
    const isNamed = Object.hasOwn(cells, column) || order.includes(column);
    return isNamed ? { id, owner: name, at: [ROW_KEY], value: order, rest: ['cells', column] } : [];
  });
  return editEach(inTables, rows, (text, row) => {
    const place = isList(row.value) ? row.value.indexOf(column) : -1;
    const ordered = place < 0 || name === undefined ? text : replaceInText(text, [ROW_KEY, 'order', place], name);
    return rekeyed(ordered, row, name);
  });
}
