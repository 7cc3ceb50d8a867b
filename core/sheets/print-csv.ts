import Papa from 'papaparse';

export interface CsvStyle {
  readonly newline?: string;
  /** What follows the last row. */
  readonly end?: string;
  /** Which cells get quotes although they need none. Unreal quotes the values, and not the headings or the rows' names. */
  readonly quotes?: 'values' | 'all';
  /** Whether it starts with a byte order mark. Unless this says, it does if it is not ASCII. */
  readonly hasMark?: boolean;
}

/** Where semicolons part the cells, a spreadsheet would start a new one in unquoted text. */
const needsQuotes = (cell: string): boolean => /[;\t]/.test(cell);

/** As a file. Without a byte order mark, Excel reads it in the system's code page. */
export function printCsv(
  rows: string[][],
  { newline = '\r\n', end = newline, quotes, hasMark }: CsvStyle = {},
): string {
  const lines = rows.map((cells, row) =>
    Papa.unparse([cells], {
      quotes: (cell, column) => quotes === 'all' || (quotes === 'values' && row > 0 && column > 0) || needsQuotes(cell),
    }),
  );
  const text = lines.join(newline) + end;
  return (hasMark ?? /[^\0-\x7f]/.test(text)) ? `\ufeff${text}` : text;
}
