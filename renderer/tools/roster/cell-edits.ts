import { own, sameData } from '#core/base/json';
import { type AssetDocument, isSet, LINKS_KEY } from '#core/document/document';
import { fillCells, fromClipboard, toClipboard } from '#core/document/edit/cells';
import { type Change, setValues } from '#core/document/edit/fields';
import { withoutNeedlessOverrides } from '#core/document/edit/variants';
import { extraChange } from '#core/document/extra';
import type { Entry } from '#core/document/project';
import { entryOf, hasRole } from '#core/document/project';
import { relativeChange } from '#core/fields/entry';
import { countOf, listSome } from '#core/fields/format';
import { plainName } from '#core/fields/suggest';
import { type DecimalMark, decimalMarkOf } from '#core/fields/written-number';
import { NAME_HEADING, readHeading } from '#core/sheets/headings';
import { useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { announce, complain, tellOfLoss } from '../../state/view';
import { isAnyRefused, keepPending } from '../../ui/pending-entries';
import { importText } from '../import/importing';
import { type Column, exactText, type RosterTable, titleOf } from './columns';
import { notesChange, ownCellChange } from './own-columns';
import { columnsOf, type GridPosition, rowsOf, type Selection } from './selection';

export interface RosterCell {
  readonly asset: Entry<AssetDocument>;
  readonly column: Column;
}

export function cellAt({ assets, columns }: RosterTable, spot: GridPosition): RosterCell | undefined {
  const [asset, column] = [assets[spot.row], columns[spot.column - 1]];
  return asset && column && { asset, column };
}

export const isEditable = (cell: RosterCell | undefined): cell is RosterCell =>
  cell !== undefined && cell.column.type !== 'result';

/** Results in a selection are passed over. */
export const editableIn = (table: RosterTable, selection: Selection): RosterCell[] =>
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

function ownChange({ asset, column }: RosterCell, text: string, decimal?: DecimalMark): Change {
  if (column.type === 'link') return { id: asset.id, path: [LINKS_KEY, column.key], value: text.trim() || undefined };
  return column.type === 'notes' ? notesChange(asset.id, text) : ownCellChange(asset, column.label, text, decimal);
}

/** `*0.9` changes the numbers of an own column, and passes over its other cells. */
function ownEntry(cell: RosterCell, text: string, decimal?: DecimalMark): Change[] {
  const change = cell.column.type === 'own' ? relativeChange(text) : null;
  if (!change) return [ownChange(cell, text, decimal)];
  const current = own(cell.asset.document.extra, cell.column.label);
  const value = typeof current === 'number' ? change(current) : undefined;
  return value === undefined ? [] : [extraChange(cell.asset.id, cell.column.label, value)];
}

/** Returns why it was refused, or null. A blank changes nothing. */
function fill(entries: readonly (readonly [RosterCell, string])[], decimal?: DecimalMark): string | null {
  const ofFields = fillCells(
    entries.flatMap(([{ asset, column }, text]) =>
      column.type === 'field' ? [[{ asset, key: column.key, field: column.field }, text] as const] : [],
    ),
    decimal,
  );
  const others = entries.flatMap(([cell, text]) =>
    cell.column.type === 'field' || text.trim() === '' ? [] : ownEntry(cell, text, decimal),
  );
  if (ofFields.ok) apply('Set', [...ofFields.value, ...others]);
  else complain(ofFields.error, isAnyRefused);
  return ofFields.ok ? null : ofFields.error;
}

export const CELL_ENTRY = 'table';

/** A cell's entry is one line, so this stands for a break in a note. */
const LINE_BREAK = '↵';

/** Keeps what is typed for these very cells, however the rows are sorted and whatever changes before it is entered. */
export function startCellEntry(table: RosterTable, selection: Selection, typed: string): void {
  const cells = editableIn(table, selection);
  function enter(text: string): string | null {
    const { committed } = useEditor.getState().history;
    const left = cells.flatMap((cell) => {
      const asset = entryOf(committed, cell.asset.id);
      return hasRole('asset')(asset) ? { ...cell, asset } : [];
    });
    if (left.length === 0) tellOfLoss(`“${text}” was not entered, since what it was typed for is gone.`);
    return fill(left.map((cell) => [cell, text.replaceAll(LINE_BREAK, '\n')]));
  }
  keepPending(CELL_ENTRY, {
    label: listSome([...new Set(cells.map(({ column }) => column.label))], 3),
    typed: typed.replace(/\r?\n/g, LINE_BREAK),
    enter,
  });
}

/** A variant's cell follows its parent again. */
export const unset = (table: RosterTable, selection: Selection): void =>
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

/** What was last copied here. Its numbers are known to have decimal points. */
let copied = '';

const markOf = (block: readonly (readonly string[])[]): DecimalMark =>
  sameData(block, fromClipboard(copied)) ? 'point' : decimalMarkOf(block.flat());

/** With the names it has headings too, so that it can come back by name. A value that is not set stays blank there, unless `isWhole`. */
export function copyCells(table: RosterTable, selection: Selection, isWhole = false): string {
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
  copied = toClipboard(named ? [columns.map((at) => headingOf(table.columns[at - 1])), ...rows] : rows);
  return copied;
}

const isAsShown = ({ asset, column }: RosterCell, text: string): boolean => {
  const shown = exactText(column, asset);
  return text === shown || (text.trim() !== '' && shown !== '' && Number(text) === Number(shown));
};

/**
 * Rows with no headings have the table's columns. Results, and cells that are as the table shows them, change nothing. What
 * names a new asset or an unknown column goes through the import.
 */
function pasteByName(table: RosterTable, block: readonly (readonly string[])[]): void {
  const assetNamed = (name = '') => table.assets.find(({ document }) => document.name === name);
  const [first = []] = block;
  const isHeading = (cell: string): boolean =>
    NAME_HEADING.test(cell) ||
    table.columns.some((column) =>
      [headingOf(column), column.label].some((name) =>
        readHeading(cell).names.some((said) => plainName(said) === plainName(name)),
      ),
    );
  const hasHeadings =
    !assetNamed(first[0]) &&
    (block.some(([name = '']) => isHeading(name)) ||
      block.some((cells) => cells.slice(1).filter(isHeading).length > Number(cells !== first)));
  const headings = hasHeadings ? first : ['Name', ...table.columns.slice(0, first.length - 1).map(headingOf)];
  const columns = headings.map((heading) => table.columns.find((column) => headingOf(column) === heading));
  const rows = block.slice(Number(hasHeadings)).map((texts) => {
    const asset = assetNamed(texts[0]);
    const cells = columns.map((column) => asset && column && { asset, column });
    return { asset, cells, texts: texts.map((text, at) => (cells[at] && isAsShown(cells[at], text) ? '' : text)) };
  });
  const landings = rows.flatMap(({ texts }) =>
    texts.flatMap((text, at) => (at > 0 && text !== '' ? [columns[at]?.type] : [])),
  );
  if (!hasHeadings && landings.length > 0 && landings.every((type) => type === 'result')) {
    complain(
      'Nothing was changed: the pasted values would fall under results. Paste them with their headings, or into the first input cell without the names.',
    );
    return;
  }
  const decimal = markOf(block);
  // The import can ask whether 1.800 has a decimal point.
  const isUnclear = decimal === 'unknown' && decimalMarkOf(rows.flatMap(({ texts }) => texts)) === 'unknown';
  const isKnown =
    !isUnclear &&
    rows.length > 0 &&
    columns.slice(1).every(Boolean) &&
    rows.every(({ asset, texts }) => asset && texts.length <= columns.length);
  if (isKnown) {
    const entries = rows.flatMap(({ cells, texts }) =>
      cells.flatMap((cell, at) => (isEditable(cell) && texts[at] ? [[cell, texts[at]] as const] : [])),
    );
    if (entries.length > 0) fill(entries, decimal);
    else announce('The pasted rows are as they are here, so nothing was changed.');
    return;
  }
  const withoutResults = (texts: readonly string[]): string[] =>
    texts.filter((_, at) => columns[at]?.type !== 'result');
  importText(toClipboard([headings, ...rows.map(({ texts }) => texts)].map(withoutResults)), 'the pasted rows');
}

/** One value fills the selection, and a block goes in from its corner. Rows with names are imported, by name. */
export function pasteCells(table: RosterTable, selection: Selection, text: string): void {
  const block = fromClipboard(text);
  const [row = 0, column = 0] = [rowsOf(selection)[0], columnsOf(selection)[0]];
  const width = block[0]?.length ?? 0;

  if (column === 0) {
    pasteByName(table, block);
  } else if (block.length === 1 && width === 1) {
    fill(
      editableIn(table, selection).map((cell) => [cell, block[0]?.[0] ?? '']),
      markOf(block),
    );
  } else {
    const entries = block.flatMap((cells, down) =>
      cells.map((entry, right) => [cellAt(table, { row: row + down, column: column + right }), entry] as const),
    );
    if (entries.every((entry): entry is readonly [RosterCell, string] => entry[0] !== undefined))
      fill(
        entries.filter(([cell]) => isEditable(cell)),
        markOf(block),
      );
    else
      complain(
        `Nothing was changed. The pasted ${block.length} × ${width} cells run past the table’s edge. To add assets, paste rows with their names into the Name column.`,
      );
  }
}
