import { type Cell, cellText, fillCells, fromClipboard, toClipboard } from '#core/document/cells';
import { type AssetDocument, isSet } from '#core/document/document';
import { type Change, setValues } from '#core/document/edit-fields';
import type { Entry } from '#core/document/project';
import { entryOf, hasRole } from '#core/document/project';
import type { LeafField } from '#core/fields/field';
import { countOf, listSome } from '#core/fields/format';
import { useEditor } from '../state/editor';
import { applyEdit } from '../state/edits';
import { importText } from '../state/importing';
import { announce, caution, complain } from '../state/view';
import { isAnyRefused, keepPending } from '../ui/pending-entries';
import { columnsOf, rowsOf, type Selection, type Spot } from './selection';

export interface Table {
  readonly assets: readonly Entry<AssetDocument>[];
  /** After the column of names. */
  readonly fields: readonly (readonly [key: string, field: LeafField])[];
}

export function cellAt({ assets, fields }: Table, { row, column }: Spot): Cell | undefined {
  const [asset, [key, field] = []] = [assets[row], fields[column - 1]];
  return asset && key && field ? { asset, key, field } : undefined;
}

const cellsIn = (table: Table, selection: Selection): Cell[] =>
  rowsOf(selection).flatMap((row) => columnsOf(selection).flatMap((column) => cellAt(table, { row, column }) ?? []));

function apply(verb: string, changes: readonly Change[]): void {
  const label = `${verb} ${countOf(changes.length, 'cell')}`;
  applyEdit(label, (workspace) => setValues(workspace, changes, useEditor.getState().saved));
  announce(label);
}

/** Returns why it was refused, or null. */
function fill(entries: readonly (readonly [Cell, string])[]): string | null {
  const changes = fillCells(entries);
  if (!changes.ok) complain(changes.error, isAnyRefused);
  else if (changes.value.length > 0) apply('Set', changes.value);
  return changes.ok ? null : changes.error;
}

export const CELL_ENTRY = 'table';

/** Keeps what is typed for these very cells, however the rows are sorted and whatever changes before it is entered. */
export function startCellEntry(table: Table, selection: Selection, typed: string): void {
  const cells = cellsIn(table, selection);
  function enter(text: string): string | null {
    const { committed } = useEditor.getState().history;
    const left = cells.flatMap((cell) => {
      const asset = entryOf(committed, cell.asset.id);
      return hasRole('asset')(asset) ? { ...cell, asset } : [];
    });
    if (left.length === 0) caution(`“${text}” was not entered, since what it was typed for is gone.`);
    return fill(left.map((cell) => [cell, text]));
  }
  keepPending(CELL_ENTRY, { label: listSome([...new Set(cells.map(({ field }) => field.label))], 3), typed, enter });
}

const typeInto = (table: Table, selection: Selection, text: string): string | null =>
  fill(cellsIn(table, selection).map((cell) => [cell, text]));

export const unset = (table: Table, selection: Selection): void =>
  apply(
    'Unset',
    cellsIn(table, selection).map(({ asset, key }) => ({
      id: asset.id,
      path: [...asset.document.root, key],
      value: undefined,
    })),
  );

/** With the names it has headings too, so that it can come back by name. A value that is not set stays blank there. */
export function copyCells(table: Table, selection: Selection): string {
  const columns = columnsOf(selection);
  const named = columns[0] === 0 && columns.length > 1;
  const rows = rowsOf(selection).map((row) =>
    columns.map((column) => {
      const cell = cellAt(table, { row, column });
      if (!cell) return table.assets[row]?.document.name ?? '';
      return named && !isSet(cell.asset.document, cell.key) ? '' : cellText(cell);
    }),
  );
  return toClipboard(named ? [columns.map((column) => table.fields[column - 1]?.[0] ?? 'Name'), ...rows] : rows);
}

/** One value fills the selection, and a block goes in from its corner. Rows with names are imported, by name. */
export function pasteCells(table: Table, selection: Selection, text: string): void {
  const block = fromClipboard(text);
  const [row = 0, column = 0] = [rowsOf(selection)[0], columnsOf(selection)[0]];
  const width = block[0]?.length ?? 0;
  if (column === 0) {
    const hasHeadings =
      !table.assets.some(({ document }) => document.name === block[0]?.[0]) &&
      block[0]?.slice(1).every((cell) => /^\D/.test(cell));
    const headings = toClipboard([['Name', ...table.fields.slice(0, width - 1).map(([key]) => key)]]);
    importText(hasHeadings ? text : `${headings}\n${text}`, 'the pasted rows');
  } else if (block.length === 1 && width === 1) {
    typeInto(table, selection, block[0]?.[0] ?? '');
  } else {
    const entries = block.flatMap((cells, down) =>
      cells.map((entry, right) => [cellAt(table, { row: row + down, column: column + right }), entry] as const),
    );
    if (entries.every((entry): entry is readonly [Cell, string] => entry[0] !== undefined)) fill(entries);
    else
      complain(
        `Nothing was changed. The pasted ${block.length} × ${width} cells run past the table’s edge. To add assets, paste rows with their names into the Name column.`,
      );
  }
}
