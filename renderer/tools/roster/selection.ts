import { range } from 'd3-array';
import type { FileId } from '#core/document/workspace';
import { clamp } from '#core/math/scalar';

/** Column 0 holds the names. */
export interface GridPosition {
  readonly row: number;
  readonly column: number;
}

/** A rectangle of cells. Typing shows in the anchor, and Shift moves the end. */
export interface Selection {
  readonly anchor: GridPosition;
  readonly end: GridPosition;
  /** Rows that Ctrl has added, in the same columns. */
  readonly also?: readonly number[];
}

const between = (a: number, b: number): number[] => range(Math.min(a, b), Math.max(a, b) + 1);

export const rowsOf = ({ anchor, end, also = [] }: Selection): number[] =>
  [...new Set([...between(anchor.row, end.row), ...also])].sort((a, b) => a - b);
export const columnsOf = ({ anchor, end }: Selection): number[] => between(anchor.column, end.column);

export const holds = ({ anchor, end, also }: Selection, { row, column }: GridPosition): boolean =>
  ((row - anchor.row) * (row - end.row) <= 0 || also?.includes(row) === true) &&
  (column - anchor.column) * (column - end.column) <= 0;

export const only = (spot: GridPosition): Selection => ({ anchor: spot, end: spot });

export const within = ({ row, column }: GridPosition, last: GridPosition): GridPosition => ({
  row: clamp(row, 0, last.row),
  column: clamp(column, 0, last.column),
});

const PAGE = 10;

const STEPS: Readonly<Record<string, readonly [down: number, right: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE, 0],
  PageDown: [PAGE, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** A spreadsheet's keys: Shift extends, and Ctrl goes to the edge. Null for a key that selects nothing. */
export function afterKey(selection: Selection, keys: string, last: GridPosition): Selection | null {
  const { anchor, end } = selection;
  if (keys === 'Mod+A') return { anchor: { row: 0, column: 0 }, end: last };
  if (keys === 'Mod+Space') return { anchor: { ...anchor, row: 0 }, end: { ...end, row: last.row } };
  const step = STEPS[keys.replace(/^.*\+/, '')];
  if (!step) return null;
  const [extending, far] = [keys.includes('Shift'), keys.includes('Mod') ? last.row + last.column : 1];
  const from = extending ? end : anchor;
  const to = within({ row: from.row + step[0] * far, column: from.column + step[1] * far }, last);
  return extending ? { anchor, end: to } : only(to);
}

/**
 * A selection among rows that may have been sorted, filtered or added to since. `ids` are of the rows that it held then.
 * It stays on those assets, or if they are no longer together, on the one that had the cursor.
 */
export function followRows(
  selection: Selection,
  ids: readonly FileId[],
  rows: readonly { readonly id: FileId }[],
): Selection {
  const { anchor, end } = selection;
  const held = new Set(ids);
  const places = rows.flatMap(({ id }, row) => (held.has(id) ? row : []));
  const [top, bottom] = [places[0], places.at(-1)];
  if (top === undefined || bottom === undefined) return only(anchor);
  const isDownward = anchor.row <= end.row;
  if (bottom - top + 1 === places.length)
    return { anchor: { ...anchor, row: isDownward ? top : bottom }, end: { ...end, row: isDownward ? bottom : top } };
  const row = rows.findIndex(({ id }) => id === ids.at(isDownward ? 0 : -1));
  return only({ ...anchor, row: row < 0 ? top : row });
}

/** A selection among columns that may have come or gone since. `keys` are of the columns as they were. */
export function followColumns(
  selection: Selection,
  keys: readonly string[],
  columns: readonly { readonly key: string }[],
): Selection {
  const follow = (spot: GridPosition): GridPosition => ({
    ...spot,
    column: columns.findIndex(({ key }) => key === keys[spot.column - 1]) + 1 || spot.column,
  });
  return { anchor: follow(selection.anchor), end: follow(selection.end) };
}
