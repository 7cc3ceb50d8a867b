import { groupBy } from '../../base/group-by';
import { isObject, type Json, type JsonObject, own, valueAt } from '../../base/json';
import { memoize } from '../../base/memoize';
import { parseJson } from '../../base/parse-json';
import { declarationPath } from '../../document/classes/property';
import { pullOf, unknownsOf } from '../../document/classes/pulled';
import { KEY_COLUMN, rowOf, type TableRecord, tablesOf } from '../../document/classes/tables';
import { type AssetDocument, isSet } from '../../document/document';
import type { AssetEntry } from '../../document/project';
import { ancestorsOf } from '../../document/read/inherit';
import type { LeafField } from '../../fields/field';
import { nest, pathOfKey } from '../../fields/members';
import type { Written } from '../../fields/property-text';
import { toStored } from '../../fields/values';
import type { AssetKind } from '../../kinds/kind';
import { rowNameOf } from '../names';
import { type TableFormat, writtenIn } from './cells';
import { printCell } from './print-cell';

// The tables that a class's assets make up: those that they came from, or one of the class's own.

export interface ClassTable {
  readonly kind: AssetKind;
  readonly name: string;
  /** Undefined where it was never imported. */
  readonly record: TableRecord | undefined;
  /** In order, with `KEY_COLUMN`. */
  readonly columns: readonly string[];
  readonly rows: readonly AssetEntry[];
}

export const rowNameFor = ({ json, name }: AssetDocument): string => rowOf(json)?.name ?? rowNameOf(name);

/** An asset that was made here joins the table of the row that it is a variant of, or else the class's first. */
export function tableNameFor(asset: AssetDocument): string {
  const line = [asset, ...ancestorsOf(asset).map(({ document }) => document)];
  const [first = asset.kind.id] = tablesOf(asset.kind.class?.json ?? {}).keys();
  return line.map(({ json }) => rowOf(json)?.table).find((table) => table !== undefined) ?? first;
}

const valuesIn = ({ flat }: AssetDocument): JsonObject => (isObject(flat.values) ? flat.values : {});

/** The class's first table comes first. A row or a column that no import has placed comes after those that one has. */
export function classTablesOf(kind: AssetKind, assets: readonly AssetEntry[]): ClassTable[] {
  const records = tablesOf(kind.class?.json ?? {});
  const properties = kind.class?.properties ?? {};
  const imported = new Set([...records.values()].flatMap(({ columns }) => Object.keys(columns)));
  const byTable = groupBy(assets, ({ document }) => tableNameFor(document));
  return [...new Set([...records.keys(), ...byTable.keys()])].map((name) => {
    const [record, rows = []] = [records.get(name), byTable.get(name)];
    const places = new Map(record?.rows.map((row, place) => [row, place]));
    const placeOf = ({ document }: AssetEntry): number => places.get(rowNameFor(document)) ?? places.size;
    const placed = Object.keys(record?.columns ?? {}).filter((one) => one === KEY_COLUMN || own(properties, one));
    // Another table's column is none of this one's, until a row here is given a value in it.
    const others = Object.keys(properties).filter(
      (one) => !record || !imported.has(one) || rows.some(({ document }) => Object.hasOwn(valuesIn(document), one)),
    );
    const columns = [...new Set([...(placed.includes(KEY_COLUMN) ? [] : [KEY_COLUMN]), ...placed, ...others])];
    return { kind, name, record, columns, rows: rows.toSorted((a, b) => placeOf(a) - placeOf(b)) };
  });
}

/** An imported row's blank cell stays blank. Any other cell must hold something, so a default fills it. */
const isAsImported = (record: TableRecord | undefined, { json }: AssetDocument, column: string): boolean =>
  rowOf(json) !== undefined && !pullOf({ json }) && Object.hasOwn(record?.columns ?? {}, column);

const filledValues = memoize((asset: AssetDocument) =>
  nest(
    asset.fields,
    Object.entries(asset.fields)
      .filter(([key]) => !unknownsOf(asset).has(key))
      .map(([key, field]) => [key, toStored(field, asset.values[key] ?? null)]),
  ),
);

/** Its keys whose cells hold a value that neither the asset nor its class gives. */
export function assumedKeys(table: ClassTable, asset: AssetDocument): string[] {
  const filled = new Set(table.columns.filter((one) => one !== KEY_COLUMN && !isAsImported(table.record, asset, one)));
  const hasDefault = (path: readonly string[]): boolean =>
    path.some((_, at) => {
      const declared = [...declarationPath(path.slice(0, at + 1)), 'default', ...path.slice(at + 1)];
      return valueAt(table.kind.class?.json, declared) !== undefined;
    });
  return (filled.size > 0 ? Object.keys(asset.fields) : []).filter((key) => {
    const path = pathOfKey(asset.fields, key);
    return filled.has(path[0] ?? '') && !isSet(asset, key) && !unknownsOf(asset).has(key) && !hasDefault(path);
  });
}

function isStrictJson(text: string): boolean {
  try {
    return parseJson(text).ok && JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

/** A recorded cell. Its text goes into an export, so one that was damaged by hand is passed over. */
export const exampleIn = (text: string | undefined, format: TableFormat): Written | undefined =>
  text === undefined || (format === 'json' && !isStrictJson(text)) ? undefined : writtenIn(text, format);

const columnExamples = memoize(
  ({ columns, format }: TableRecord) =>
    new Map(Object.entries(columns).map(([column, text]) => [column, exampleIn(text || undefined, format)])),
);

/** A row's name is a text, although JSON may write it as a number. */
const KEY_FIELD: LeafField = { type: 'text', label: 'Name', help: '', group: '', default: '', origin: 'engine' };

export const fieldOfColumn = ({ class: declared }: AssetKind, column: string): LeafField =>
  (column !== KEY_COLUMN && own(declared?.properties ?? {}, column)) || KEY_FIELD;

/** A cell's text, as its table would write it. With `onlySet`, no default fills it. In JSON, an empty text is no cell. */
export function cellTextOf(
  record: TableRecord | undefined,
  asset: AssetDocument,
  column: string,
  format: TableFormat,
  onlySet = false,
): string {
  const values = onlySet || isAsImported(record, asset, column) ? valuesIn(asset) : filledValues(asset);
  const value: Json | undefined = column === KEY_COLUMN ? rowNameFor(asset) : own(values, column);
  const asItCame = own(rowOf(asset.json)?.cells ?? {}, column);
  const field = fieldOfColumn(asset.kind, column);
  if (record?.format === format)
    return printCell(field, value, exampleIn(asItCame, format) ?? columnExamples(record).get(column), format);
  // A dash or an N/A among numbers has no value, and is no blank either.
  const placeholder =
    value === undefined && record?.format === 'csv' && printCell(field, value, exampleIn(asItCame, 'csv'), 'csv');
  return placeholder && !onlySet ? JSON.stringify(placeholder) : printCell(field, value, undefined, format);
}

/** What an asset sets, in the game's names and structure. */
export function gameValuesOf(asset: AssetDocument): JsonObject {
  const { json = {}, properties = {} } = asset.kind.class ?? {};
  const record = tablesOf(json).get(tableNameFor(asset));
  const members = Object.keys(properties).flatMap((column) => {
    const text = cellTextOf(record, asset, column, 'json', true);
    return text ? `${JSON.stringify(column)}:${text}` : [];
  });
  const parsed = parseJson(`{${members.join(',')}}`);
  return parsed.ok && isObject(parsed.value.value) ? parsed.value.value : {};
}
