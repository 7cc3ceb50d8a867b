import { columnLetter, filled, headOf, isAmount, type Line, rises } from './grid';
import { inUnit, KEY_MARK, NAME_HEADING } from './headings';
import type { Cell } from './sheet';
import type { IsKnown } from './vocabulary';

// A sheet with a field in each row: one asset a column, keys and values, or a name, a key and a value on each line. Each is
// turned, so that the rest of the import meets only an asset in each row.

const VALUE_HEADING = /^((new )?values?|setting|current|amount|new)$/i;
/** The labels are in one of the first few columns. Those before them hold only categories. */
const MOST_INDENT = 4;

const knownIn = ({ cells }: Line, isKnown: IsKnown): number => cells.filter(isKnown).length;

/** The column with the most names of fields that have a value beside them, and how many those are. */
function labelColumn(lines: readonly Line[], isKnown: IsKnown): { column: number; labels: number } {
  const counts = Array.from({ length: MOST_INDENT }, (_, column) => {
    const labelled = lines.filter(({ cells }) => {
      const values = cells.slice(column + 1).filter(Boolean);
      const isHeading =
        !values.some(isAmount) && (values.some(isKnown) || cells.some((cell) => NAME_HEADING.test(cell)));
      return isKnown(cells[column] ?? '') && values.length > 0 && !isHeading;
    });
    return new Set(labelled.map(({ cells }) => cells[column])).size;
  });
  const labels = Math.max(...counts);
  return {
    labels,
    column: labels > 0 ? counts.indexOf(labels) : Math.max(0, lines.find(filled)?.cells.findIndex(Boolean) ?? 0),
  };
}

/** More fields are named down a column than along any row of headings. */
export function isSideways(lines: readonly Line[], isKnown: IsKnown): boolean {
  if (lines.some(({ cells }) => cells[0] === KEY_MARK)) return false;
  const headings = lines.filter(({ cells }) => !cells.some(isAmount));
  const { column, labels } = labelColumn(lines, isKnown);
  const along = headings.map(
    (line) =>
      knownIn(line, isKnown) -
      Number(isKnown(line.cells[column] ?? '') && knownIn(line, isKnown) === 1 && column === 0),
  );
  return labels > Math.max(0, ...along);
}

/** `Name, Property, Value`: each line becomes a cell of the asset that it names. */
function pivoted(head: Line, body: readonly Line[], name: number, label: number, value: number): Line[] {
  const unit = head.cells.findIndex((cell) => /^units?$/i.test(cell));
  const assets = new Map<string, { line: Line; cells: string[]; typed: (Cell | null | undefined)[] }>();
  const columns = new Map<string, number>();
  let current = '';
  for (const line of body) {
    const { cells } = line;
    // A name that is not repeated goes on to the lines below it.
    current = cells[name] || current;
    if (!cells[label]) continue;
    const asset = assets.get(current) ?? { line, cells: [current], typed: [] };
    assets.set(current, asset);
    let heading = inUnit(cells[label], cells[unit]);
    // A field that is given twice takes a column more, where the import can tell whether the two agree.
    while (asset.cells[columns.get(heading) ?? -1] !== undefined) heading += ' ';
    columns.set(heading, columns.get(heading) ?? columns.size + 1);
    asset.cells[columns.get(heading) ?? 0] = cells[value] ?? '';
    asset.typed[columns.get(heading) ?? 0] = line.typed?.[value];
  }
  return [
    { ...head, typed: undefined, cells: ['Name', ...[...columns.keys()].map((heading) => heading.trim())] },
    ...[...assets.values()].map(({ line, cells, typed }) => ({
      ...line,
      typed,
      cells: Array.from(cells, (cell) => cell ?? ''),
    })),
  ];
}

function turnedBlock(head: Line | undefined, body: readonly Line[], label: number, ownName: string): Line[] {
  const value = head?.cells.findIndex((cell) => VALUE_HEADING.test(cell)) ?? -1;
  const name =
    head?.cells
      .slice(0, label)
      .findIndex((cell) => NAME_HEADING.test(cell) || /^(asset|item|weapon|grenade)$/i.test(cell)) ?? -1;
  if (head && value > label && name >= 0) return pivoted(head, body, name, label, value);
  const named = body.find(({ cells }) => NAME_HEADING.test(cells[label] ?? ''));
  const rows = body.filter((line) => line !== named && line.cells.slice(label + 1).some(Boolean));
  const width = [...rows, head].reduce((most, line) => Math.max(most, line?.cells.length ?? 0), 0);
  const fault = body.find((line) => line.fault);
  const lineOf = (column: number, name: string): Line => ({
    number: column + 1,
    where: `Column ${columnLetter(column)}`,
    cells: [name, ...rows.map(({ cells }) => cells[column] ?? '')],
    typed: [(named ?? head)?.typed?.[column], ...rows.map(({ typed }) => typed?.[column])],
    fault: fault && `${fault.where}: ${fault.fault}`,
  });
  return Array.from({ length: width - label }, (_, offset) => {
    const column = label + offset;
    if (offset === 0) return { ...lineOf(column, 'Name'), over: label > 0 ? lineOf(label - 1, '') : undefined };
    const [said, headed = ''] = [named?.cells[column], head?.cells[column]];
    const isLone = (!head && !named && offset === 1) || VALUE_HEADING.test(headed);
    return lineOf(column, said || (isLone ? ownName : headed));
  });
}

/** Where the assets' names would be, it has rising numbers: each row is a curve, and each column a level or a time. */
export function isCurveTable(lines: readonly Line[], isKnown: IsKnown): boolean {
  const { column: label } = labelColumn(lines, isKnown);
  const above = lines
    .slice(
      0,
      Math.max(
        0,
        lines.findIndex(({ cells }) => isKnown(cells[label] ?? '')),
      ),
    )
    .map(({ cells }) => cells.slice(label + 1).filter(Boolean))
    .filter(({ length }) => length > 1);
  const hasNames = lines.some(
    ({ cells }) =>
      NAME_HEADING.test(cells[label] ?? '') && cells.slice(label + 1).some((cell) => cell && !isAmount(cell)),
  );
  return !hasNames && above.length > 0 && above.every(rises);
}

/** Each table of a sideways sheet, turned. A lone asset that the sheet does not name gets `ownName`. */
export function turned(lines: readonly Line[], isKnown: IsKnown, ownName: string, headingLine?: number): Line[][] {
  const { column: label } = labelColumn(headOf(lines, headingLine), isKnown);
  const beside = ({ cells }: Line): string[] => cells.slice(label + 1).filter(Boolean);
  const mayHead = (line: Line): boolean => beside(line).length > 0 && !isKnown(line.cells[label] ?? '');
  const firstField = lines.findIndex((line) => isKnown(line.cells[label] ?? '') && beside(line).length > 0);
  const above = (firstField < 0 ? headOf(lines) : lines.slice(0, firstField)).filter(
    (line) => mayHead(line) && !beside(line).every(isAmount),
  );
  const head =
    lines.find(({ number }) => number === headingLine) ??
    above.find(
      ({ cells }) =>
        NAME_HEADING.test(cells[label] ?? '') &&
        !above.some((line) => beside(line).some((cell) => VALUE_HEADING.test(cell))),
    ) ??
    above.reduce<Line | undefined>(
      (widest, line) => (widest && beside(widest).length >= beside(line).length ? widest : line),
      undefined,
    );

  const blocks = [{ head, body: [] as Line[] }];
  const rest = lines.slice(head ? lines.indexOf(head) + 1 : 0);
  for (const [index, line] of rest.entries()) {
    const block = blocks.at(-1) as (typeof blocks)[number];
    const previous = rest[index - 1];
    const isNamed = block.body.some(({ cells }) => NAME_HEADING.test(cells[label] ?? ''));
    const isLikeHead =
      line.cells[label] === head?.cells[label] || (isNamed && NAME_HEADING.test(line.cells[label] ?? ''));
    const isApart =
      previous !== undefined &&
      filled(previous) === 0 &&
      beside(line).length > 1 &&
      new Set(beside(line)).size === beside(line).length;
    const startsTable =
      block.body.length > 0 &&
      mayHead(line) &&
      !beside(line).some(isAmount) &&
      (isLikeHead || (isApart && !line.cells[label]));
    if (startsTable) blocks.push({ head: line, body: [] });
    else block.body.push(line);
  }
  return blocks.map((block) => turnedBlock(block.head, block.body, label, ownName));
}
