import { type Json, type JsonObject, orderedObject, own, sameData } from '../../base/json';
import { memoize } from '../../base/memoize';
import { fail, messageOf, type Result, succeed } from '../../base/result';
import { KEY_COLUMN, type RowRecord, type TableRecord } from '../../document/classes/tables';
import type { LeafField } from '../../fields/field';
import type { Written } from '../../fields/property-text';
import { checkValue } from '../../fields/values';
import type { AssetKind } from '../../kinds/kind';
import { isVacant, storedOf, type TableFormat } from './cells';
import { exampleIn, fieldOfColumn } from './class-tables';
import { printCell } from './print-cell';
import type { SourceRow, SourceTable } from './source';

// A file's rows as the values of a class, with what must be recorded for an export to write the same text.

export interface ClassRow extends SourceRow {
  /** As an asset's file holds them. */
  readonly values: JsonObject;
  readonly faults: readonly string[];
}

/** For each column, a function of its cells. Most cells of a long table repeat another, so each is worked out once. */
function byColumn<Value>(columns: readonly string[], make: (column: string) => (cell: Written) => Value) {
  const known = new Map(columns.map((column) => [column, memoize(make(column))]));
  return (column: string, cell: Written): Value => (known.get(column) ?? make(column))(cell);
}

function readCell(field: LeafField, cell: Written, format: TableFormat): Result<Json | undefined> {
  try {
    const value = storedOf(field, cell, format);
    const checked = value === undefined ? undefined : checkValue(field, value);
    return checked?.ok === false ? checked : succeed(value);
  } catch (problem) {
    return fail(messageOf(problem));
  }
}

export function readRows({ rows, columns, layout }: SourceTable, kind: AssetKind): ClassRow[] {
  const read = byColumn(columns, (column) => {
    const field = fieldOfColumn(kind, column);
    return (cell) => readCell(field, cell, layout.format);
  });
  return rows.map((row) => {
    const [values, faults]: [[string, Json][], string[]] = [[], []];
    for (const [column, cell] of row.cells) {
      const value = column === KEY_COLUMN ? succeed(undefined) : read(column, cell);
      if (!value.ok) {
        const cause = value.error.replace(`${fieldOfColumn(kind, column).label}: `, '');
        faults.push(`${row.where}, “${row.name}”, under ${column}: ${cause} Mend the cell, or change the property.`);
      } else if (value.value !== undefined) values.push([column, value.value]);
    }
    return { ...row, values: orderedObject(values), faults };
  });
}

const valueIn = ({ name, values }: ClassRow, column: string): Json | undefined =>
  column === KEY_COLUMN ? name : own(values, column);

/** So many of a column's cells are tried as its example, each on so many rows. */
const [CANDIDATES, TRIALS] = [6, 40];

/** The cell after which most of the others print as they came. The recorded one stays unless another does better. */
function exampleOf(
  source: SourceTable,
  kind: AssetKind,
  rows: readonly ClassRow[],
  column: string,
  last: string | undefined,
): Written | undefined {
  const tried = rows.filter((row) => valueIn(row, column) !== undefined).slice(0, TRIALS);
  const cells = tried.flatMap((row) => row.cells.get(column) ?? []);
  const distinct = [...new Map(cells.filter((cell) => !isVacant(cell)).map((cell) => [cell.text, cell])).values()];
  const misses = (like: Written | undefined): number =>
    tried.filter(
      (row, at) =>
        printCell(fieldOfColumn(kind, column), valueIn(row, column), like, source.layout.format) !== cells[at]?.text,
    ).length;
  const earlier = last === undefined ? [] : [exampleIn(last || undefined, source.layout.format)];
  // A text needs no example, and a copy of one would only be more to read in the class. A whole number does: with none, it
  // would gain the engine's six decimals once its property takes fractions.
  const isPlain = cells.every(({ form }) => form === 'leaf') && fieldOfColumn(kind, column).type !== 'number';
  const candidates = [...earlier, ...(isPlain ? [undefined] : []), ...distinct.slice(0, CANDIDATES)];
  return candidates.map((like) => ({ like, misses: misses(like) })).sort((a, b) => a.misses - b.misses)[0]?.like;
}

export function recordsOf(
  source: SourceTable,
  kind: AssetKind,
  rows: readonly ClassRow[],
  table: string,
  last: TableRecord | undefined,
) {
  const { columns, layout } = source;
  const earlier = last?.format === layout.format ? last.columns : {};
  const examples = new Map(
    columns.map((column) => [column, exampleOf(source, kind, rows, column, own(earlier, column))]),
  );
  const record: TableRecord = {
    ...layout,
    columns: orderedObject(columns.map((column) => [column, examples.get(column)?.text ?? ''])),
    rows: rows.map(({ name }) => name),
  };
  function rowRecordOf(row: ClassRow): RowRecord {
    const odd = [...row.cells].flatMap(([column, { text }]) => {
      const printed = printCell(fieldOfColumn(kind, column), valueIn(row, column), examples.get(column), layout.format);
      return printed === text ? [] : [[column, text] as const];
    });
    const order = [...row.cells.keys()];
    const isInOrder = sameData(
      order,
      columns.filter((column) => row.cells.has(column)),
    );
    return {
      table,
      name: row.name,
      ...(odd.length > 0 && { cells: orderedObject(odd) }),
      ...(!isInOrder && { order }),
    };
  }
  return { record, rowRecordOf };
}
