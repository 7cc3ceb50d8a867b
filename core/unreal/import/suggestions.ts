import { groupBy } from '../../base/group-by';
import type { Settings } from '../../document/settings';
import type { LeafField } from '../../fields/field';
import { fromForeign } from '../../fields/values';
import { readHeading } from '../../sheets/headings';
import { type Sheet, unitOfColumn } from '../../sheets/sheet';
import { importColumnsOf } from '../names';
import type { Mapping, Matched } from './mapping';
import { meaningOf, namesOf, wordsOf } from './meanings';

// A column is offered a field only if every word of its heading is accounted for. No suggestion is better than a wrong one.

/** In brackets, these leave a value what it is. */
const HARMLESS_REMARK = /^(per (hit|shot|throw|grenade)|at launch|base|new|current|final|float|int|bool)$/;

/** So many of a column's values are tried in a field. */
const SAMPLE = 20;

/** Most of the column's values could go into the field, by their type, their unit and their size. */
function fits(sheet: Sheet, column: string, field: LeafField): boolean {
  const rows = sheet.rows
    .slice(0, 50 * SAMPLE)
    .filter(({ cells }) => cells.has(column))
    .slice(0, SAMPLE);
  const decimal = sheet.decimal === 'unknown' ? 'point' : sheet.decimal;
  const isText = !['number', 'boolean', 'vector', 'transform'].includes(field.type);
  const taken = rows.filter(({ cells, typed }) => {
    const [cell = null, unit] = [cells.get(column), typed?.get(column)?.unit ?? unitOfColumn(sheet, column, field)];
    return fromForeign(field, cell, { decimal, unit }).ok && !(isText && Number.isFinite(Number(cell)));
  });
  return 2 * taken.length >= rows.length;
}

/** For columns that are left out, a free field that each may mean. A suggestion is never applied unasked. */
export function suggestMatches({ sheet, kind, mapping }: Matched, settings: Settings): Mapping {
  const used = new Set(mapping.values());
  const free = importColumnsOf(kind, settings)
    .filter(({ key }) => !used.has(key))
    .map((column) => ({ ...column, ...namesOf(column) }));
  const pairs = [...mapping].flatMap(([column, chosen]) => {
    const { names, owners, remarks } = readHeading(column);
    // A stock property that is left out is all 0, or is outranked.
    const isStock = free.some(({ field }) => field.stockName !== undefined && names.includes(field.stockName));
    if (chosen || isStock || !remarks.every((remark) => HARMLESS_REMARK.test(remark))) return [];
    const structs = owners.filter((owner) => !sheet.objects?.has(owner));
    const [alone, whole] = [[], structs].map((before) => names.map((name) => meaningOf([...before, name].join(' '))));
    return free
      .filter(
        ({ meanings, words }) =>
          whole?.some((meaning) => meanings.has(meaning)) ||
          (alone?.some((meaning) => meanings.has(meaning)) &&
            structs.flatMap(wordsOf).every((word) => words.has(word))),
      )
      .filter(({ field }) => fits(sheet, column, field))
      .map(({ key }) => ({ column, key }));
  });
  const [ofColumn, ofField] = [groupBy(pairs, ({ column }) => column), groupBy(pairs, ({ key }) => key)];
  return new Map(
    pairs
      .filter(({ column, key }) => ofColumn.get(column)?.length === 1 && ofField.get(key)?.length === 1)
      .map(({ column, key }) => [column, key]),
  );
}
