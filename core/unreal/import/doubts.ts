import type { LeafField } from '../../fields/field';
import { unitFactor, unitNamed } from '../../fields/units';
import { readHeading } from '../../sheets/headings';
import { type Sheet, sharedUnitOf, unitOfColumn } from '../../sheets/sheet';
import { wordsOf } from './meanings';

/** No tuned share is below 2%, and hardly any is above 200%. */
const LARGEST_SHARE = 2;

/** So many times off a field's default, a number is likelier to be in another unit. */
const FAR_OFF = 20;

const offBy = (amount: number, usual: number): number => Math.max(amount / usual, usual / amount);

/** A cell's number, or NaN if it has none or has a unit of its own. */
export const bareAmountIn = ({ cells, typed }: Sheet['rows'][number], column: string): number =>
  typed?.has(column) ? Number.NaN : Number(String(cells.get(column)).replace(',', '.'));

const bareAmountsIn = ({ rows }: Sheet, column: string): number[] =>
  rows.map((row) => bareAmountIn(row, column)).filter(Number.isFinite);

/** Its heading says %, but its bare numbers look like 0.35 for 35%. */
export function holdsShares(sheet: Sheet, column: string, field?: LeafField): boolean {
  if (sheet.units?.has(column) || unitNamed(unitOfColumn(sheet, column, field) ?? '') !== '%') return false;
  const amounts = bareAmountsIn(sheet, column);
  return amounts.some((amount) => amount !== 0) && amounts.every((amount) => Math.abs(amount) < LARGEST_SHARE);
}

/** A unit that the sheet speaks of somewhere, without which the column's numbers are far off. */
function mentionedUnit(sheet: Sheet, column: string, field: LeafField): string | undefined {
  if (field.type !== 'number' || !(field.default > 0)) return undefined;
  return sheet.mentions?.find((unit) => {
    const factor = unitFactor(field.unit, unit) ?? 1;
    const amounts = factor === 1 ? [] : bareAmountsIn(sheet, column).filter((amount) => amount > 0);
    return (
      amounts.length > 0 &&
      amounts.every(
        (amount) => offBy(amount, field.default) >= FAR_OFF && offBy(amount * factor, field.default) < FAR_OFF,
      )
    );
  });
}

/** A length, a speed or a time whose every number is far off its field's default. */
export function isFarOff(sheet: Sheet, column: string, field: LeafField): boolean {
  if (field.type !== 'number' || !(field.default > 0) || !['cm', 'cm/s', 's'].includes(field.unit)) return false;
  const amounts = bareAmountsIn(sheet, column).filter((amount) => amount > 0);
  return amounts.length > 0 && amounts.every((amount) => offBy(amount, field.default) >= FAR_OFF);
}

/** A second. Hardly any gun fires faster or slower than this. */
const USUAL_RATES = { least: 0.2, most: 40 };

/** Gun sheets give a rate in three ways, and seldom say which. Arcbench's own exports have its own key for damage. */
function otherWayToGiveRate(sheet: Sheet, column: string): string | undefined {
  if (sheet.columns.includes('DamagePerHit')) return undefined;
  const amounts = bareAmountsIn(sheet, column);
  if (amounts.some((amount) => amount >= USUAL_RATES.most)) return 'in rpm';
  const isInterval =
    wordsOf(column).includes('time') || amounts.some((amount) => amount > 0 && amount < USUAL_RATES.least);
  return isInterval ? 'the seconds between shots (s)' : undefined;
}

/** The two things that a column's bare numbers could be, if only the user can tell which. */
export function doubtAboutUnit(sheet: Sheet, column: string, field: LeafField | undefined): string | undefined {
  if (!field || !('unit' in field) || sheet.units?.has(column)) return undefined;
  if (holdsShares(sheet, column, field)) return 'a percentage or a share of 1';
  if (unitOfColumn(sheet, column, field)) return undefined;
  const otherwise = field.unit ? `in ${field.unit}` : 'a plain number';
  if (readHeading(column).remarks.includes('min') && unitFactor(field.unit, 'min'))
    return `in minutes, or a minimum ${otherwise}`;
  const shared = sharedUnitOf(sheet, column, field);
  if (shared?.doubt && unitFactor(field.unit, shared.unit) !== 1)
    return `in ${shared.unit}, ${shared.doubt}, or ${otherwise}`;
  const mentioned = mentionedUnit(sheet, column, field);
  if (mentioned) return `in ${mentioned}, which the sheet speaks of, or ${otherwise}`;
  const asRate = field.label === 'Fire Rate' && field.unit === '/s' ? otherWayToGiveRate(sheet, column) : undefined;
  return asRate && `${asRate}, or shots a second`;
}
