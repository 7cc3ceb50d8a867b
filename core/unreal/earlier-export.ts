import Papa from 'papaparse';
import { parseJson } from '../document/parse-json';
import { printFile } from '../document/print-json';
import { type ExportFormat, isTableFormat, NO_SETTINGS, type Settings } from '../document/settings';
import { toGame } from '../fields/property-text';
import { isList, isObject, type Json, type JsonObject, sameData } from '../json';
import { GAME_KINDS } from '../kinds/catalog';
import type { AssetKind } from '../kinds/kind';
import { printCsv } from './data-table';
import { DATA, SCRIPT } from './editor-script';
import type { ExportedFile } from './export-plan';
import { type Column, columnsOf } from './names';
import { headerMarkOf, headerNameOf } from './row-struct';

// The game reads an export's data as it is, so that carries no mark. A file is an earlier export if an export of its
// own values would print exactly that text. Only line ends and a byte order mark may differ, as after a checkout.

/** A format's data, or the header that both table formats write. */
export const EXPORT_SORTS = [
  'json',
  'datatable-json',
  'datatable-csv',
  'unreal-python',
  'row-struct',
  'json-objects',
] as const;
export type ExportSort = (typeof EXPORT_SORTS)[number];

export const sortsWrittenBy = (format: ExportFormat): ExportSort[] =>
  isTableFormat(format) ? [format, 'row-struct'] : [format];

export function sortOfNewFile({ name, text }: ExportedFile, format?: ExportFormat): ExportSort {
  if (format === 'json-objects') return format;
  if (name.endsWith('.h')) return 'row-struct';
  if (name.endsWith('.csv')) return 'datatable-csv';
  if (name === SCRIPT || (name === DATA && text.includes('"routes"'))) return 'unreal-python';
  return text.startsWith('[') ? 'datatable-json' : 'json';
}

const SCRIPT_MARK = `"""Carries Arcbench's values into the Unreal editor`;

const plain = (text: string): string => text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');

/** The project may have named its properties since. */
const namingsOf = (kind: AssetKind, settings: Settings): Column[][] =>
  [settings, NO_SETTINGS].map((naming) => columnsOf(kind, naming));

function holdsSomeOf(columns: readonly Column[], json: JsonObject): boolean {
  const held = columns.filter(({ name }) => Object.hasOwn(json, name));
  return (
    sameData(
      held.map(({ name }) => name),
      Object.keys(json),
    ) && held.every(({ name, field }) => typeof json[name] === typeof toGame(field, field.default))
  );
}

/** A table has every column. The header that was written with it lists them as they were in that version. */
function isWholeRow(kind: AssetKind, names: readonly string[], settings: Settings, header = ''): boolean {
  const members = [...header.matchAll(/UPROPERTY.*\s+\S+ (\w+)/g)].map(([, name = '']) => name);
  const known = [
    ...namingsOf(kind, settings).map((columns) => columns.map(({ name }) => name)),
    ...(plain(header).startsWith(headerMarkOf(kind)) ? [members] : []),
  ];
  return known.some((columns) => columns.join().toLowerCase() === names.join().toLowerCase());
}

/** An export gives a float six decimals or more, which a spreadsheet and a person do not. */
function hasPrintedFloats(columns: readonly Column[], [headings = [], ...rows]: readonly string[][]): boolean {
  const floats = columns.filter(({ field }) => field.type === 'number' && !field.integer);
  const places = floats.map(({ name }) => headings.indexOf(name)).filter((place) => place >= 0);
  return rows.every((row) => row.length === headings.length && places.every((at) => /\.\d{6}/.test(row[at] ?? '')));
}

/** It is named after a link, and each of its members is, or holds, a property of that link's. */
function isOfObject(fileName: string, json: JsonObject, settings: Settings): boolean {
  const link = /.\.(\w+)\.json$/.exec(fileName)?.[1] ?? '';
  const properties = GAME_KINDS.filter(({ links = {} }) => Object.hasOwn(links, link))
    .flatMap((kind) => namingsOf(kind, settings).flat())
    .flatMap(({ key, field, override }) => [
      override?.split('.').at(-1) ?? field.unreal?.property ?? key,
      field.unreal?.enabledBy,
    ]);
  const isOurs = (value: Json): boolean =>
    isList(value)
      ? value.every(isOurs)
      : isObject(value) && Object.entries(value).every(([key, member]) => properties.includes(key) || isOurs(member));
  return properties.length > 0 && isOurs(json);
}

function printedJson(text: string): Json | undefined {
  const parsed = parseJson(text);
  return parsed.ok && printFile(parsed.value.value) === text ? parsed.value.value : undefined;
}

/** Undefined where the file is not an export. `beside` gives the text of another file in its folder. */
export function sortOfExport(
  file: ExportedFile,
  settings: Settings,
  beside: (name: string) => string | undefined,
): ExportSort | undefined {
  const [{ name }, text] = [file, plain(file.text)];
  if (name === SCRIPT) return text.startsWith(SCRIPT_MARK) ? 'unreal-python' : undefined;
  if (GAME_KINDS.some((kind) => name === headerNameOf(kind) && text.startsWith(headerMarkOf(kind))))
    return 'row-struct';

  const kind = GAME_KINDS.find(({ id }) => [`${id}.csv`, `${id}.json`].includes(name));
  const isRow = ([first, ...columns]: readonly string[], key: string): boolean =>
    kind !== undefined && first === key && isWholeRow(kind, columns, settings, beside(headerNameOf(kind)));
  if (kind && name.endsWith('.csv')) {
    const rows = Papa.parse<string[]>(text, { delimiter: ',', newline: '\n', skipEmptyLines: true }).data;
    const isOurs =
      isRow(rows[0] ?? [], '---') &&
      plain(printCsv(rows)) === text &&
      hasPrintedFloats(columnsOf(kind, settings), rows);
    return isOurs ? 'datatable-csv' : undefined;
  }

  const json = name.endsWith('.json') ? printedJson(text) : undefined;
  if (isList(json)) {
    const isOurs = json.length > 0 && json.every((row) => isObject(row) && isRow(Object.keys(row), 'Name'));
    return isOurs ? 'datatable-json' : undefined;
  }
  if (!isObject(json)) return undefined;
  if (name === DATA && sameData(Object.keys(json), ['format', 'assets'])) return 'unreal-python';
  if (isOfObject(name, json, settings)) return 'json-objects';
  const namings = GAME_KINDS.flatMap((one) => namingsOf(one, settings));
  return namings.some((columns) => holdsSomeOf(columns, json)) ? 'json' : undefined;
}

/** Whether an older text has at least half of the keys of the plain JSON that would replace it. */
export function sharesHalfTheKeys(older: string, newer: string): boolean {
  const [had, wanted] = [printedJson(plain(older)), printedJson(newer)];
  if (!isObject(had) || !isObject(wanted)) return false;
  const keys = Object.keys(wanted);
  return 2 * keys.filter((key) => Object.hasOwn(had, key)).length >= keys.length;
}
