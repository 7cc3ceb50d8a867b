import { groupBy } from '../../base/group-by';
import { type Json, valueAt } from '../../base/json';
import { parseJson } from '../../base/parse-json';
import { type AssetDocument, CLASS_ASSET_KIND, CLASS_KEY, type Document, isSet } from '../../document/document';
import { printFile } from '../../document/edit/print-json';
import { type AssetEntry, hasRole } from '../../document/project';
import type { Diagnostic } from '../../document/read/diagnostics';
import { isFullPath } from '../../document/read/read-asset';
import type { Settings } from '../../document/settings';
import { type LeafField, NONE } from '../../fields/field';
import { error, isError } from '../../fields/finding';
import { isFormula } from '../../fields/formula-guard';
import { toEngineName } from '../../fields/types/names';
import { toGame, toPropertyText } from '../../fields/values';
import { type Catalog, documentKinds, gameKinds, kindNamed } from '../../kinds/catalog';
import type { AssetKind } from '../../kinds/kind';
import { printCsv } from '../../sheets/print-csv';
import { columnsInUse, type GameColumn, isNoRowName, rowNameOf } from '../names';
import type { TableFormat } from '../table/cells';
import { classTableExports } from './class-table';
import { type ExportPlan, formulaError, type SoundAssets, type TableExport } from './plan';
import { rowStruct } from './row-struct';

/** What a table holds for a field. The game's design names some classes but not their folders, and the engine cannot load a bare name. */
export function tableValueOf(asset: AssetDocument, { key, field }: GameColumn): Json {
  if (field.type === 'reference' && !isSet(asset, key) && !isFullPath(field.default)) return NONE;
  return toEngineName(field, asset.values[key] ?? null);
}

const cellOf = (row: AssetDocument, column: GameColumn): string =>
  toPropertyText(column.field, tableValueOf(row, column));

function toCsv(columns: readonly GameColumn[], rows: readonly AssetDocument[]): string {
  const cells = rows.map((row) => [rowNameOf(row.name), ...columns.map((column) => cellOf(row, column))]);
  return printCsv([['---', ...columns.map(({ name }) => name)], ...cells]);
}

function toJson(columns: readonly GameColumn[], rows: readonly AssetDocument[]): string {
  const cellsOf = (row: AssetDocument) =>
    columns.map((column) => [column.name, toGame(column.field, tableValueOf(row, column))]);
  return printFile(rows.map((row) => Object.fromEntries([['Name', rowNameOf(row.name)], ...cellsOf(row)])));
}

/** Only the engine's default is any game's. A documented one is that of the game which the built-in kinds describe. */
const isOurs = (field: LeafField): boolean =>
  field.type === 'reference'
    ? field.default !== NONE || field.origin === 'assumed'
    : field.origin !== 'engine' && !field.optIn;

/** The engine refuses a row named None, and two of one name. */
function refusedNames(assets: readonly AssetEntry[]): Diagnostic[] {
  const keyOf = ({ document }: AssetEntry): string => rowNameOf(document.name).toLowerCase();
  const namesakes = groupBy(assets, keyOf);
  return assets.flatMap((entry) => {
    const row = rowNameOf(entry.document.name);
    const names = (namesakes.get(keyOf(entry)) ?? []).map(({ document }) => document.name);
    const cause = isNoRowName(row)
      ? `A table cannot have a row named “${row}”. Rename it.`
      : names.length > 1 && `${names.join(' and ')} would share the row name “${row}”. Rename one.`;
    return cause ? { ...error([], cause), entry } : [];
  });
}

const refusedFormulas = (assets: readonly AssetEntry[], columns: readonly GameColumn[]): Diagnostic[] =>
  assets.flatMap((entry) => {
    const { document } = entry;
    const refuse = (path: Diagnostic['path'], label: string, cell: string): Diagnostic | [] =>
      isFormula(cell) ? formulaError(entry, path, label, cell) : [];
    return [
      refuse([], 'the row name', rowNameOf(document.name)),
      ...columns.map((column) => refuse([...document.root, column.key], column.field.label, cellOf(document, column))),
    ].flat();
  });

function builtInTable(
  kind: AssetKind,
  rows: readonly AssetEntry[],
  settings: Settings,
  format: TableFormat,
): TableExport {
  const documents = rows.map(({ document }) => document);
  const columns = columnsInUse(kind, documents, settings);
  const ours = columns.filter(({ field }) => isOurs(field)).map(({ key }) => key);
  return {
    kind,
    name: `${kind.id}.${format}`,
    rows,
    others: [rowStruct(kind, columns)],
    write() {
      const formulas =
        format === 'csv'
          ? refusedFormulas(
              rows,
              columns.filter(({ field }) => field.type !== 'number'),
            )
          : [];
      const text = (format === 'csv' ? toCsv : toJson)(columns, documents);
      return { text, problems: [...refusedNames(rows), ...formulas], hasFormula: formulas.length > 0 };
    },
    assumedIn: (asset) => ours.filter((key) => !isSet(asset, key)),
  };
}

/** `all` are the project's assets, by which a table's name is settled whichever of them are exported. */
function tablesOf(assets: readonly AssetEntry[], settings: Settings, format: TableFormat, all = assets): TableExport[] {
  const byKind = groupBy(assets, ({ document }) => document.kind);
  const kinds = [...new Set(all.map(({ document }) => document.kind))];
  return gameKinds(settings.catalog).flatMap((kind) => {
    const rows = byKind.get(kind);
    if (!rows) return [];
    return kind.class ? classTableExports(kind, rows, kinds, format) : builtInTable(kind, rows, settings, format);
  });
}

export const tableFileNames = (assets: readonly AssetEntry[], settings: Settings, format: TableFormat): string[] =>
  tablesOf(assets, settings, format).flatMap(({ name, others }) => [name, ...others.map((other) => other.name)]);

/** A broken file may be any kind's row, unless it can still be seen to be something else. */
function mayBeRowOf(kind: AssetKind, { file }: Document, catalog: Catalog): boolean {
  const parsed = parseJson(file.text);
  const [stated, named] = ['kind', CLASS_KEY].map((key) =>
    parsed.ok ? valueAt(parsed.value.value, [key]) : undefined,
  );
  if (stated === CLASS_ASSET_KIND) return kind.class !== undefined && (named === kind.id || !kindNamed(catalog, named));
  return stated === kind.id || !documentKinds(catalog).some((known) => known === stated);
}

/** A table for each kind that has assets. Unreal empties a table before it imports one, so it is whole or not written. */
export function planTableExport(
  sound: SoundAssets,
  settings: Settings,
  format: TableFormat,
  all: readonly AssetEntry[],
): ExportPlan {
  const faulty = new Map(sound.problems.filter(isError).map(({ entry }) => [entry.id, entry]));
  const broken = [...faulty.values()].filter(hasRole('broken'));
  const assets = [...sound.assets, ...[...faulty.values()].filter(hasRole('asset'))];
  const tables = tablesOf(assets, settings, format, all).map((table) => {
    const written = table.write();
    const lacksRow =
      written.problems.some(isError) ||
      table.rows.some(({ id }) => faulty.has(id)) ||
      broken.some(({ document }) => mayBeRowOf(table.kind, document, settings.catalog));
    return { ...table, ...written, lacksRow };
  });
  const whole = tables.filter(({ lacksRow }) => !lacksRow);
  return {
    assets: whole.flatMap(({ rows }) => rows),
    files: whole.flatMap(({ name, text, rows, others }) => [
      { name, text, assets: rows },
      ...others.map((file) => ({ ...file, assets: [] })),
    ]),
    problems: [...sound.problems, ...tables.flatMap(({ problems }) => problems)],
    guesses: whole.flatMap(({ name, rows, assumedIn }) =>
      rows.map((entry) => ({ entry, file: name, keys: assumedIn(entry.document), sent: true })),
    ),
    withheld: tables.filter(({ lacksRow }) => lacksRow).map(({ name }) => name),
    hasFormula: tables.some(({ hasFormula }) => hasFormula),
  };
}
