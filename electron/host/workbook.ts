import { unzipSync } from 'fflate';
import Papa from 'papaparse';
import { formatCount } from '#core/fields/format';
import { LIMITS } from '#core/limits';
import type { Tab } from '#core/unreal/import/sheet';
import { decodeForeign } from './encoding';

import { showFormats, spotOf } from './workbook-formats';

const NO_WORKBOOK = 'This is an archive, but no .xlsx workbook that can be read. Save it as .xlsx or as CSV.';

/** The library unpacks everything, and fills each tab out to its last cell, however far away that is. */
function unpack(bytes: Uint8Array): (path: string) => string {
  let unpacked = 0;
  const tabs = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.(xml|rels)$/.test(name)) unpacked += originalSize;
      if (unpacked > LIMITS.workbookBytes)
        throw new RangeError(
          `Unpacked, it is larger than the limit of ${LIMITS.workbookBytes / 2 ** 20} MB. Save the one tab by itself.`,
        );
      return /(worksheets\/[^/]+|styles|workbook)\.xml(\.rels)?$/.test(name);
    },
  });
  for (const xml of Object.values(tabs)) {
    let [rows, columns] = [0, 0];
    for (const [, reference = ''] of Buffer.from(xml)
      .toString('latin1')
      .matchAll(/ r="([A-Z]+\d+)"[^<>]{0,200}(?<!\/)>/g)) {
      const [row, column] = spotOf(reference);
      [rows, columns] = [Math.max(rows, row + 1), Math.max(columns, column + 1)];
    }
    if (rows * columns > LIMITS.workbookCells)
      throw new RangeError(
        `A tab reaches over more than the limit of ${formatCount(LIMITS.workbookCells)} cells. Delete what lies far from the table.`,
      );
  }
  return (path) => Buffer.from(tabs[path] ?? []).toString();
}

/** A number keeps a fourth decimal, so that 1.125 is never taken for thousands. A date is no value of ours, and is refused as text. */
function textOf(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().slice(0, 10);
  return typeof cell === 'number'
    ? String(Number(cell.toPrecision(15))).replace(/^-?[1-9]\d{0,2}\.\d{3}$/, '$&0')
    : String(cell ?? '');
}

async function readWorkbook(bytes: Buffer): Promise<Tab[]> {
  try {
    const partOf = unpack(bytes);
    const { default: readXlsx } = await import('read-excel-file/universal');
    const sheets = await readXlsx(Uint8Array.from(bytes).buffer);
    // A cell keeps to one line, so that each line has the number of its row.
    const tabs = sheets.map(({ data }) =>
      data.map((row) => row.map((cell) => textOf(cell).replace(/\s*[\r\n]+\s*/g, ' '))),
    );
    showFormats(tabs, partOf, textOf);
    return sheets.map(({ sheet }, index) => ({
      name: sheet,
      text: Papa.unparse(tabs[index] ?? [], { delimiter: '\t' }),
      isOfWorkbook: true,
    }));
  } catch (problem) {
    throw problem instanceof RangeError && /limit/.test(problem.message) ? problem : new Error(NO_WORKBOOK);
  }
}

/** Each tab of a workbook as text, with the values that its formulas last had. Any other file is one tab. */
export const readTabs = async (bytes: Buffer, name: string): Promise<Tab[]> =>
  bytes.subarray(0, 4).equals(Buffer.from('PK\x03\x04')) ? readWorkbook(bytes) : [{ name, text: decodeForeign(bytes) }];
