import { filled, isAmount } from './grid';
import { KEY_MARK, NAME_HEADING } from './headings';
import { namesStatistic } from './summaries';
import type { Table } from './tables';
import type { IsKnown } from './vocabulary';

const NUMBERING = /^(#|id|no\.?|nr\.?|index|row)$/i;
const CATEGORY = /^(category|type|class|group|tier|family|section|role|slot|kind|rarity)$/i;

/** What a column of keys is headed, as in `Key`, `Weapon ID` or `Grenade`. It may have no heading. */
const KEY_HEADING =
  /^$|(^|[ _])(id|key|row|code|slug|asset|item|weapon|gun|grenade|projectile|volley|equipment|prop|grabbable|enemy)s?( ?id| ?key)?$/i;
const QUALIFIED_NAME = /\w[ _]name$/i;
export const REMARKS = /\b(notes?|comments?|remarks?|descriptions?)\b/i;

/** The column headed Name names the assets, unless the first holds their keys. With no such column, the first does. */
export function keyColumn({ head: { cells: headings }, body }: Table, first: number, isKnown: IsKnown): number {
  const heading = headings[first] ?? '';
  if (headings.includes(KEY_MARK)) return headings.indexOf(KEY_MARK);
  if (NAME_HEADING.test(heading)) return first;
  const rows = body.filter(
    (line) => line.cells.some(isAmount) && filled(line) > 1 && !line.cells.some((cell) => namesStatistic(cell)),
  );
  const valuesIn = (column: number): string[] => rows.map(({ cells }) => cells[column] ?? '');
  const isDistinct = (values: readonly string[]): boolean => new Set(['', ...values]).size > values.length;
  const isNumbering = valuesIn(first).every((cell) => /^#?\d*\.?$/.test(cell));
  const named = headings.findIndex((cell) => NAME_HEADING.test(cell));
  if (named >= 0)
    return KEY_HEADING.test(heading) && !isKnown(heading) && !isNumbering && isDistinct(valuesIn(first))
      ? first
      : named;
  const namedOtherwise = headings.findIndex((cell) => QUALIFIED_NAME.test(cell) && !isKnown(cell));
  if (isKnown(heading)) return namedOtherwise;
  const isFigures = rows.length > 0 && valuesIn(first).every(isAmount);
  if (namedOtherwise >= 0 && (REMARKS.test(heading) || isFigures)) return namedOtherwise;
  const next = valuesIn(first + 1);
  const hasNamesNext = !isKnown(headings[first + 1] ?? '') && isDistinct(next) && !next.some(isAmount);
  return hasNamesNext && ((isNumbering && NUMBERING.test(heading)) || CATEGORY.test(heading)) ? first + 1 : first;
}
