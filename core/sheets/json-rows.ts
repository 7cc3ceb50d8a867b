import { isList, isObject, type Json, type JsonObject, quote } from '../base/json';
import { decimalMarkOf } from '../fields/written-number';
import { type Row, type Sheet, textsIn } from './sheet';
import { BLANK } from './sort-lines';
import type { Vocabulary } from './vocabulary';

/** A row's properties, and its name where that is not one of them. */
export type JsonRow = readonly [name: Json | undefined, properties: Json | undefined];

export const nameKeyAmong = (keys: readonly string[]): string | undefined =>
  keys.find((key) => /^(name|row_?name|---)$/i.test(key));

const nameKeyOf = (row: JsonObject): string | undefined => nameKeyAmong(Object.keys(row));

/** Rows in a list, each named by one of its properties, or keyed by name. */
export function rowsIn(table: Json, nameColumn?: string): JsonRow[] {
  if (isObject(table)) return Object.entries(table);
  return (isList(table) ? table : []).map((row) => {
    if (!isObject(row)) return [undefined, row];
    const key = Object.keys(row).find((one) => one === nameColumn) ?? nameKeyOf(row);
    return [key && row[key], row];
  });
}

/** `place` says where a lone row is. */
export function sheetOfJson(given: readonly JsonRow[], { cellsOf }: Vocabulary, place?: string): Sheet {
  const rows = given.map(([key, properties = null], index): Row => {
    const name = typeof key === 'string' || typeof key === 'number' ? String(key) : '';
    const where = place ?? `Row ${index + 1}`;
    if (!isObject(properties))
      return { name, where, cells: new Map(), fault: `It must be an object in { }, not ${quote(properties)}.` };
    const nameKey = nameKeyOf(properties);
    return {
      name,
      where,
      cells: new Map(
        cellsOf(properties).filter(
          ([column, cell]) => column !== nameKey && !(typeof cell === 'string' && BLANK.test(cell)),
        ),
      ),
    };
  });
  const columns = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))];
  return { columns, rows, decimal: decimalMarkOf(textsIn(rows)), skipped: [] };
}

export const WRAPPER = /^(rows|data|items|assets|entries|records|table|values)$/i;

/** Whether a key holds a table of rows. Keyed rows could be one asset's groups of fields, unless they repeat a field. */
function holdsRows(key: string, value: Json, { isGroup, namesRows }: Vocabulary): boolean {
  if (isList(value)) return value.length > 0 && value.every((row) => isObject(row) && nameKeyOf(row) !== undefined);
  const rows = isGroup(value) ? Object.values(value) : [];
  if (rows.length === 0 || !rows.every(isGroup)) return false;
  const fields = rows.flatMap((row) => Object.keys(row));
  return WRAPPER.test(key) || namesRows(key) || new Set(fields).size < fields.length;
}

const wrappedIn = (json: JsonObject, vocabulary: Vocabulary): Json[] =>
  Object.entries(json).flatMap(([key, value]) => {
    const inner = isObject(value) && WRAPPER.test(key) ? wrappedIn(value, vocabulary) : [];
    return inner.length > 0 ? inner : holdsRows(key, value, vocabulary) ? [value] : [];
  });

/** The tables under an object's keys. It has none if it is itself one asset. */
export function tablesIn(json: JsonObject, vocabulary: Vocabulary): Json[] {
  const hasField = (row: Json): boolean => isObject(row) && Object.keys(row).some(vocabulary.isKnown);
  const isGroupOfFields = ([key, value]: [string, Json]): boolean =>
    vocabulary.isGroup(value) && !holdsRows(key, value, vocabulary) && hasField(value);
  const wrapped = wrappedIn(json, vocabulary);
  const hasNamedRows = wrapped.some((rows) => isList(rows) && rows.some(hasField));
  return hasField(json) || (!hasNamedRows && Object.entries(json).some(isGroupOfFields)) ? [] : wrapped;
}
