import { fail, type Result, succeed } from '../base/result';
import { plainName } from '../fields/suggest';
import { decimalMarkOf } from '../fields/written-number';
import { filled, type Grid, gridOfWorkbook, HEAD, headOf, isAmount, type Line, readGrid, widthOf } from './grid';
import { withJoinedHeadings } from './groups';
import { KEY_MARK, NAME_HEADING, unitsMentionedIn } from './headings';
import { CURVE_TABLE, readTable } from './read-table';
import { type LayoutChoices, type Sheet, type Tab, textsIn } from './sheet';
import { isCurveTable, isSideways, turned } from './sideways';
import { findTables } from './tables';
import type { IsKnown, Vocabulary } from './vocabulary';

export const NO_TABLE =
  'No table was found. It needs a row of headings, and then a row for each asset with its name first.';

const describe = ({ where, cells }: Line): string => `${where}: ${cells.filter(Boolean).join(' ')}`;

/** Null where it has no two columns. */
function gridOf(tab: Tab, isKnown: IsKnown, headingRow?: number): Grid | null {
  if ('text' in tab) return readGrid(tab.text, (cell) => NAME_HEADING.test(cell) || isKnown(cell), headingRow);
  const grid = gridOfWorkbook(tab);
  return headOf(grid.lines, headingRow).some((line) => widthOf(line) > 1) ? grid : null;
}

/** The lines that could hold the headings, for the user to choose from. Null where the text has no columns at all. */
export const firstLinesOf = (tab: Tab, isKnown: IsKnown): { number: number; says: string }[] | null =>
  gridOf(tab, isKnown)
    ?.lines.slice(0, HEAD)
    .filter(filled)
    .map((line) => ({ number: line.number, says: describe(line) })) ?? null;

/** Works out a sheet's layout, as far as the user has not said it, and gives a `Sheet` for each of its tables. */
export function readSpreadsheet(
  tab: Tab,
  ownName: string,
  vocabulary: Vocabulary,
  choices: LayoutChoices,
): Result<Sheet[]> {
  const { isKnown } = vocabulary;
  const { headingRow, nameColumn } = choices;
  const grid = gridOf(tab, isKnown, headingRow);
  if (headingRow !== undefined && !grid?.lines.some((line) => line.number === headingRow && filled(line) > 0))
    return fail(`No table starts at line ${headingRow}. It is empty, has only one column, or is past the end.`);
  if (!grid) return fail(NO_TABLE);
  const { lines, delimiter } = grid;
  const upright = withJoinedHeadings(lines, isKnown, headingRow);
  const orientation = choices.orientation ?? (isSideways(headOf(upright, headingRow), isKnown) ? 'columns' : 'rows');
  if (!choices.orientation && nameColumn === undefined && isCurveTable(headOf(lines, headingRow), isKnown))
    return fail(CURVE_TABLE);
  const { tables, above } =
    orientation === 'rows'
      ? findTables(upright, isKnown, headingRow)
      : {
          tables: turned(lines, isKnown, ownName, headingRow).flatMap(([head, ...body]) =>
            head ? { head, body, over: head.over } : [],
          ),
          above: [],
        };
  if (tables.length === 0) return fail(NO_TABLE);

  const results = tables.map((table) => readTable(table, vocabulary, delimiter, choices));
  const read = results.flatMap((result) => (result.ok ? result.value : []));
  const failure = results.find((result) => !result.ok);
  if (failure) return failure;
  if (nameColumn !== undefined && !read.some((table) => plainName(table.layout.nameColumn) === plainName(nameColumn)))
    return fail(
      `It has no column “${nameColumn}” to take the names from. It has ${read[0]?.layout.headings.join(', ')}.`,
    );

  const texts = read.flatMap(({ rows }) => textsIn(rows));
  const words = new Set(lines.flatMap(({ cells }) => cells.filter((cell) => !isAmount(cell))));
  const mentions = [...new Set([...words].flatMap(unitsMentionedIn))];
  const told = decimalMarkOf(texts, delimiter === ';');
  // A program writes commas between the cells and points in the numbers, in any language.
  const isGenerated = delimiter === ',' && read[0]?.layout.nameColumn === KEY_MARK;
  const decimal = isGenerated && !texts.some((text) => text.includes(',') && isAmount(text)) ? 'point' : told;
  return succeed(
    read.map(({ skipped, unitRows, layout, ...table }, index) => ({
      ...table,
      decimal,
      mentions,
      skipped: [...(index === 0 ? above.filter((line) => !unitRows.includes(line)) : []), ...skipped].map(describe),
      layout: { ...layout, orientation, headingRow: orientation === 'rows' ? tables[index]?.head.number : headingRow },
    })),
  );
}
