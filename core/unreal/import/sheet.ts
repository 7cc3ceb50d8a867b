import type { DecimalMark } from '../../fields/written-number';
import type { Json } from '../../json';
import { readHeading } from './headings';

/** Whatever was imported, as rows under headings. */
export interface Sheet {
  /** Where the file itself says what its rows are. */
  readonly kind?: string;
  /** Without the one that names the rows. Each is unique. */
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  readonly decimal: DecimalMark;
  /** Lines that are not data, such as a title. */
  readonly skipped: readonly string[];
  /** How a spreadsheet was read. JSON has none. */
  readonly layout?: LayoutChoices & { readonly headings: readonly string[] };
  /** By column, the unit to take in place of its heading's. Empty is the field's own. */
  readonly units?: ReadonlyMap<string, string>;
  /** The units that a spreadsheet speaks of anywhere, as in a title. */
  readonly mentions?: readonly string[];
}

export const ORIENTATIONS = ['rows', 'columns'] as const;

/** What the user can say of a spreadsheet's layout. The rest is worked out. */
export interface LayoutChoices {
  /** Whether each row is an asset, or each column. */
  readonly orientation?: (typeof ORIENTATIONS)[number];
  /** The line of the first table's headings, from 1. */
  readonly headingRow?: number;
  /** The heading of the column that names the assets. */
  readonly nameColumn?: string;
}

/** One tab of a workbook, or the whole of a text file. */
export interface Tab {
  readonly name: string;
  readonly text: string;
  readonly isOfWorkbook?: true;
}

/** The unit that a column's bare numbers are in, if not the field's own. */
export const unitOfColumn = ({ units }: Sheet, column: string): string | undefined =>
  (units?.get(column) ?? readHeading(column).unit) || undefined;

export interface Row {
  readonly name: string;
  /** As in “Line 4”. */
  readonly where: string;
  /** By column. A blank cell is absent. */
  readonly cells: ReadonlyMap<string, Json>;
  /** Why it cannot be read at all. */
  readonly fault?: string;
}

/** `Damage`, and then `Damage #2`. */
export function uniqueHeading(heading: string, isTaken: (candidate: string) => boolean): string {
  let candidate = heading;
  for (let number = 2; isTaken(candidate); number++) candidate = `${heading} #${number}`;
  return candidate;
}

/** What only the user can say: the asset that a lone row is for, the decimal mark, and the units of columns. */
export interface Amendments {
  readonly name?: string;
  readonly decimal?: DecimalMark;
  readonly units?: ReadonlyMap<string, string>;
}

export const amended = (sheet: Sheet, { name, decimal = sheet.decimal, units }: Amendments): Sheet => ({
  ...sheet,
  decimal,
  units: new Map([...(sheet.units ?? []), ...(units ?? [])]),
  rows: name === undefined ? sheet.rows : sheet.rows.map((row) => ({ ...row, name })),
});
