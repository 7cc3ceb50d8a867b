import { unitNamed } from '../../fields/units';
import { type Sheet, unitOfColumn } from './sheet';

/** No tuned share is below 2%, and hardly any is above 200%. */
const LARGEST_SHARE = 2;

/** Its heading says %, but its bare numbers look like 0.35 for 35%. */
export function holdsShares(sheet: Sheet, column: string): boolean {
  if (sheet.units?.has(column) || unitNamed(unitOfColumn(sheet, column) ?? '') !== '%') return false;
  const amounts = sheet.rows
    .map(({ cells }) => Number(String(cells.get(column)).replace(',', '.')))
    .filter(Number.isFinite);
  return amounts.some((amount) => amount !== 0) && amounts.every((amount) => Math.abs(amount) < LARGEST_SHARE);
}
