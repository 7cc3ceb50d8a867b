import type { DecimalMark } from '../../fields/written-number';
import type { Json } from '../../json';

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
}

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

/** What only the user can say: the asset that a lone row is for, and the decimal mark. */
export interface Amendments {
  readonly name?: string;
  readonly decimal?: DecimalMark;
}

export const amended = (sheet: Sheet, { name, decimal = sheet.decimal }: Amendments): Sheet => ({
  ...sheet,
  decimal,
  rows: name === undefined ? sheet.rows : sheet.rows.map((row) => ({ ...row, name })),
});
