import type { LeafField } from '../../fields/field';
import { unitFactor, unitNamed } from '../../fields/units';
import { type Sheet, unitOfColumn } from './sheet';

/** No tuned share is below 2%, and hardly any is above 200%. */
const LARGEST_SHARE = 2;

/** So many times off a field's default, a number is likelier to be in another unit. */
const FAR_OFF = 20;

const bareAmountsIn = ({ rows }: Sheet, column: string): number[] =>
  rows.map(({ cells }) => Number(String(cells.get(column)).replace(',', '.'))).filter(Number.isFinite);

/** Its heading says %, but its bare numbers look like 0.35 for 35%. */
export function holdsShares(sheet: Sheet, column: string): boolean {
  if (sheet.units?.has(column) || unitNamed(unitOfColumn(sheet, column) ?? '') !== '%') return false;
  const amounts = bareAmountsIn(sheet, column);
  return amounts.some((amount) => amount !== 0) && amounts.every((amount) => Math.abs(amount) < LARGEST_SHARE);
}

/**
 * The unit that a column with none of its own may be in, or undefined. The sheet must speak of that unit somewhere, and
 * the numbers must be far off without it.
 */
export function doubtedUnit(sheet: Sheet, column: string, field: LeafField | undefined): string | undefined {
  if (holdsShares(sheet, column)) return '%';
  if (field?.type !== 'number' || !(field.default > 0) || sheet.units?.has(column) || unitOfColumn(sheet, column))
    return undefined;
  const offBy = (amount: number): number => Math.max(amount / field.default, field.default / amount);
  return sheet.mentions?.find((unit) => {
    const factor = unitFactor(field.unit, unit) ?? 1;
    const amounts = factor === 1 ? [] : bareAmountsIn(sheet, column).filter((amount) => amount > 0);
    return (
      amounts.length > 0 && amounts.every((amount) => offBy(amount) >= FAR_OFF && offBy(amount * factor) < FAR_OFF)
    );
  });
}
