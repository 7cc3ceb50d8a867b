import Papa from 'papaparse';

/** Where semicolons part the cells, a spreadsheet would start a new one in unquoted text. */
const quotes = (cell: string): boolean => /[;\t]/.test(cell);

/** As a file. Without a byte order mark, Excel reads it in the system's code page. */
export function printCsv(rows: string[][]): string {
  const text = `${Papa.unparse(rows, { quotes })}\r\n`;
  return /[^\0-\x7f]/.test(text) ? `\ufeff${text}` : text;
}
