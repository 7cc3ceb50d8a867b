import Papa from 'papaparse';
import { unitOf } from './headings';
import type { Cell, WorkbookTab } from './sheet';
import type { IsKnown } from './vocabulary';

/** A row of a spreadsheet, or once that has been turned, a column. */
export interface Line {
  /** From 1. */
  readonly number: number;
  /** As in “Line 4”. */
  readonly where: string;
  /** As they are shown. The layout is told from these. */
  readonly cells: readonly string[];
  /** In a text file, the same with their spaces. */
  readonly untrimmed?: readonly string[];
  /** In a workbook, what each holds. The values are taken from these. */
  readonly typed?: readonly (Cell | null | undefined)[];
  /** For a row of headings, the line of their groups, where that is not simply the line above. */
  readonly over?: Line;
  /** Why it cannot be read at all. */
  readonly fault?: string;
}

/** Cells, before anything is known of what they mean. */
export interface Grid {
  readonly lines: readonly Line[];
  /** Empty for a workbook. */
  readonly delimiter: string;
}

const DELIMITERS = [',', ';', '\t', '|'];
export const HEAD = 50;

function split(text: string, delimiter: string, preview = 0): Line[] {
  const lines: Line[] = [];
  let number = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    preview,
    step({ data, errors }) {
      const fault = errors.length > 0 ? 'A quote in it is not closed. The file may have been cut off.' : undefined;
      lines.push({ number, where: `Line ${number}`, cells: data.map((cell) => cell.trim()), untrimmed: data, fault });
      number += data.join('').split('\n').length;
    },
  });
  return lines;
}

function shownText(cell: Cell | null): string {
  if (!cell) return '';
  // It stands where a number would.
  if (cell.isUncalculated) return '0';
  if (typeof cell.value !== 'string') return [cell.value, cell.unit].join(' ').trim();
  const text = cell.value.replace(/\s*[\r\n]+\s*/g, ' ').trim();
  // A title, a label or a name that is merged stays one cell.
  return cell.isMerged && !isAmount(text) && unitOf(text) === undefined ? '' : text;
}

export const gridOfWorkbook = ({ rows }: WorkbookTab): Grid => {
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  const lines = rows.map((typed, index) => ({
    number: index + 1,
    where: `Row ${index + 1}`,
    cells: Array.from({ length: width }, (_, column) => shownText(typed[column] ?? null)),
    typed,
  }));
  return { lines, delimiter: '' };
};

export const filled = ({ cells }: Line): number => cells.filter((cell) => cell !== '').length;

/** The first cell of a row of headings may be blank. */
export const widthOf = (line: Line): number => filled(line) + Number(line.cells[0] === '' && filled(line) > 0);

/** `2.5`, `1,800 cm` or `35%`, and not `2nd fuse`. */
export const isAmount = (cell: string): boolean =>
  /^[-+−]?[.,]?\d[\d.,'’\s]{0,40}(e[-+]?\d+)?\s?[a-z°%×/²]{0,7}$/i.test(cell);

/** It has several cells and no number, as a row of headings does. */
export const isText = (line: Line): boolean => !line.fault && widthOf(line) > 1 && !line.cells.some(isAmount);

/** Amounts, each larger than the last. */
export const rises = (cells: readonly string[]): boolean =>
  cells
    .map((cell) => (isAmount(cell) ? Number.parseFloat(cell.replace(',', '.')) : Number.NaN))
    .every((amount, at, amounts) => amount > (amounts[at - 1] ?? -Infinity));

/** The lines that a layout is told from: the first few, or as many from the headings on if the user has said where they are. */
export const headOf = (lines: readonly Line[], headingLine = 1): Line[] =>
  lines.filter(({ number }) => number >= headingLine).slice(0, HEAD);

/** Null where no delimiter gives two columns. The one that sets the most known names apart wins, and then the most regular. */
export function readGrid(source: string, isKnown: IsKnown, headingLine = 1): Grid | null {
  // A line break inside a cell stays as it is.
  const text = source.replace(/(?<![^,;\t|\r\n])("[^"]*(?:""[^"]*)*")|\r\n?/g, (_, quoted = '\n') => quoted);
  // Excel's way to state the delimiter.
  const stated = /^"?sep=(.)"?\n/.exec(text)?.[1];
  const [best] = (stated ? [stated] : DELIMITERS)
    .map((delimiter) => {
      const lines = headOf(split(text, delimiter, headingLine - 1 + HEAD), headingLine).filter(
        ({ cells }) => cells.length > 1,
      );
      const alike = ({ cells }: Line): number => lines.filter((other) => other.cells.length === cells.length).length;
      return {
        delimiter,
        known: lines.flatMap(({ cells }) => cells).filter(isKnown).length,
        regular: Math.max(0, ...lines.map(alike)),
        width: Math.max(0, ...lines.map(widthOf)),
      };
    })
    .filter(({ width }) => width > 1)
    .sort((a, b) => b.known - a.known || b.regular - a.regular || b.width - a.width);
  return best ? { delimiter: best.delimiter, lines: split(text, best.delimiter).slice(stated ? 1 : 0) } : null;
}

/** `A`, and after `Z`, `AA`. */
export const columnLetter = (index: number): string =>
  (index >= 26 ? columnLetter(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
