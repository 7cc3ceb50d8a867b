import type { Json } from '../base/json';
import { fail, type Result, succeed } from '../base/result';
import { rearm } from '../fields/formula-guard';
import { plainName } from '../fields/suggest';
import { type Line, rises } from './grid';
import { groupsOver } from './groups';
import { inUnit, UNDER, unitIn } from './headings';
import { keyColumn } from './name-column';
import { type Cell, headingNumberer, type LayoutChoices, type Row, type Sheet } from './sheet';
import { BLANK, sortLines, UNITS_LABEL } from './sort-lines';
import type { Table } from './tables';
import type { Vocabulary } from './vocabulary';

export const UNCALCULATED = 'was never calculated. Open the workbook in a spreadsheet, recalculate it, and save it.';

export const CURVE_TABLE =
  'This looks like a curve table: where the assets’ names would be, it has rising numbers. If those are names, say whether each asset is a row or a column.';

/** What a curve's first column is headed. */
const CURVE_AXIS = /^(level|lvl|time|distance|range|rank|tier|x)\b/i;

export interface ReadTable extends Omit<Sheet, 'decimal' | 'skipped' | 'layout'> {
  readonly layout: { readonly nameColumn: string; readonly headings: readonly string[] };
  readonly skipped: readonly Line[];
  readonly unitRows: readonly Line[];
}

/** A workbook's cell keeps its type. Text is as the line has it, unless it is merged from another cell than the name. */
function valueAt({ cells, typed }: Line, column: number, name: string): Json {
  const [text = '', cell] = [cells[column], typed?.[column]];
  if (cell && (typeof cell.value !== 'string' || cell.isUncalculated)) return cell.value;
  const merged = cell?.isMerged ? String(cell.value).trim() : '';
  const said = text || (merged === name ? '' : merged);
  return BLANK.test(said) ? '' : rearm(said);
}

/** A row that says only `min` may speak of a minimum. */
const isOfUnits = ({ cells }: Line): boolean =>
  cells.some((cell) => UNITS_LABEL.test(cell) || !/^(min)?$/i.test(unitIn(cell) ?? ''));

/** The name column is the user's own choice, where this table has such a heading. */
export function readTable(
  table: Table,
  { isKnown, qualifies, namesField, membersIn }: Vocabulary,
  delimiter: string,
  choices: LayoutChoices,
): Result<ReadTable> {
  const { head, body, over } = table;
  const isUsed = (column: number): boolean => Boolean(head.cells[column]) || body.some(({ cells }) => cells[column]);
  const headings = head.cells.map((cell, column) => cell.replace(/\s+/g, ' ') || `Column ${column + 1}`);
  const first = head.cells.findIndex((_, column) => isUsed(column));
  const { nameColumn } = choices;
  const chosen = nameColumn === undefined ? -1 : headings.map(plainName).indexOf(plainName(nameColumn));
  const key = chosen >= 0 ? chosen : keyColumn(table, first, isKnown);
  if (key < 0)
    return fail(
      `No column names the assets: the first is “${head.cells[first]}”, and none is headed Name. Add one, or choose the name column.`,
    );

  const { assets, summaries, unitRows, skipped } = sortLines(table, first, key, isKnown, choices);
  const nameOf = ({ cells }: Line): string => rearm(cells[key] ?? '');
  const isUnasked = chosen < 0 && choices.orientation === undefined;
  if (isUnasked && CURVE_AXIS.test(headings[key] ?? '') && assets.length > 1 && rises(assets.map(nameOf)))
    return fail(CURVE_TABLE);

  const groups = over && !unitRows.includes(over) ? groupsOver(over, head, key) : [];
  const numbered = headingNumberer();
  const all = headings.flatMap((heading, column) => {
    if (column === key || !isUsed(column)) return [];
    const withUnits = unitRows.reduce((said, line) => {
      const unit = unitIn(line.cells[column] ?? '');
      return unit?.toLowerCase() === 'min' && !isOfUnits(line) ? `${said} (min)` : inUnit(said, unit);
    }, heading);
    const { name = '', unit } = groups[column] ?? {};
    const isQualified =
      name &&
      namesField(heading) &&
      qualifies(
        name,
        headings.filter((_, at) => groups[at]?.name === name),
      );
    return { column, unit, heading: numbered(isQualified ? name + UNDER + withUnits : withUnits) };
  });

  // Hidden cells have helped to tell the layout, since a row of units may be hidden. Their values stay out.
  const isHidden = (cell: Cell | null | undefined): boolean => !choices.hidden && cell?.isHidden === true;
  const areHidden = (cells: readonly (Cell | null | undefined)[] = []): boolean =>
    cells.some(isHidden) && cells.every((cell) => !cell || isHidden(cell));
  const shown = assets.filter(({ typed }) => !areHidden(typed));
  const columns = all.filter(({ column }) => !areHidden(shown.map(({ typed }) => typed?.[column])));
  const isLeft = new Set<unknown>([...shown, ...columns]);

  const opened = new Set<string>();
  const rows = shown.map((line): Row => {
    const name = nameOf(line);
    const [cells, typed] = [new Map<string, Json>(), new Map<string, Cell>()];
    for (const { column, heading } of columns) {
      const [value, cell] = [valueAt(line, column, name), line.typed?.[column]];
      if (value === '' || isHidden(cell)) continue;
      const isStruct = typeof value === 'string' && value.startsWith('(') && !isKnown(heading);
      const members = isStruct ? membersIn(value, heading) : undefined;
      if (members) opened.add(heading);
      for (const [member, held] of members ?? [[heading, value]]) cells.set(member, held);
      if (cell?.unit || cell?.isUncalculated) typed.set(heading, cell);
    }
    const isTooLong = line.cells.slice(head.cells.length).some((cell) => cell !== '');
    const fault = line.typed?.[key]?.isUncalculated
      ? `The formula for its name ${UNCALCULATED}`
      : isTooLong
        ? `It has ${line.cells.length} cells under ${head.cells.length} headings. A value with “${delimiter}” in it needs quotes.`
        : undefined;
    return {
      name,
      where: line.where,
      cells,
      ...(typed.size > 0 && { typed }),
      mayBeSummary: summaries.has(line),
      fault: line.fault ?? fault,
    };
  });

  const inRows = opened.size > 0 ? rows.flatMap(({ cells }) => [...cells.keys()]) : [];
  return succeed({
    columns: [...new Set([...columns.map(({ heading }) => heading).filter((one) => !opened.has(one)), ...inRows])],
    rows,
    sharedUnits: new Map(columns.flatMap(({ unit, heading }) => (unit ? [[heading, unit]] : []))),
    skipped,
    summaries: skipped
      .filter((line) => summaries.has(line))
      .map(nameOf)
      .filter(Boolean),
    hidden: [
      ...assets.filter((line) => !isLeft.has(line)).map((line) => nameOf(line) || line.where),
      ...all.filter((one) => !isLeft.has(one)).map(({ heading }) => heading),
      // In a table of names, keys and values, a hidden row is one cell of an asset.
      ...shown.flatMap((line) =>
        columns.flatMap(({ column, heading }) =>
          isHidden(line.typed?.[column]) ? `${nameOf(line)}’s ${heading}` : [],
        ),
      ),
    ],
    unitRows,
    layout: { nameColumn: headings[key] ?? '', headings: headings.filter((_, column) => isUsed(column)) },
  });
}
