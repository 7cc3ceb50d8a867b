import { strToU8, zipSync } from 'fflate';

const cellOf = (value, place) =>
  typeof value === 'number'
    ? `<c r="${place}"><v>${value}</v></c>`
    : `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;

const rowsOf = (rows) =>
  rows
    .map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((value, column) => cellOf(value, `${'ABCDEFGH'[column]}${row + 1}`)).join('')}</row>`,
    )
    .join('');

/** An .xlsx file. Each tab is its rows, or the XML of them. */
export function workbookOf(tabs, otherParts = {}) {
  const names = Object.keys(tabs);
  const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const files = {
    ...otherParts,
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONS}"><sheets>${names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, at) => `<Relationship Id="r${at}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${at}.xml"/>`).join('')}</Relationships>`,
    ...Object.fromEntries(
      Object.values(tabs).map((rows, at) => [
        `xl/worksheets/sheet${at}.xml`,
        `<worksheet><sheetData>${Array.isArray(rows) ? rowsOf(rows) : rows}</sheetData></worksheet>`,
      ]),
    ),
  };
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])), { level: 1 }),
  );
}
