import Papa from 'papaparse';
import { rearm } from '../../fields/formula-guard';
import { decimalMarkOf } from '../../fields/written-number';
import { sameData } from '../../json';
import { fail, type Result, succeed } from '../../result';
import { type Row, type Sheet, uniqueHeading } from './sheet';

const DELIMITERS = [',', ';', '\t', '|'];
/** The headings are looked for among this many rows. */
const HEAD = 50;
const NAME_HEADING = /^(---|name|row ?name)$/i;
/** A spreadsheet's summary of the rows above it. */
const SUMMARY = /^((grand |sub)?totals?|sum|average):?$/i;

interface Line {
  readonly number: number;
  readonly cells: readonly string[];
  readonly fault: string | undefined;
}

function split(text: string, delimiter: string, preview = 0): Line[] {
  const lines: Line[] = [];
  let number = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    preview,
    step({ data, errors }) {
      const fault = errors.length > 0 ? 'A quote in it is not closed. The file may have been cut off.' : undefined;
      lines.push({ number, cells: data.map((cell) => cell.trim()), fault });
      number += data.join('').split('\n').length;
    },
  });
  return lines;
}

const filled = ({ cells }: Line): number => cells.filter((cell) => cell !== '').length;

/** The row of headings names the most known columns. Failing that, it is the first that is as wide as the table. */
function findHeadings(text: string, delimiters: readonly string[], isKnown: (heading: string) => boolean) {
  const candidates = delimiters.flatMap((delimiter) => {
    const lines = split(text, delimiter, HEAD);
    return lines.map((line, index) => ({
      delimiter,
      index,
      known: line.cells.length < 2 ? 0 : line.cells.filter((cell) => NAME_HEADING.test(cell) || isKnown(cell)).length,
      // Its first cell may be blank.
      width: filled(line) + Number(line.cells[0] === '' && filled(line) > 0),
      regular: lines.filter(({ cells }) => cells.length > 1 && cells.length === line.cells.length).length,
    }));
  });
  return candidates
    .filter(({ width }) => width > 1)
    .sort((a, b) => b.known - a.known || b.regular - a.regular || b.width - a.width)[0];
}

/** Reads a table as people save it. `isKnown` tells the headings from a title above them. */
export function readCsv(source: string, isKnown: (heading: string) => boolean): Result<Sheet> {
  const text = source.replace(/\r\n?/g, '\n');
  // Excel's way to state the delimiter.
  const stated = /^"?sep=(.)"?\n/.exec(text)?.[1];
  const found = findHeadings(text, stated ? [stated] : DELIMITERS, isKnown);
  const lines = found ? split(text, found.delimiter) : [];
  const head = found && lines[found.index];
  if (!found || !head) {
    return fail('No table was found. It needs a row of headings, and then a row for each asset with its name first.');
  }

  const body = lines.slice(found.index + 1).filter(({ cells }) => !sameData(cells, head.cells));
  const first = head.cells.findIndex((heading, column) => heading !== '' || body.some(({ cells }) => cells[column]));
  const namesFirst = !isKnown(head.cells[first] ?? '') && !head.cells.slice(first + 1).some((cell) => cell === '---');
  const key = namesFirst ? first : head.cells.findIndex((heading) => NAME_HEADING.test(heading));
  if (key < 0) {
    return fail(`The first column names the assets, but here it is “${head.cells[first]}”. Put the names before it.`);
  }

  const columns = new Map<number, string>();
  const taken = new Set<string>();
  head.cells.forEach((heading, column) => {
    if (column === key || (heading === '' && !body.some(({ cells }) => cells[column]))) return;
    const unique = uniqueHeading(heading || `Column ${column + 1}`, (candidate) => taken.has(candidate));
    taken.add(unique);
    columns.set(column, unique);
  });

  const skipped = lines.slice(stated ? 1 : 0, found.index).filter(filled);
  const rows: Row[] = [];
  for (const [index, line] of body.entries()) {
    const { number, cells } = line;
    if (filled(line) === 0) continue;
    const previous = body[index - 1];
    const setApart = cells.length < head.cells.length || (previous && filled(previous) === 0);
    const isNote = cells[first]?.startsWith('#') || (filled(line) === 1 && cells[first] && setApart);
    const isSummary = rows.length > 0 && SUMMARY.test(cells[key] ?? '');
    if ((isNote || isSummary) && !line.fault) {
      skipped.push(line);
      continue;
    }
    const tooLong = cells.slice(head.cells.length).some((cell) => cell !== '');
    rows.push({
      name: rearm(cells[key] ?? ''),
      where: `Line ${number}`,
      cells: new Map(
        [...columns].flatMap(([column, heading]) => (cells[column] ? [[heading, rearm(cells[column])]] : [])),
      ),
      fault:
        line.fault ??
        (tooLong
          ? `It has ${cells.length} cells under ${head.cells.length} headings. A value with “${found.delimiter}” in it needs quotes.`
          : undefined),
    });
  }

  return succeed({
    columns: [...columns.values()],
    rows,
    decimal: decimalMarkOf(
      rows.flatMap(({ cells }) => [...cells.values()].map(String)),
      found.delimiter === ';',
    ),
    skipped: skipped.map(({ number, cells }) => `Line ${number}: ${cells.filter(Boolean).join(' ')}`),
  });
}
