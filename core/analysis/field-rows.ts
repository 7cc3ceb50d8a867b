import { formatPath, isList, isObject, type Json, sameData, valueAt } from '../base/json';
import { matchItems, type Places } from '../document/item-ids';
import { type Field, type JsonField, type ListField, type NestedField, partOf } from '../fields/field';
import { exactNumber, formatNumber } from '../fields/format';
import { isNested } from '../fields/types/nested';
import { withUnit } from '../fields/units';
import { formatBriefly, formatValue, titleOfItem } from '../fields/values';
import { tidy } from '../math/scalar';

/** One thing that changed since a baseline. The editor's review and the report both show these. */
export interface ReviewRow {
  readonly label: string;
  /** The values of an item that is on one side only. */
  readonly detail?: string;
  readonly before: string;
  readonly after: string;
  /** Signed, for a number that is there on both sides. All three are in one unit. */
  readonly change?: string;
  /** The numbers behind the two sides, for a bar. */
  readonly amounts?: readonly [before: number, after: number];
  /** The ancestor whose edit reached this variant. */
  readonly inheritedFrom?: string | undefined;
  /** Where a target on this figure turns: whether it is met now, and its words. */
  readonly turned?: { readonly met: boolean; readonly target: string };
}

export const NONE = '–';

export const signed = (amount: number, text: string): string => `${amount < 0 ? '−' : '+'}${text}`;

/** No row where the two are the same. An empty text is nothing. */
export const textRow = (label: string, before: string, after: string): ReviewRow[] =>
  before === after ? [] : [{ label, before: before || NONE, after: after || NONE }];

/** From a document's earlier name to its present one. */
export type Renames = ReadonlyMap<string, string>;

/** A name that has only followed a rename is no change. */
export const namesSame = (before: Json, after: Json, renames: Renames): boolean =>
  before === after || (typeof before === 'string' && renames.get(before) === after);

const describeItem = ({ item: fields }: ListField, item: Json): string =>
  Object.entries(fields)
    .flatMap(([key, field]) => {
      const value = valueAt(item, [key]) ?? field.default;
      return sameData(value, field.default) ? [] : `${field.label} ${formatBriefly(field, value)}`;
    })
    .join('; ');

function listRows(field: ListField, before: Json, after: Json, renames: Renames, known?: Places): ReviewRow[] {
  const [was = [], now = []] = [before, after].map((items) => (isList(items) ? items : []));
  const places = known ?? matchItems(was, now);
  const kept = places.filter((place) => place !== undefined);
  const isKept = new Set(kept);
  const alone = (item: Json, index: number, after: string): ReviewRow => ({
    label: titleOfItem(field, item, index),
    detail: describeItem(field, item),
    before: NONE,
    after,
  });
  const isReordered = kept.some((place, index) => place < (kept[index - 1] ?? 0));
  return [
    ...was.flatMap((item, index) => (isKept.has(index) ? [] : alone(item, index, 'Removed'))),
    ...now.flatMap((item, index) => {
      const place = places[index];
      if (place === undefined) return alone(item, index, 'Added');
      return Object.entries(field.item).flatMap(([key, inner]) => {
        const [from = null, to = null] = [was[place], item].map((values) => valueAt(values, [key]));
        return fieldRows(`${titleOfItem(field, item, index)} ${inner.label}`, inner, from, to, renames);
      });
    }),
    ...(isReordered ? [{ label: field.label, before: NONE, after: 'Reordered' }] : []),
  ];
}

/** A row for each part that changed, or undefined where the two are not both lists or both objects. */
function partRows(label: string, field: NestedField | JsonField, before: Json, after: Json, renames: Renames) {
  const keys =
    isList(before) && isList(after)
      ? [...(before.length > after.length ? before : after).keys()]
      : isObject(before) && isObject(after) && [...new Set([...Object.keys(after), ...Object.keys(before)])];
  if (!keys) return undefined;
  return keys.flatMap((key): ReviewRow[] => {
    const part = partOf(field, key) ?? { ...field, type: 'json' as const };
    const [name, was, now] = [formatPath([label, key]), valueAt(before, [key]), valueAt(after, [key])];
    if (was !== undefined && now !== undefined) return fieldRows(name, part, was, now, renames);
    return textRow(
      name,
      was === undefined ? '' : formatValue(part, was),
      now === undefined ? '' : formatValue(part, now),
    );
  });
}

/** Null is not set. `places` pairs the items of a list, where that is known. */
export function fieldRows(
  label: string,
  field: Field,
  before: Json,
  after: Json,
  renames: Renames,
  places?: Places,
): ReviewRow[] {
  if (field.type === 'list') return listRows(field, before, after, renames, places);
  if (field.type === 'asset' ? namesSame(before, after, renames) : sameData(before, after)) return [];
  const [from, to] = [before ?? field.default, after ?? field.default];
  const parts = field.type === 'json' || isNested(field) ? partRows(label, field, from, to, renames) : undefined;
  if (parts?.length) return parts;
  if (field.type === 'number' && typeof from === 'number' && typeof to === 'number' && from !== to) {
    const digits = formatNumber(from) === formatNumber(to) ? exactNumber : formatNumber;
    const amount = (value: number): string => withUnit(digits(value), field.unit);
    const text = (value: number): string => (value === field.sentinel?.value ? field.sentinel.label : amount(value));
    const isSpan = from !== field.sentinel?.value && to !== field.sentinel?.value;
    return [
      {
        label,
        before: text(from),
        after: text(to),
        ...(isSpan && { amounts: [from, to] }),
        change: isSpan ? signed(to - from, amount(tidy(Math.abs(to - from)))) : undefined,
      },
    ];
  }
  const [saved, now] = [formatValue(field, from), formatValue(field, to)];
  if (saved !== now) return [{ label, before: saved, after: now }];
  return [
    {
      label,
      before: before === null ? 'Not set' : saved,
      after: after === null ? 'Not set' : before === null ? now : 'Changed',
    },
  ];
}
