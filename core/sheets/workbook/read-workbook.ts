import { strFromU8, unzipSync } from 'fflate';
import { LIMITS } from '../../base/limits';
import { formatCount } from '../../fields/format';
import type { Cell, Tab } from '../sheet';
import { cellOf, formatsOf, type Shared, stringOf } from './cells';
import { attributeOf, type Element, elementsAt, isOn, parseXml, withCells } from './xml';

const NO_WORKBOOK = 'This is an archive, but no .xlsx workbook that can be read. Save it as .xlsx or as CSV.';

class PastLimit extends Error {}

/** Gives each XML part by its path. One that is absent is empty. */
function unpack(bytes: Uint8Array): (path: string) => Element {
  let unpacked = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      const isXml = /\.(xml|rels)$/.test(name);
      if (isXml) unpacked += originalSize;
      if (unpacked > LIMITS.workbookBytes)
        throw new PastLimit(
          `Unpacked, it is larger than the limit of ${LIMITS.workbookBytes / 2 ** 20} MB. Save the one sheet by itself.`,
        );
      return isXml;
    },
  });
  return (path) => parseXml(strFromU8(parts[path] ?? new Uint8Array()));
}

type CellAddress = readonly [row: number, column: number];

/** `B3` is row 2 and column 1. */
function addressOf(reference: string): CellAddress {
  const [, letters = '', row] = /([A-Z]+)(\d+)/.exec(reference) ?? [];
  return [Number(row) - 1, [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0) - 1];
}

/** The two corners of `B3:C5`. */
const cornersOf = (range = ''): [CellAddress, CellAddress] => [
  addressOf(range),
  addressOf(range.slice(range.indexOf(':') + 1)),
];

function rowsOf(sheet: Element | undefined, shared: Shared): (Cell | null)[][] {
  const rows: (Cell | null)[][] = [];
  const hiddenRows = new Set<number>();
  let [row, width] = [-1, 0];
  let arrays: { readonly formula: Element; readonly corners: [CellAddress, CellAddress] }[] = [];
  for (const [line, elements] of withCells(elementsAt(sheet, 'sheetData', 'row'))) {
    // A row or a cell that does not say where it is follows the last.
    row = Number(attributeOf(line, 'r') ?? row + 2) - 1;
    if (isOn(line, 'hidden')) hiddenRows.add(row);
    arrays = arrays.filter(({ corners: [, [bottom]] }) => bottom >= row);
    const cells: (Cell | null)[] = [];
    let column = -1;
    for (const element of elements) {
      const reference = attributeOf(element, 'r');
      column = reference === undefined ? column + 1 : addressOf(reference)[1];
      const [formula] = elementsAt(element, 'f');
      if (formula && attributeOf(formula, 't') === 'array')
        arrays.push({ formula, corners: cornersOf(attributeOf(formula, 'ref')) });
      const array = arrays.find(({ corners: [[, left], [, right]] }) => left <= column && column <= right);
      const cell = cellOf(element, formula ?? array?.formula, shared);
      if (!cell) continue;
      width = Math.max(width, column + 1);
      if (Math.max(rows.length, row + 1) * width > LIMITS.workbookCells)
        throw new PastLimit(
          `A sheet reaches over more than the limit of ${formatCount(LIMITS.workbookCells)} cells. Delete what lies far from the table.`,
        );
      cells[column] = cell;
      rows[row] = cells;
    }
  }

  for (const merge of elementsAt(sheet, 'mergeCells', 'mergeCell')) {
    const [[top, left], [bottom, right]] = cornersOf(attributeOf(merge, 'ref'));
    const first = rows[top]?.[left];
    if (!first) continue;
    const part: Cell = { ...first, isMerged: true };
    for (const cells of rows.slice(top, bottom + 1).filter(Boolean))
      for (let column = left; column <= Math.min(right, width - 1); column++)
        if (cells !== rows[top] || column > left) cells[column] = part;
  }

  const hiddenColumns = Array<boolean>(width).fill(false);
  for (const columns of elementsAt(sheet, 'cols', 'col').filter((one) => isOn(one, 'hidden')))
    hiddenColumns.fill(true, Number(attributeOf(columns, 'min')) - 1, Number(attributeOf(columns, 'max')));
  return Array.from(rows, (cells = [], at) =>
    Array.from(cells, (cell, column) =>
      cell && (hiddenRows.has(at) || hiddenColumns[column]) ? { ...cell, isHidden: true } : (cell ?? null),
    ),
  );
}

function tabsOf(bytes: Uint8Array): Tab[] {
  const partAt = unpack(bytes);
  const [book] = elementsAt(partAt('xl/workbook.xml'), 'workbook');
  const related = elementsAt(partAt('xl/_rels/workbook.xml.rels'), 'Relationships', 'Relationship').map((relation) => ({
    id: attributeOf(relation, 'Id'),
    type: attributeOf(relation, 'Type')?.split('/').at(-1),
    // It is given from the archive's root, or from the workbook's folder.
    path: `xl/${attributeOf(relation, 'Target')}`.replace(/^xl\/(\.\.)?\//, '').replace('/./', '/'),
  }));
  const partOfType = (wanted: string): Element =>
    partAt(related.find(({ type }) => type === wanted)?.path ?? `xl/${wanted}.xml`);
  const shared = {
    strings: elementsAt(partOfType('sharedStrings'), 'sst', 'si').map(stringOf),
    formats: formatsOf(partOfType('styles')),
    awaitsCalculation: isOn(elementsAt(book, 'calcPr')[0], 'fullCalcOnLoad'),
  };
  const tabs = elementsAt(book, 'sheets', 'sheet').flatMap((sheet): Tab | [] => {
    const part = related.find(({ id, type }) => id === attributeOf(sheet, 'id') && type === 'worksheet');
    if (!part) return [];
    return {
      name: attributeOf(sheet, 'name') ?? '',
      rows: rowsOf(elementsAt(partAt(part.path), 'worksheet')[0], shared),
      isHidden: /hidden/i.test(attributeOf(sheet, 'state') ?? ''),
    };
  });
  if (tabs.length === 0) throw new Error(NO_WORKBOOK);
  return tabs;
}

/** An .xlsx file is a ZIP archive. */
export const isWorkbook = (bytes: Uint8Array): boolean => strFromU8(bytes.subarray(0, 4), true) === 'PK\x03\x04';

/** Each sheet, with the values that its formulas last had. */
export function readWorkbook(bytes: Uint8Array): Tab[] {
  try {
    return tabsOf(bytes);
  } catch (problem) {
    throw problem instanceof PastLimit ? problem : new Error(NO_WORKBOOK);
  }
}
