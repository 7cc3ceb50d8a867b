import { isText, type Line } from './grid';
import { NAME_HEADING, readHeading, unitIn, unitOf } from './headings';
import type { SharedUnit } from './sheet';
import { isCommentary } from './sort-lines';
import type { IsKnown } from './vocabulary';

// A row over the headings may hold the first half of each, or group them, and a group may give its columns a unit.

/** The cell that a column falls under: its own, the one merged over it, or else the nearest to its left. */
function groupsOf({ cells, typed }: Line, width: number): { text: string; from: number; isSure: boolean }[] {
  let [text, from] = ['', 0];
  return Array.from({ length: width }, (_, column) => {
    const [cell, merged] = [cells[column], typed?.[column]?.isMerged ? typed[column] : undefined];
    // A workbook tells where a merged cell ends.
    const isPastMerge = typed?.[column - 1]?.isMerged && !merged;
    const said = merged ? String(merged.value).trim() : cell;
    if ((said && !(merged && said === text)) || isPastMerge) [text, from] = [said ?? '', column];
    return { text, from, isSure: Boolean(said) };
  });
}

/** By column, its group's name and unit. What starts at or before the names is a title, and no group. */
export function groupsOver(over: Line, head: Line, nameColumn: number): { name: string; unit?: SharedUnit }[] {
  const isNaming = !isCommentary(over, head, nameColumn);
  return groupsOf(over, head.cells.length).map(({ text, from, isSure }) => {
    if (from <= nameColumn) return { name: '' };
    const unit = unitIn(text);
    // The upper row of two may hold a whole heading, or a unit alone.
    const isName =
      isNaming && !(over === head.over && head.cells[from]?.startsWith(text)) && unitOf(text) === undefined;
    const { names, remarks } = readHeading(text);
    return {
      name: isName ? [names.at(-1), ...remarks].join(' ').trim() : '',
      unit: unit === undefined ? undefined : { unit, ...(!isSure && { doubt: `as “${text}” says` }) },
    };
  });
}

/** `Damage Radius` over `Inner` may be Inner Damage Radius, Damage Inner Radius or Damage Radius Inner. */
function joinings(upper: string, lower: string): string[] {
  const words = upper.split(' ', 8);
  return [...words.keys(), words.length].reverse().map((at) => words.toSpliced(at, 0, lower).join(' '));
}

/** The two lines as one row of headings, if neither is whole without the other. */
function joined(upper: Line, lower: Line, isKnown: IsKnown): Line | undefined {
  const width = Math.max(upper.cells.length, lower.cells.length);
  const groups = groupsOf(upper, width);
  const first = Array.from({ length: width }, (_, at) => upper.cells[at] || lower.cells[at]).findIndex(Boolean);
  const [above = '', below = ''] = [upper.cells[first], lower.cells[first]];
  // An asset's row has a name of its own under the first heading.
  if (above && below && below !== above && !NAME_HEADING.test(below)) return undefined;

  const isHeading = (text: string): boolean => NAME_HEADING.test(text) || isKnown(text);
  const isQualifier = (text = ''): boolean =>
    /^\S+( \S+)?$/.test(text) && (text.toLowerCase() === 'min' || !unitOf(text));
  const sharesGroup = (column: number, other: number): boolean =>
    groups[other]?.text === groups[column]?.text &&
    isQualifier(lower.cells[other]) &&
    lower.cells[other] !== lower.cells[column];
  const columns = groups.map(({ text }, column) => {
    const [own = '', part = ''] = [upper.cells[column], lower.cells[column]];
    if (!part) return { heading: own, needsUpper: isHeading(own) };
    const whole = text && column > first ? joinings(text, part).find(isKnown) : undefined;
    if (whole && !(isKnown(text) && unitIn(part))) return { heading: whole, needsUpper: true, needsLower: true };
    if (isHeading(part)) return { heading: part, needsLower: true };
    // `Base Damage` over `Body` and `Head` is neither of them for certain.
    const isSplit = isKnown(text) && isQualifier(part) && [-1, 1].some((side) => sharesGroup(column, column + side));
    if (isSplit) return { heading: `${text} (${part})`, needsUpper: true, needsLower: true };
    const unit = own && unitIn(part);
    return {
      heading: unit ? `${own} (${unit})` : isHeading(own) ? own : `${own} ${part}`.trim(),
      needsUpper: isHeading(own),
    };
  });
  return columns.some(({ needsUpper }) => needsUpper) && columns.some(({ needsLower }) => needsLower)
    ? { ...upper, cells: columns.map(({ heading }) => heading), typed: undefined, over: upper }
    : undefined;
}

/** Makes one line of each row of headings that takes two, unless the user has said that they start at the second. */
export function withJoinedHeadings(lines: readonly Line[], isKnown: IsKnown, headingLine?: number): Line[] {
  const result: Line[] = [];
  for (const line of lines) {
    const upper = result.at(-1);
    const mayJoin = upper && !upper.over && line.number !== headingLine && isText(line) && isText(upper);
    const both = mayJoin ? joined(upper, line, isKnown) : undefined;
    result.splice(result.length - Number(both !== undefined), 1, both ?? line);
  }
  return result;
}
