import { strToU8, zipSync } from 'fflate';

const tag = (name, content) => (content === undefined ? '' : `<${name}>${content}</${name}>`);

/** A cell is text, a number, or `{ value, type, style, formula }`. */
function cellOf(cell, place) {
  if (cell === '') return '';
  if (typeof cell === 'string') return `<c r="${place}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  const { value, type = 'n', style = 0, formula } = typeof cell === 'number' ? { value: cell } : cell;
  return `<c r="${place}" t="${type}" s="${style}">${tag('f', formula)}${tag('v', value)}</c>`;
}

function sheetOf({ rows, merges = [], hiddenRows = [], hiddenColumns = [] }) {
  const rowOf = (cells, row) =>
    `<row r="${row + 1}" hidden="${hiddenRows.includes(row + 1)}">${cells.map((cell, column) => cellOf(cell, `${'ABCDEFGH'[column]}${row + 1}`)).join('')}</row>`;
  return tag(
    'worksheet',
    tag('cols', hiddenColumns.map((column) => `<col min="${column}" max="${column}" hidden="1"/>`).join('')) +
      tag('sheetData', Array.isArray(rows) ? rows.map(rowOf).join('') : rows) +
      tag('mergeCells', merges.map((range) => `<mergeCell ref="${range}"/>`).join('')),
  );
}

/** An .xlsx file. Each tab is its rows or the XML of them, or an object with those as `rows`. */
export function workbookOf(tabs, otherParts = {}) {
  const sheets = Object.entries(tabs).map(([name, tab]) => ({ name, ...(tab.rows ? tab : { rows: tab }) }));
  const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const listed = sheets.map(
    ({ name, isHidden }, at) =>
      `<sheet name="${name}" sheetId="${at + 1}" state="${isHidden ? 'hidden' : 'visible'}" r:id="r${at}"/>`,
  );
  const files = {
    ...otherParts,
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONS}"><sheets>${listed.join('')}</sheets><calcPr fullCalcOnLoad="${sheets.some((sheet) => sheet.awaitsCalculation)}"/></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${sheets.map((_, at) => `<Relationship Id="r${at}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${at}.xml"/>`).join('')}</Relationships>`,
    ...Object.fromEntries(sheets.map((sheet, at) => [`xl/worksheets/sheet${at}.xml`, sheetOf(sheet)])),
  };
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])), { level: 1 }),
  );
}
