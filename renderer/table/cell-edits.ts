import { fillCells, fromClipboard, toClipboard } from '#core/document/cells';
import { type AssetDocument, isSet } from '#core/document/document';
import { type Change, setValues } from '#core/document/edit-fields';
import { withoutNeedlessOverrides } from '#core/document/edit-variants';
import type { Entry } from '#core/document/project';
import { entryOf, hasRole } from '#core/document/project';
import { countOf, listSome } from '#core/fields/format';
import { useEditor } from '../state/editor';
import { applyEdit } from '../state/edits';
import { importText } from '../state/importing';
import { notesChange, ownCellChange } from '../state/own-columns';
import { announce, caution, complain } from '../state/view';
import { isAnyRefused, keepPending } from '../ui/pending-entries';
import { type Column, exactText, type Table, titleOf } from './columns';
import { columnsOf, rowsOf, type Selection, type Spot } from './selection';

export interface Cell {
  readonly asset: Entry<AssetDocument>;
  readonly column: Column;
}

export function cellAt({ assets, columns }: Table, spot: Spot): Cell | undefined {
  const [asset, column] = [assets[spot.row], columns[spot.column - 1]];
  return asset && column && { asset, column };
}

export const isEditable = (cell: Cell | undefined): cell is Cell => cell !== undefined && cell.column.type !== 'result';

/** Results in a selection are passed over. */
export const editableIn = (table: Table, selection: Selection): Cell[] =>
  rowsOf(selection)
    .flatMap((row) => columnsOf(selection).map((column) => cellAt(table, { row, column })))
    .filter(isEditable);

function apply(verb: string, changes: readonly Change[]): void {
  if (changes.length === 0) return;
  const label = `${verb} ${countOf(changes.length, 'cell')}`;
  applyEdit(label, (workspace) =>
    setValues(workspace, withoutNeedlessOverrides(workspace, changes), useEditor.getState().saved),
  );
  announce(label);
}

const ownChange = ({ asset, column }: Cell, text: string): Change =>
  column.type === 'notes' ? notesChange(asset.id, text) : ownCellChange(asset, column.label, text);

/** Returns why it was refused, or null. A blank changes nothing. */
function fill(entries: readonly (readonly [Cell, string])[]): string | null {
  const ofFields = fillCells(
    entries.flatMap(([{ asset, column }, text]) =>
      column.type === 'field' ? [[{ asset, key: column.key, field: column.field }, text] as const] : [],
    ),
  );
  const others = entries.flatMap(([cell, text]) =>
    cell.column.type === 'field' || text.trim() === '' ? [] : ownChange(cell, text),
  );
  if (ofFields.ok) apply('Set', [...ofFields.value, ...others]);
  else complain(ofFields.error, isAnyRefused);
  return ofFields.ok ? null : ofFields.error;
}

export const CELL_ENTRY = 'table';

/** Keeps what is typed for these very cells, however the rows are sorted and whatever changes before it is entered. */
export function startCellEntry(table: Table, selection: Selection, typed: string): void {
  const cells = editableIn(table, selection);
  function enter(text: string): string | null {
    const { committed } = useEditor.getState().history;
    const left = cells.flatMap((cell) => {
      const asset = entryOf(committed, cell.asset.id);
      return hasRole('asset')(asset) ? { ...cell, asset } : [];
    });
    if (left.length === 0) caution(`“${text}” was not entered, since what it was typed for is gone.`);
    return fill(left.map((cell) => [cell, text]));
  }
  keepPending(CELL_ENTRY, { label: listSome([...new Set(cells.map(({ column }) => column.label))], 3), typed, enter });
}

/** A variant's cell follows its parent again. */
export const unset = (table: Table, selection: Selection): void =>
  apply(
    'Unset',
    editableIn(table, selection).map((cell) => {
      const {
        asset: { id, document },
        column,
      } = cell;
      return column.type === 'field'
        ? { id, path: [...document.root, column.key], value: undefined }
        : ownChange(cell, '');
    }),
  );

/** A field goes by its key, which an import knows. */
const headingOf = (column: Column | undefined): string =>
  !column ? 'Name' : column.type === 'field' ? column.key : `${titleOf(column)}${column.unit && ` (${column.unit})`}`;

/** With the names it has headings too, so that it can come back by name. A value that is not set stays blank there, unless `isWhole`. */
export function copyCells(table: Table, selection: Selection, isWhole = false): string {
  const columns = columnsOf(selection);
  const named = columns[0] === 0 && columns.length > 1;
  const rows = rowsOf(selection).map((row) =>
    columns.map((at) => {
      const cell = cellAt(table, { row, column: at });
      if (!cell) return table.assets[row]?.document.name ?? '';
      const { asset, column } = cell;
      return named && !isWhole && column.type === 'field' && !isSet(asset.document, column.key)
        ? ''
        : exactText(column, asset);
    }),
  );
  return toClipboard(named ? [columns.map((at) => headingOf(table.columns[at - 1])), ...rows] : rows);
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
    const inputs = table.columns.filter(({ type }) => type !== 'result');
    const headings = toClipboard([['Name', ...inputs.slice(0, width - 1).map(headingOf)]]);
    importText(hasHeadings ? text : `${headings}\n${text}`, 'the pasted rows');
  } else if (block.length === 1 && width === 1) {
    fill(editableIn(table, selection).map((cell) => [cell, block[0]?.[0] ?? '']));
  } else {
    const entries = block.flatMap((cells, down) =>
      cells.map((entry, right) => [cellAt(table, { row: row + down, column: column + right }), entry] as const),
    );
    if (entries.every((entry): entry is readonly [Cell, string] => entry[0] !== undefined))
      fill(entries.filter(([cell]) => isEditable(cell)));
    else
      complain(
        `Nothing was changed. The pasted ${block.length} × ${width} cells run past the table’s edge. To add assets, paste rows with their names into the Name column.`,
      );
  }
}
