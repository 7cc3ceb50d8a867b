import { own } from '../../base/json';
import { pullOf } from '../../document/classes/pulled';
import { KEY_COLUMN, rowOf } from '../../document/classes/tables';
import type { AssetDocument } from '../../document/document';
import { printCsv } from '../../sheets/print-csv';
import type { TableFormat } from './cells';
import { type ClassTable, cellTextOf, rowNameFor } from './class-tables';

/** Unreal's JSON names a row under `Name`, which a row struct may have as a member too. */
export const SPARE_KEY = 'RowName';

export function headingOf({ record, columns }: ClassTable, column: string, format: TableFormat): string {
  const recorded = record?.format === format ? own(record.headings ?? {}, column) : undefined;
  const heading = recorded ?? (column === KEY_COLUMN && format === 'json' ? 'Name' : column);
  return column === KEY_COLUMN && format === 'json' && columns.includes(heading) ? SPARE_KEY : heading;
}

/** Unreal reads one key of JSON as both a row's name and its member, so a pulled table in which the two agree needs no other. */
export function isNamedByMember({ record, columns, rows }: ClassTable): boolean {
  const key = own(record?.headings ?? {}, KEY_COLUMN) ?? 'Name';
  return (
    columns.includes(key) &&
    rows.some(({ document }) => pullOf(document)) &&
    rows.every(({ document }) => own(document.values, key) === rowNameFor(document))
  );
}

/** In a CSV, the first column is the key whatever it is called. */
export const csvColumnsOf = ({ columns }: ClassTable): string[] => [...new Set([KEY_COLUMN, ...columns])];

/** The headings, and then each row. */
export function csvCellsOf(table: ClassTable): string[][] {
  const columns = csvColumnsOf(table);
  return [
    columns.map((column) => headingOf(table, column, 'csv')),
    ...table.rows.map(({ document }) => columns.map((column) => cellTextOf(table.record, document, column, 'csv'))),
  ];
}

export const printCsvTable = (table: ClassTable, cells = csvCellsOf(table)): string =>
  printCsv(cells, table.record?.format === 'csv' ? table.record : {});

export function printJsonTable(table: ClassTable): string {
  const { record, rows } = table;
  const columns = isNamedByMember(table) ? table.columns.filter((column) => column !== KEY_COLUMN) : table.columns;
  const { newline = '\n', end = newline, indent = '  ', beforeBrace = ' ' } = record?.format === 'json' ? record : {};
  const labels = new Map(columns.map((column) => [column, JSON.stringify(headingOf(table, column, 'json'))]));
  const block = (open: string, lines: readonly string[], close: string, margin: string): string =>
    `${open}${lines.map((line) => newline + margin + indent + line).join(',')}${newline}${margin}${close}`;
  function printRow(asset: AssetDocument): string {
    const { order } = rowOf(asset.json) ?? {};
    const ordered = order ? [...new Set([...order.filter((column) => labels.has(column)), ...columns])] : columns;
    const cells = ordered.flatMap((column) => {
      const text = cellTextOf(record, asset, column, 'json');
      return text ? `${labels.get(column)}:${text.startsWith('{') ? beforeBrace : ' '}${text}` : [];
    });
    return block('{', cells, '}', indent);
  }
  return (
    block(
      '[',
      rows.map(({ document }) => printRow(document)),
      ']',
      '',
    ) + end
  );
}

export const printTable = (table: ClassTable, format: TableFormat): string =>
  format === 'csv' ? printCsvTable(table) : printJsonTable(table);
