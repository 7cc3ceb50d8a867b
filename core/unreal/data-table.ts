import Papa from 'papaparse';
import type { Diagnostic } from '../document/diagnostics';
import { type AssetDocument, isSet } from '../document/document';
import { printFile } from '../document/print-json';
import type { Entry } from '../document/project';
import { isFullPath } from '../document/read-asset';
import type { Settings } from '../document/settings';
import { type LeafField, NONE } from '../fields/field';
import { error, warning } from '../fields/finding';
import { disarm } from '../fields/formula-guard';
import { toEngineName, toGame, toPropertyText } from '../fields/property-text';
import { groupBy } from '../group-by';
import type { Json } from '../json';
import { GAME_KINDS } from '../kinds/catalog';
import type { AssetKind } from '../kinds/kind';
import type { ExportPlan, SoundAssets } from './export-plan';
import { type Column, columnsOf, rowNameOf } from './names';
import { headerNameOf, rowStruct } from './row-struct';

type Asset = Entry<AssetDocument>;

/** Where semicolons part the cells, a spreadsheet would start a new one in unquoted text. */
const quotes = (cell: string): boolean => /[;\t]/.test(cell);

export const printCsv = (rows: string[][]): string => `${Papa.unparse(rows, { quotes })}\r\n`;

/** As a file. Without the mark, Excel reads it in the system's code page. */
export function printSheet(rows: string[][]): string {
  const text = printCsv(rows);
  return /[^\0-\x7f]/.test(text) ? `\ufeff${text}` : text;
}

/** What a table holds for a field. The game's design names some classes but not their folders, and the engine cannot load a bare name. */
export function tableValueOf(asset: AssetDocument, { key, field }: Column): Json {
  if (field.type === 'reference' && !isSet(asset, key) && !isFullPath(field.default)) return NONE;
  return toEngineName(field, asset.values[key] ?? null);
}

function toCsv(columns: readonly Column[], rows: readonly AssetDocument[]): string {
  const cells = rows.map((row) => [
    disarm(rowNameOf(row.name)),
    ...columns.map((column) => {
      const text = toPropertyText(column.field, tableValueOf(row, column));
      return column.field.type === 'number' ? text : disarm(text);
    }),
  ]);
  return printSheet([['---', ...columns.map(({ name }) => name)], ...cells]);
}

function toJson(columns: readonly Column[], rows: readonly AssetDocument[]): string {
  const cellsOf = (row: AssetDocument) =>
    columns.map((column) => [column.name, toGame(column.field, tableValueOf(row, column))]);
  return printFile(rows.map((row) => Object.fromEntries([['Name', rowNameOf(row.name)], ...cellsOf(row)])));
}

const isGuess = (field: LeafField): boolean =>
  field.origin === 'assumed' || (field.type === 'reference' && field.default !== NONE);

/** The engine refuses a row named None, and two of one name. */
function refusedNames(assets: readonly Asset[]): Diagnostic[] {
  const keyOf = ({ document }: Asset): string => `${document.kind.id} ${rowNameOf(document.name).toLowerCase()}`;
  const namesakes = groupBy(assets, keyOf);
  return assets.flatMap((entry) => {
    const row = rowNameOf(entry.document.name);
    const names = (namesakes.get(keyOf(entry)) ?? []).map(({ document }) => document.name);
    const cause = /^(none)?$/i.test(row)
      ? `A table cannot have a row named “${row}”. Rename it.`
      : names.length > 1 && `${names.join(' and ')} would share the row name “${row}”. Rename one.`;
    return cause ? { ...error([], cause), entry } : [];
  });
}

type Extension = 'json' | 'csv';

const tableNameOf = (kind: AssetKind, extension: Extension): string => `${kind.id}.${extension}`;

/** The assets that can be rows, and a table of them for each kind that has any. */
function tablesOf(sound: readonly Asset[]) {
  const refused = refusedNames(sound);
  const assets = sound.filter((asset) => !refused.some(({ entry }) => entry === asset));
  const tables = GAME_KINDS.flatMap((kind) => {
    const rows = assets.map(({ document }) => document).filter((document) => document.kind === kind);
    return rows.length > 0 ? { kind, rows } : [];
  });
  return { refused, assets, tables };
}

export const tableFileNames = (assets: readonly Asset[], extension: Extension): string[] =>
  tablesOf(assets).tables.flatMap(({ kind }) => [tableNameOf(kind, extension), headerNameOf(kind)]);

/** A table and its row struct for each kind that has assets. */
export function planTableExport(sound: SoundAssets, settings: Settings, extension: Extension): ExportPlan {
  const { refused, assets, tables } = tablesOf(sound.assets);
  const print = extension === 'csv' ? toCsv : toJson;
  const files = tables.flatMap(({ kind, rows }) => {
    const columns = columnsOf(kind, settings);
    return [{ name: tableNameOf(kind, extension), text: print(columns, rows) }, rowStruct(kind, columns)];
  });
  const guesses = assets.map((entry) => ({
    entry,
    file: tableNameOf(entry.document.kind, extension),
    keys: columnsOf(entry.document.kind, settings)
      .filter(({ key, field }) => isGuess(field) && !isSet(entry.document, key))
      .map(({ key }) => key),
    sent: true,
  }));
  const dropped = [...sound.problems, ...refused].find(({ entry }) => !assets.some(({ id }) => id === entry.id));
  const emptied = dropped && {
    ...warning([], 'Unreal empties a table before it imports one, so the game would lose each row that is left out.'),
    entry: dropped.entry,
  };
  return { assets, files, problems: [...sound.problems, ...refused, ...(emptied ? [emptied] : [])], guesses };
}
