import type { Json } from '../base/json';
import type { LeafField } from '../fields/field';
import { unitFactor, unitNamed } from '../fields/units';
import type { DecimalMark } from '../fields/written-number';
import { readHeading } from './headings';

/** Whatever was imported, as rows under headings. */
export interface Sheet {
  /** Without the one that names the rows. Each is unique. */
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  readonly decimal: DecimalMark;
  /** Lines that are not data, such as a title. */
  readonly skipped: readonly string[];
  /** The names of the rows that were skipped as summaries. */
  readonly summaries?: readonly string[];
  /** Its text is in an encoding that could not be told, so what is not ASCII may be garbled. */
  readonly mayBeGarbled?: boolean;
  /** The names of the rows and columns that a workbook hides, and that are therefore not here. */
  readonly hidden?: readonly string[];
  /** How a spreadsheet was read. JSON has none. */
  readonly layout?: LayoutChoices & { readonly headings: readonly string[] };
  /** By column, the unit to take in place of its heading's. Empty is the field's own. */
  readonly units?: ReadonlyMap<string, string>;
  /** By column, a unit that was given for several columns at once. */
  readonly sharedUnits?: ReadonlyMap<string, SharedUnit>;
  /** The units that a spreadsheet speaks of anywhere, as in a title. */
  readonly mentions?: readonly string[];
}

export interface SharedUnit {
  readonly unit: string;
  /** Where it comes from, if it may not have been meant for this column. */
  readonly doubt?: string;
}

export const ORIENTATIONS = ['rows', 'columns'] as const;
export const ROLES = ['asset', 'summary'] as const;

/** What the user can say of a spreadsheet's layout. The rest is worked out. */
export interface LayoutChoices {
  /** Whether each row is an asset, or each column. */
  readonly orientation?: (typeof ORIENTATIONS)[number];
  /** The line of the first table's headings, from 1. */
  readonly headingRow?: number;
  /** The heading of the column that names the assets. */
  readonly nameColumn?: string;
  /** Whether to read the rows and columns that a workbook hides. */
  readonly hidden?: boolean;
  /** For a text file whose own is in doubt. */
  readonly encoding?: string;
  /** By a row's plain name, whether it is an asset or a summary. */
  readonly roles?: ReadonlyMap<string, (typeof ROLES)[number]>;
}

/** A cell of a workbook. */
export interface Cell {
  readonly value: string | number | boolean;
  /** The one that its number format shows. */
  readonly unit?: string;
  /** It has a formula and no result. The value is the formula. */
  readonly isUncalculated?: true;
  /** Its row or its column is. */
  readonly isHidden?: true;
  /** It is covered by a merged cell that starts above it or to its left, and has that one's value. */
  readonly isMerged?: true;
}

export interface TextTab {
  readonly name: string;
  readonly text: string;
  /** Whether it starts with a byte order mark, where it is UTF-8 and that is not as an export would have it. */
  readonly hasMark?: boolean;
  /** Where its encoding could not be told, the text in each that is possible. */
  readonly readings?: Readonly<Record<string, string>>;
}

export interface WorkbookTab {
  readonly name: string;
  readonly rows: readonly (readonly (Cell | null)[])[];
  readonly isHidden: boolean;
}

/** One sheet of a workbook, or the whole of a text file. */
export type Tab = TextTab | WorkbookTab;

/** A text file as it reads in the encoding that the user has chosen. */
export function inEncoding(tab: Tab, encoding = ''): Tab {
  const text = 'text' in tab ? tab.readings?.[encoding] : undefined;
  return text === undefined ? tab : { name: tab.name, text };
}

export const isHiddenTab = (tab: Tab): boolean => 'rows' in tab && tab.isHidden;

/** Over a radius and a damage, metres are for the radius. A unit that cannot be converted may be for either. */
export function sharedUnitOf({ sharedUnits }: Sheet, column: string, field: LeafField): SharedUnit | undefined {
  const shared = sharedUnits?.get(column);
  if (!shared || !('unit' in field)) return undefined;
  return unitFactor(field.unit, shared.unit) !== undefined || unitNamed(shared.unit) === undefined ? shared : undefined;
}

/** In `Shots/s` and `Rounds Per Minute`, the last word is no unit by itself. `RPM` is nothing but one. */
function rateUnitIn(heading: string): string | undefined {
  if (/(per|\/)[\s_]*min(ute)?$|^rpm$/i.test(heading)) return 'rpm';
  return /(per|\/)[\s_]*s(ec(ond)?)?$/i.test(heading) ? 'hz' : undefined;
}

/** The unit that a column's bare numbers are in, if not the field's own. */
export function unitOfColumn(sheet: Sheet, column: string, field?: LeafField): string | undefined {
  const shared = field && sharedUnitOf(sheet, column, field);
  const headed = (field?.type === 'number' && field.unit === '/s' && rateUnitIn(column)) || readHeading(column).unit;
  return (sheet.units?.get(column) ?? headed ?? (shared?.doubt ? undefined : shared?.unit)) || undefined;
}

export interface Row {
  readonly name: string;
  /** As in “Line 4”. */
  readonly where: string;
  /** By column. A blank cell is absent. */
  readonly cells: ReadonlyMap<string, Json>;
  /** By column, the cells of a workbook that have more to say than their value. */
  readonly typed?: ReadonlyMap<string, Pick<Cell, 'unit' | 'isUncalculated'>>;
  /** It is named as a summary, and its numbers and its place leave open whether it is one. */
  readonly mayBeSummary?: boolean;
  /** Why it cannot be read at all. */
  readonly fault?: string;
}

export const areOfOneAsset = (rows: readonly Row[]): boolean =>
  rows.length > 0 && rows.every(({ name }) => name === rows[0]?.name);

export const textsIn = (rows: readonly Row[]): string[] =>
  rows.flatMap(({ cells }) => [...cells.values()].filter((cell) => typeof cell === 'string'));

/** Gives `Damage`, and then `Damage #2`. */
export function headingNumberer(): (heading: string) => string {
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  return (heading) => {
    let [candidate, number] = [heading, repeats.get(heading) ?? 1];
    while (taken.has(candidate)) candidate = `${heading} #${++number}`;
    repeats.set(heading, number);
    taken.add(candidate);
    return candidate;
  };
}
