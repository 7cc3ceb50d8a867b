import { filled, HEAD, headOf, isAmount, isText, type Line, rises, widthOf } from './grid';
import { KEY_MARK, NAME_HEADING } from './headings';
import type { IsKnown } from './vocabulary';

// Finds the tables in a sheet. No line is ever read under the headings of another table.

export interface Table {
  readonly head: Line;
  readonly body: readonly Line[];
  /** The line just above the headings, which may hold their units or their groups. */
  readonly over?: Line | undefined;
}

const knownIn = ({ cells }: Line, isKnown: IsKnown): number =>
  cells.length < 2 ? 0 : cells.filter((cell) => NAME_HEADING.test(cell) || isKnown(cell)).length;

/** `Falloff, 1 m, 3 m, 5 m`: rising amounts of one unit, where the rows above have bare numbers. */
function isScale({ cells }: Line, above: readonly Line[]): boolean {
  const steps = cells.filter(Boolean).slice(1);
  const units = new Set(steps.map((cell) => (isAmount(cell) ? /[a-z]+$/i.exec(cell)?.[0] : undefined)));
  const isBare = above.slice(-HEAD).every((line) => !line.cells.some((cell) => isAmount(cell) && /[a-z]$/i.test(cell)));
  return steps.length > 1 && units.size === 1 && !units.has(undefined) && rises(steps) && isBare;
}

/** A row of headings names some fields. Where none does, it is the first that is as wide as the table. */
function firstHeading(lines: readonly Line[], isKnown: IsKnown): number {
  const wide = headOf(lines).filter((line) => widthOf(line) > 1);
  const alike = ({ cells }: Line): number => wide.filter((other) => other.cells.length === cells.length).length;
  const [best] = wide.toSorted(
    (a, b) => knownIn(b, isKnown) - knownIn(a, isKnown) || alike(b) - alike(a) || widthOf(b) - widthOf(a),
  );
  if (!best) return -1;
  // A table above it counts, but a title or a row of groups does not: those have no numbers under them.
  const above = lines.slice(0, lines.indexOf(best));
  const earlier = above.findIndex((line, index) => {
    const [next] = above
      .slice(index + 1)
      .filter((below) => widthOf(below) > 1 && (!isText(below) || knownIn(below, isKnown) > 1));
    return isText(line) && knownIn(line, isKnown) > 0 && next !== undefined && !isText(next);
  });
  return earlier >= 0 ? earlier : lines.indexOf(best);
}

const REMARKS = /^(notes?|comments?|desc(ription)?|tier|category|type|rarity|status|owner)$/i;
/** A label over values that are no assets. */
const ASIDE = /^(constants|globals?|(global )?settings|parameters|assumptions|legend|lookups?):?$/i;

/** Tables that stand side by side have an empty column between them, and each its own names. */
function sideBySide(table: Table, isKnown: IsKnown): Table[] {
  const { head, body, over } = table;
  const first = head.cells.find(Boolean);
  const starts = head.cells.flatMap((cell, column) => {
    const names = body.flatMap(({ cells }) => cells[column] || []);
    const hasValues = body.some(({ cells }) => cells.slice(column + 1).some(isAmount));
    const holdsNames =
      !isKnown(cell) &&
      !REMARKS.test(cell) &&
      hasValues &&
      !names.some(isAmount) &&
      names.length > 0 &&
      new Set(names).size === names.length;
    const isKey = NAME_HEADING.test(cell) || (cell !== '' && (cell === first || holdsNames));
    const isApart = head.cells[column - 1] === '' && body.every(({ cells }) => !cells[column - 1]);
    return isKey && isApart && head.cells.slice(0, column).filter(Boolean).length > 1 ? column : [];
  });
  if (starts.length === 0) return [table];
  return [0, ...starts].map((from, index) => {
    const cut = (line: Line): Line => ({
      ...line,
      cells: line.cells.slice(from, starts[index]),
      typed: line.typed?.slice(from, starts[index]),
    });
    return { head: cut(head), body: body.map(cut), over: over && cut(over) };
  });
}

/** `headingLine` is the user's own choice for the first table. `above` is what comes before that. */
export function findTables(
  lines: readonly Line[],
  isKnown: IsKnown,
  headingLine?: number,
): { tables: Table[]; above: Line[] } {
  const first =
    headingLine === undefined ? firstHeading(lines, isKnown) : lines.findIndex(({ number }) => number === headingLine);
  const head = lines[first];
  if (!head) return { tables: [], above: [] };
  let table = { head, body: [] as Line[], over: head.over ?? lines[first - 1] };
  const tables = [table];
  /** The columns in which the present table has had a number. */
  let numeric = new Set<number>();

  function startsTable(line: Line, previous: Line | undefined, next: Line | undefined): boolean {
    const key = table.head.cells.findIndex(Boolean);
    const texts = line.cells.filter(Boolean);
    const followsGap = previous !== undefined && filled(previous) <= 1 && numeric.size > 0;
    if (followsGap && !line.fault && (isScale(line, table.body) || (texts.length === 1 && ASIDE.test(texts[0] ?? ''))))
      return true;
    if (!isText(line)) return false;
    if (String(line.cells) === String(table.head.cells)) return true;
    // A generated file holds one table, and right under any headings come units and descriptions.
    if (table.head.cells[0] === KEY_MARK && line.cells[0] !== KEY_MARK) return false;
    if (table.body.length < 4 && table.body.every((above) => filled(above) > 0 && isText(above))) return false;
    if (line.cells[key] === table.head.cells[key] || NAME_HEADING.test(texts[0] ?? '') || knownIn(line, isKnown) > 1)
      return true;
    const isApart = previous !== undefined && filled(previous) <= 1 && new Set(texts).size === texts.length;
    const overNumbers = [...numeric].filter((column) => column !== key).map((column) => line.cells[column] ?? '');
    const words = overNumbers.filter(
      (cell) => /\p{L}{2}/u.test(cell) && !/^(tbd|none|unlimited|forever|never)$/i.test(cell),
    );
    const isAllWords =
      new Set(words).size > 1 && new Set(words).size === overNumbers.length && next?.cells.some(isAmount) === true;
    return words.length > 0 && (isApart || isAllWords || knownIn(line, isKnown) > 0);
  }

  for (let index = first + 1; index < lines.length; index++) {
    const line = lines[index] as Line;
    if (startsTable(line, lines[index - 1], lines[index + 1])) {
      // Headings that are only repeated keep the units that they had.
      const isRepeat = String(line.cells) === String(table.head.cells);
      const hasOwn = lines[index + 1] !== undefined && isText(lines[index + 1] as Line);
      const units = isRepeat && !hasOwn ? [table.body[0], table.over].find((one) => one && isText(one)) : undefined;
      const above = lines[index - 1];
      const groups =
        above && isText(above) && !above.cells[line.cells.findIndex(Boolean)] ? table.body.pop() : undefined;
      table = { head: line, body: [], over: line.over ?? groups ?? units };
      tables.push(table);
      numeric = new Set();
    } else {
      table.body.push(line);
      for (const [column, cell] of line.cells.entries())
        if (!numeric.has(column) && isAmount(cell)) numeric.add(column);
    }
  }
  return { tables: tables.flatMap((one) => sideBySide(one, isKnown)), above: lines.slice(0, first).filter(filled) };
}
