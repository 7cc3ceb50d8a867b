import Papa from 'papaparse';
import { formatPath, isList, isObject, type Json, type JsonPath, valueAt } from '../../base/json';
import { parseJson } from '../../base/parse-json';
import { listSome } from '../../fields/format';
import type { ExportedFile } from './plan';

// What a file in an export's folder holds, so that a refusal to replace it can say what would be lost.

/** By row, the text of each property. A file of one object has one row, whose name is empty. */
type Contents = ReadonlyMap<string, ReadonlyMap<string, string>>;

function cellsOf(value: Json | undefined, path: JsonPath = []): [string, string][] {
  if (isObject(value)) return Object.entries(value).flatMap(([key, member]) => cellsOf(member, [...path, key]));
  return [[formatPath(path), typeof value === 'string' ? value : JSON.stringify(value ?? null)]];
}

function contentsOfCsv(text: string): Contents {
  const [[, ...headings] = [], ...rows] = Papa.parse<string[]>(text, { skipEmptyLines: 'greedy' }).data;
  return new Map(
    rows.map(([name = '', ...cells]) => [name, new Map(cells.map((cell, at) => [headings[at] ?? '', cell]))]),
  );
}

const rowsOf = (rows: readonly Json[], nameKey: string, valuesAt: JsonPath): Contents =>
  new Map(
    rows.map((row, index) => [
      String(valueAt(row, [nameKey]) ?? index + 1),
      new Map(cellsOf(valueAt(row, valuesAt)).filter(([key]) => key !== nameKey)),
    ]),
  );

/** Empty for code, and for JSON that cannot be read. */
function contentsOf({ name, text }: ExportedFile): Contents {
  if (name.endsWith('.csv')) return contentsOfCsv(text);
  const parsed = name.endsWith('.json') ? parseJson(text) : undefined;
  const json = parsed?.ok ? parsed.value.value : undefined;
  if (isList(json)) return rowsOf(json, 'Name', []);
  const assets = valueAt(json, ['assets']);
  if (isList(assets)) return rowsOf(assets, 'name', ['values']);
  return new Map(isObject(json) ? [['', new Map(cellsOf(json))]] : []);
}

/** A spreadsheet saves `2.000000` as `2`, and `True` as `TRUE`. */
const asTyped = (cell: string): string =>
  cell
    .replace(/-?\d+\.\d+/g, (number) => String(Number(number)))
    .replace(/^(true|false)$/i, (flag) => flag.toLowerCase());

/** Whether the other has each of this file's rows, and the same number wherever both have one. */
export function hasNumbersOf(file: ExportedFile, other: ExportedFile): boolean {
  const others = contentsOf(other);
  const differs = (cell: string, known = cell): boolean => Math.abs(Number(cell) - Number(known)) > 0;
  return [...contentsOf(file)].every(
    ([row, cells]) => others.has(row) && ![...cells].some(([name, cell]) => differs(cell, others.get(row)?.get(name))),
  );
}

/** Characters. */
const LONGEST_VALUE = 24;

const shortened = (text: string): string => (text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text);

/** What the older text holds and the newer does not, such as “the row Smoke”. */
export function lostBy(older: ExportedFile, newer: ExportedFile): string[] {
  const [had, has] = [contentsOf(older), contentsOf(newer)];
  const kept = new Set([...has.values()].flatMap((cells) => [...cells.keys()]));
  const [rows, properties, values] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const [row, cells] of had) {
    const now = has.get(row);
    if (!now && row !== '') rows.add(row);
    for (const [property, cell] of cells) {
      if (cell === '' || property === '') continue;
      if (!kept.has(property)) properties.add(property);
      else if (now && asTyped(now.get(property) ?? '') !== asTyped(cell))
        values.add(`${row && `${row}.`}${property} = ${shortened(asTyped(cell))}`);
    }
  }
  const phrase = (names: ReadonlySet<string>, one: string, many: string): string[] =>
    names.size === 0
      ? []
      : [`the ${names.size === 1 ? one : many} ${listSome([...names].map((name) => name.slice(0, 100)))}`];
  return [
    ...phrase(rows, 'row', 'rows'),
    ...phrase(properties, 'property', 'properties'),
    ...phrase(values, 'value', 'values'),
  ];
}
