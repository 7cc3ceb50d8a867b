import { formatPath, isList, isObject, type Json, type JsonObject, quote } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import { FORMAT } from '../../document/document';
import { parseJson } from '../../document/read/parse-json';
import { plainName } from '../../fields/suggest';
import { decimalMarkOf } from '../../fields/written-number';
import { ASSET_KINDS } from '../../kinds/catalog';
import type { IsKnown } from './grid';
import { cellsOf, isComponentName, isGroup } from './members';
import { dumpedSheet, isDumped } from './read-dump';
import { type Row, type Sheet, textsIn } from './sheet';

const nameKeyOf = (row: JsonObject): string | undefined =>
  Object.keys(row).find((key) => /^(name|row_?name|---)$/i.test(key));

function rowOf(name: Json | undefined, where: string, properties: Json | undefined): Row {
  const named = { name: typeof name === 'string' || typeof name === 'number' ? String(name) : '', where };
  if (!isObject(properties)) {
    return { ...named, cells: new Map(), fault: `It must be an object in { }, not ${quote(properties ?? null)}.` };
  }
  const nameKey = nameKeyOf(properties);
  return { ...named, cells: new Map(cellsOf(properties).filter(([key]) => key !== nameKey)) };
}

function namedRow(row: Json, where: string, otherwise?: string, nameColumn?: string): Row {
  const key = isObject(row) ? (Object.keys(row).find((one) => one === nameColumn) ?? nameKeyOf(row)) : undefined;
  return rowOf(isObject(row) && key ? row[key] : otherwise, where, row);
}

const keyedRows = (rows: JsonObject): Row[] =>
  Object.entries(rows).map(([name, properties], index) => rowOf(name, `Row ${index + 1}`, properties));

function sheetOf(rows: readonly Row[], kind?: Json): Sheet {
  const columns = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))];
  return {
    ...(typeof kind === 'string' && { kind }),
    columns,
    rows,
    decimal: decimalMarkOf(textsIn(rows)),
    skipped: [],
  };
}

const objectsOf = (rows: readonly Row[], kind?: Json): Sheet => ({ ...sheetOf(rows, kind), isOfObjects: true });

function pulledSheets(pulled: readonly JsonObject[]): Sheet[] {
  return [...new Set(pulled.map(({ kind }) => kind))].map((kind) =>
    objectsOf(
      pulled
        .filter((asset) => asset.kind === kind)
        .map(({ name, values }, index) => rowOf(name, `Row ${index + 1}`, values)),
      kind,
    ),
  );
}

const WRAPPER = /^(rows|data|items|assets|entries|records|table|values)$/i;

/** Whether a key holds a table of rows. Keyed rows could be one asset's groups of fields, unless they repeat a field. */
function holdsRows(key: string, value: Json): boolean {
  if (isList(value)) return value.length > 0 && value.every((row) => isObject(row) && nameKeyOf(row) !== undefined);
  const rows = isGroup(value) ? Object.values(value) : [];
  if (rows.length === 0 || !rows.every(isGroup)) return false;
  const fields = rows.flatMap((row) => Object.keys(row));
  return (
    WRAPPER.test(key) ||
    ASSET_KINDS.some(({ plural }) => plainName(plural) === plainName(key)) ||
    new Set(fields).size < fields.length
  );
}

const tablesIn = (json: JsonObject): Json[] =>
  Object.entries(json).flatMap(([key, value]) => {
    const inner = isObject(value) && WRAPPER.test(key) ? tablesIn(value) : [];
    return inner.length > 0 ? inner : holdsRows(key, value) ? [value] : [];
  });

/** A file that holds one asset gives it its own `name`. */
export function readJson(text: string, name: string, isKnown: IsKnown, nameColumn?: string): Result<Sheet[]> {
  const parsed = parseJson(text);
  if (!parsed.ok) return parsed;
  const { value: json, repeatedKeys } = parsed.value;
  const [repeated] = repeatedKeys;
  if (repeated) return fail(`${formatPath(repeated)} is in the file more than once. Keep only the one that is right.`);

  if (isObject(json) && (json.kind !== undefined || isList(json.pulled))) {
    if (typeof json.format === 'number' && json.format > FORMAT) return fail('A newer Arcbench wrote this file.');
    if (isList(json.pulled)) return succeed(pulledSheets(json.pulled.filter(isObject)));
    if (isObject(json.values)) return succeed([objectsOf([rowOf(name, 'The file', json.values)], json.kind)]);
  }

  const objects = (isList(json) ? json : [json]).filter(isObject);
  const tables = objects.flatMap(({ Rows }) => (isObject(Rows) ? keyedRows(Rows) : []));
  if (tables.length > 0) return succeed([sheetOf(tables)]);
  if (objects.some(({ Type, Properties }) => Type !== undefined && isObject(Properties)))
    return succeed([dumpedSheet(objects.filter(isDumped), name)]);

  const listed = (rows: readonly Json[]): Row[] =>
    rows.map((row, index) => namedRow(row, `Row ${index + 1}`, undefined, nameColumn));
  if (isList(json)) return succeed([sheetOf(listed(json))]);
  if (!isObject(json)) return fail(`Expected an object or a list of rows, not ${quote(json)}.`);
  const wrapped = tablesIn(json);
  const hasNamedRows = wrapped.some(
    (rows) => isList(rows) && rows.some((row) => isObject(row) && Object.keys(row).some(isKnown)),
  );
  const isOneAsset =
    Object.keys(json).some(isKnown) ||
    (!hasNamedRows &&
      Object.entries(json).some(
        ([key, value]) => isGroup(value) && !holdsRows(key, value) && Object.keys(value).some(isKnown),
      ));
  if (wrapped.length > 0 && !isOneAsset)
    return succeed(wrapped.map((rows) => sheetOf(isList(rows) ? listed(rows) : keyedRows(rows as JsonObject))));
  const isKeyed = Object.values(json).every(isGroup) && !Object.keys(json).some(isComponentName);
  return succeed([isKeyed ? sheetOf(keyedRows(json)) : objectsOf([namedRow(json, 'The file', name)])]);
}
