import { fail, type Result, succeed } from '../../base/result';
import { KEY_COLUMN } from '../../document/classes/tables';
import type { Written } from '../../fields/property-text';
import { plainName } from '../../fields/suggest';
import { decimalMarkOf, readWrittenNumber } from '../../fields/written-number';
import { tidy } from '../../math/scalar';
import { filled, gridOfWorkbook, headOf, type Line, readGrid, widthOf } from '../../sheets/grid';
import { KEY_MARK, NAME_HEADING } from '../../sheets/headings';
import { printCsv } from '../../sheets/print-csv';
import { NO_TABLE } from '../../sheets/read-spreadsheet';
import { UNCALCULATED } from '../../sheets/read-table';
import { type Cell, headingNumberer, type Tab, type TextTab } from '../../sheets/sheet';
import { isVacant, leafOf, writtenInCsv } from './cells';
import type { SourceChoices, SourceTable } from './source';

// As Unreal reads a CSV: a row of headings, then a record in each line, and its name first. No row is a summary or a comment.

interface TextLine {
  readonly where: string;
  readonly texts: readonly string[];
}

function textOf(cell: Cell | null | undefined): string {
  if (typeof cell?.value === 'boolean') return cell.value ? 'True' : 'False';
  return String(cell?.unit === '%' ? tidy(Number(cell.value) / 100) : (cell?.value ?? ''));
}

/** A title or a note above the headings fills far fewer cells than they do. */
function headingsAmong(lines: readonly Line[]): Line | undefined {
  const head = headOf(lines);
  const widest = Math.max(...head.map(widthOf));
  const isMarked = ({ cells }: Line): boolean => cells[0] === KEY_MARK;
  const first = head.find((line) => isMarked(line) || (widthOf(line) > 1 && 2 * widthOf(line) > widest));
  return head.find((line) => isMarked(line) && line.cells.some((cell) => /\p{L}/u.test(cell))) ?? first;
}

const turned = (lines: readonly TextLine[]): TextLine[] =>
  (lines[0]?.texts ?? []).map((_, column) => ({
    where: `Column ${column + 1}`,
    texts: lines.map(({ texts }) => texts[column] ?? ''),
  }));

/** A spreadsheet in another language writes `2,5`, which Unreal cannot read. Only a column of nothing but numbers changes. */
function withPoints(
  rows: readonly TextLine[],
  key: number,
  mark: SourceChoices['decimal'],
  delimiter: string,
): TextLine[] {
  const numeric = (rows[0]?.texts ?? []).map(
    (_, column) =>
      column !== key &&
      rows.every(
        ({ texts: { [column]: text = '' } }) =>
          isVacant(leafOf(text)) || (/\d\s*$/.test(text) && readWrittenNumber(text, '', 'point').ok),
      ),
  );
  const numbers = rows.flatMap(({ texts }) => texts.filter((_, column) => numeric[column]));
  const decimal = mark ?? decimalMarkOf(numbers, delimiter === ';');
  return rows.map(({ where, texts }) => ({
    where,
    texts: texts.map((text, column) => {
      const isPlain = decimal === 'point' ? /^[-+\d.e]*$/i.test(text.trim()) : /^[-+\d]*$/.test(text.trim());
      if (!numeric[column] || isPlain || isVacant(leafOf(text))) return text;
      const read = readWrittenNumber(text, '', decimal);
      if (!read.ok) throw new Error(`${where}: ${read.error}`);
      const decimals = (decimal === 'comma' ? /,(\d+)\s*$/ : /\.(\d+)\s*$/).exec(text)?.[1];
      return decimals ? read.value.toFixed(Math.min(decimals.length, 20)) : String(read.value);
    }),
  }));
}

function layoutOf({ text, hasMark }: TextTab, head: readonly string[], row: readonly string[]): SourceTable['layout'] {
  const newline = /^[^\n]*[^\r]\n/.test(text) ? '\n' : '\r\n';
  const quotes = (['values', 'all'] as const).find((style) =>
    text.includes(printCsv([[...head], [...row]], { newline, end: '', quotes: style, hasMark: false })),
  );
  const end = text.slice(text.trimEnd().length).replace(/[^\r\n]/g, '');
  return {
    format: 'csv',
    newline,
    ...(end !== newline && { end }),
    ...(quotes && { quotes }),
    ...(hasMark !== undefined && { hasMark }),
  };
}

/** Every cell of a CSV or of a workbook's sheet, hidden or not: a row that stayed out would be missing from the export. */
export function readCsvSource(tab: Tab, name: string, choices: SourceChoices): Result<SourceTable> {
  const { headingRow, nameColumn, orientation, decimal } = choices;
  const grid = 'text' in tab ? readGrid(tab.text, (cell) => NAME_HEADING.test(cell), headingRow) : gridOfWorkbook(tab);
  const lines = grid?.lines.filter((line) => filled(line) > 0) ?? [];
  const top = headingRow === undefined ? headingsAmong(lines) : lines.find(({ number }) => number === headingRow);
  if (!grid || !top) return fail(headingRow === undefined ? NO_TABLE : `No table starts at line ${headingRow}.`);
  const below = lines.slice(lines.indexOf(top));
  const faulty = below.find(({ fault, typed }) => fault || typed?.some((cell) => cell?.isUncalculated));
  if (faulty) return fail(`${faulty.where}: ${faulty.fault ?? `A formula in it ${UNCALCULATED}`}`);
  const tooLong = below.find(({ cells }) => cells.slice(top.cells.length).some(Boolean));
  if (tooLong)
    return fail(
      `${tooLong.where} has ${tooLong.cells.length} cells under ${top.cells.length} headings. A value with “${grid.delimiter}” in it needs quotes.`,
    );

  const upright = below.map(({ where, untrimmed, typed = [] }) => ({
    where,
    texts: top.cells.map((_, column) => untrimmed?.[column] ?? textOf(typed[column])),
  }));
  const [head, ...body] = orientation === 'columns' ? turned(upright) : upright;
  const headings = head?.texts ?? [];
  const used = [...headings.keys()].filter((at) => headings[at]?.trim() || body.some(({ texts }) => texts[at]?.trim()));
  const key = used.find((at) => headings[at]?.trim() === KEY_MARK) ?? used[0] ?? 0;
  const titled = used.find((at) => plainName(headings[at] ?? '') === plainName(nameColumn ?? '\0'));
  if (nameColumn !== undefined && titled === undefined)
    return fail(`It has no column “${nameColumn}” to take the names from.`);
  const numbered = headingNumberer();
  const columns = used.map((at) => {
    const heading = headings[at] ?? '';
    return { at, heading, name: numbered(at === key ? KEY_COLUMN : heading.trim() || `Column ${at + 1}`) };
  });
  const renamed = columns.flatMap(({ name, heading }) => (name === heading ? [] : [[name, heading] as const]));
  const isEngines = grid.delimiter === '' || (grid.delimiter === ',' && decimal === undefined);
  // Equal cells are one object, which a long table reads once.
  const written = new Map<string, Written>();
  const cellOf = (text: string): Written => {
    const cell = written.get(text) ?? writtenInCsv(text);
    written.set(text, cell);
    return cell;
  };
  return succeed({
    name,
    layout: {
      ...('text' in tab ? layoutOf(tab, headings, body[0]?.texts ?? []) : { format: 'csv' }),
      ...(renamed.length > 0 && { headings: Object.fromEntries(renamed) }),
    },
    columns: columns.map((column) => column.name),
    rows: (isEngines ? body : withPoints(body, key, decimal, grid.delimiter)).map(({ where, texts }) => ({
      where,
      name: texts[key] ?? '',
      title: titled === undefined ? undefined : texts[titled],
      cells: new Map(columns.map(({ at, name }) => [name, cellOf(texts[at] ?? '')])),
    })),
    skipped: lines
      .slice(0, lines.indexOf(top))
      .map(({ where, cells }) => `${where}: ${cells.filter(Boolean).join(' ')}`),
  });
}
