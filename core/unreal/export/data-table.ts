import { groupBy } from '../../base/group-by';
import { type Json, valueAt } from '../../base/json';
import { parseJson } from '../../base/parse-json';
import { type AssetDocument, isSet, kindOf } from '../../document/document';
import { printFile } from '../../document/edit/print-json';
import { type AssetEntry, type Entry, hasRole } from '../../document/project';
import type { Diagnostic } from '../../document/read/diagnostics';
import { isFullPath } from '../../document/read/read-asset';
import type { Settings } from '../../document/settings';
import { type LeafField, NONE } from '../../fields/field';
import { error, isError } from '../../fields/finding';
import { isFormula } from '../../fields/formula-guard';
import { toEngineName } from '../../fields/types/names';
import { toGame, toPropertyText } from '../../fields/values';
import { type Catalog, documentKinds, gameKinds } from '../../kinds/catalog';
import type { AssetKind } from '../../kinds/kind';
import { printCsv } from '../../sheets/print-csv';
import { columnsInUse, columnsOf, type GameColumn, isNoRowName, rowNameOf } from '../names';
import type { ExportPlan, SoundAssets } from './plan';
import { headerNameOf, rowStruct } from './row-struct';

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

const isGuess = (field: LeafField): boolean =>
  (field.origin === 'assumed' && !field.optIn) || (field.type === 'reference' && field.default !== NONE);

/** The engine refuses a row named None, and two of one name. */
function refusedNames(assets: readonly AssetEntry[]): Diagnostic[] {
  const keyOf = ({ document }: AssetEntry): string => `${document.kind.id} ${rowNameOf(document.name).toLowerCase()}`;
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

/** A spreadsheet would run such a cell of a CSV, and Unreal would keep an apostrophe that guarded it. */
function refusedFormulas(assets: readonly AssetEntry[], settings: Settings): Diagnostic[] {
  return kindsOf(assets, settings.catalog).flatMap((kind) => {
    const columns = columnsOf(kind, settings).filter(({ field }) => field.type !== 'number');
    return assets
      .filter(({ document }) => document.kind === kind)
      .flatMap((entry) => {
        const { document } = entry;
        const refuse = (path: Diagnostic['path'], label: string, cell: string): Diagnostic[] =>
          isFormula(cell)
            ? [{ ...error(path, `In a CSV, ${label} “${cell}” looks like a formula. Use DataTable JSON.`), entry }]
            : [];
        return [
          ...refuse([], 'the row name', rowNameOf(document.name)),
          ...columns.flatMap((column) =>
            refuse([...document.root, column.key], column.field.label, cellOf(document, column)),
          ),
        ];
      });
  });
}

type Extension = 'json' | 'csv';

const tableNameOf = (kind: AssetKind, extension: Extension): string => `${kind.id}.${extension}`;

const kindsOf = (assets: readonly AssetEntry[], catalog: Catalog): AssetKind[] =>
  gameKinds(catalog).filter((kind) => assets.some(({ document }) => document.kind === kind));

export const tableFileNames = (assets: readonly AssetEntry[], { catalog }: Settings, extension: Extension): string[] =>
  kindsOf(assets, catalog).flatMap((kind) => [tableNameOf(kind, extension), headerNameOf(kind)]);

/** A broken file may be any kind's row, unless it can still be seen to be something else. */
function mayBeRowOf(kind: AssetKind, { document }: Entry, catalog: Catalog): boolean {
  if (document.role !== 'broken') return kindOf(document) === kind.id;
  const parsed = parseJson(document.file.text);
  const stated = parsed.ok ? valueAt(parsed.value.value, ['kind']) : undefined;
  return stated === kind.id || !documentKinds(catalog).some((known) => known === stated);
}

/** A table and its row struct for each kind that has assets. Unreal empties a table before it imports one, so it is whole or not written. */
export function planTableExport(sound: SoundAssets, settings: Settings, extension: Extension): ExportPlan {
  const formulas = extension === 'csv' ? refusedFormulas(sound.assets, settings) : [];
  const problems = [...sound.problems, ...refusedNames(sound.assets), ...formulas];
  const faulty = problems.filter(isError).map(({ entry }) => entry);
  const tables = kindsOf([...sound.assets, ...faulty.filter(hasRole('asset'))], settings.catalog).map((kind) => ({
    kind,
    name: tableNameOf(kind, extension),
    missing: faulty.find((entry) => mayBeRowOf(kind, entry, settings.catalog)),
    assets: sound.assets.filter(({ document }) => document.kind === kind),
  }));
  const whole = tables.filter(({ missing }) => !missing);

  const print = extension === 'csv' ? toCsv : toJson;
  const files = whole.flatMap(({ kind, name, assets }) => {
    const rows = assets.map(({ document }) => document);
    const columns = columnsInUse(kind, rows, settings);
    return [
      { name, text: print(columns, rows), assets },
      { ...rowStruct(kind, columns), assets: [] },
    ];
  });
  const guesses = whole.flatMap(({ kind, name, assets }) => {
    const guessed = columnsOf(kind, settings).filter(({ field }) => isGuess(field));
    return assets.map((entry) => ({
      entry,
      file: name,
      keys: guessed.map(({ key }) => key).filter((key) => !isSet(entry.document, key)),
      sent: true,
    }));
  });
  return {
    assets: whole.flatMap(({ assets }) => assets),
    files,
    problems,
    guesses,
    withheld: tables.filter(({ missing }) => missing).map(({ name }) => name),
  };
}
