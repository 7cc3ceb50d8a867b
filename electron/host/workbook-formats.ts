import { posix } from 'node:path';
import { unitNamed } from '#core/fields/units';

// What a workbook shows and the library does not give: percentages and units in number formats, errors, and merged cells.

export type Cells = string[][];

const columnNumber = (letters: string): number =>
  [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0);

/** `B3` is row 2 and column 1. */
export function spotOf(reference: string): [row: number, column: number] {
  const [, letters = '', row] = /([A-Z]+)(\d+)/.exec(reference) ?? [];
  return [Number(row) - 1, columnNumber(letters) - 1];
}

/** The attributes of each element of a name. */
const elementsOf = (xml: string, name: string): Partial<Record<string, string>>[] =>
  [...xml.matchAll(new RegExp(`<(?:\\w+:)?${name}\\s([^<>]*)>`, 'g'))].map(([, text = '']) =>
    Object.fromEntries([...text.matchAll(/(\w{1,40})="([^"]*)"/g)].map(([, key, value]) => [key, value])),
  );

const STOCK_PERCENTAGES = ['9', '10'];

/** By style, the unit that it writes after a number. A percent sign outside quotes also multiplies by 100. */
function suffixesOf(styles: string): { readonly unit: string; readonly times: number }[] {
  const codes = new Map(elementsOf(styles, 'numFmt').map(({ numFmtId, formatCode = '' }) => [numFmtId, formatCode]));
  return elementsOf(styles.split(/<\/?(?:\w+:)?cellXfs\b/)[1] ?? '', 'xf').map(({ numFmtId = '' }) => {
    const [code = ''] = (codes.get(numFmtId) ?? '').replaceAll('&quot;', '"').split(';');
    if (STOCK_PERCENTAGES.includes(numFmtId) || code.replace(/"[^"]*"|\\./g, '').includes('%'))
      return { unit: '%', times: 100 };
    const literal = code
      .replace(/^.*[0#]/, '')
      .replace(/["\\]/g, '')
      .trim();
    return { unit: literal !== '' && unitNamed(literal) !== undefined ? literal : '', times: 1 };
  });
}

/** Changes each tab's cells to say what the workbook shows. The tabs are in the workbook's order. */
export function showFormats(
  tabs: readonly Cells[],
  textOf: (path: string) => string,
  print: (value: number) => string,
): void {
  const suffixes = suffixesOf(textOf('xl/styles.xml'));
  const targets = new Map(
    elementsOf(textOf('xl/_rels/workbook.xml.rels'), 'Relationship').map(({ Id, Target = '' }) => [Id, Target]),
  );
  const paths = elementsOf(textOf('xl/workbook.xml'), 'sheet')
    .map(({ id }) => posix.resolve('/xl', targets.get(id) ?? '').slice(1))
    .filter((path) => path.includes('worksheets/'));
  for (const [index, cells] of tabs.entries()) {
    const xml = textOf(paths[index] ?? '');
    for (const { r = '', s, t = 'n' } of elementsOf(xml, 'c')) {
      const [[row, column], suffix] = [spotOf(r), suffixes[Number(s)]];
      const line = cells[row];
      if (line && t === 'e') line[column] = '#ERROR!';
      else if (line?.[column] && t === 'n' && suffix?.unit)
        line[column] = `${print(Number(line[column]) * suffix.times)} ${suffix.unit}`;
    }
    for (const { ref = '' } of elementsOf(xml, 'mergeCell')) {
      const [from = '', to = from] = ref.split(':');
      const [[top, left], [bottom, right]] = [spotOf(from), spotOf(to)];
      const value = cells[top]?.[left] ?? '';
      // Across, a title or a label stays one cell, and so does a name or a heading that is merged downward.
      if (!/^[-.\d]+( \S+)?$/.test(value) && unitNamed(value.replace(/[()[\]]/g, '')) === undefined) continue;
      for (const line of cells.slice(top, bottom + 1)) line.fill(value, left, right + 1);
    }
  }
}
