import { isList, type Json } from '../base/json';
import { fail, type Result, succeed } from '../base/result';
import { tidy } from '../math/scalar';
import { evaluate } from './arithmetic';
import type { LeafField, Quantity } from './field';
import { fromForeign } from './foreign';
import { formatNumber } from './format';
import { checkValue, describeLimit } from './schema';
import { shownFactor } from './units';

/** `*1.1`, `/2`, `+=100` and `-=100`. A bare sign belongs to its number. */
const RELATIVE = /^\s*(?:([*/])=?|([+-])=)(.*)$/;

/** A value in the unit that its input shows. */
export const toShown = ({ unit, shownIn }: Quantity, value: number): number =>
  shownIn ? tidy(value / shownFactor(unit, shownIn)) : value;

/** The operand is worked out first, so `*1+1` doubles. A factor has no unit, and a term has the field's. */
function changed(
  quantity: Pick<Quantity, 'unit' | 'shownIn'>,
  current: number,
  operator: string,
  operand: string,
): Result<number> {
  const isFactor = operator === '*' || operator === '/';
  const amount = isFactor ? evaluate(operand, '×') : evaluate(operand, quantity.unit, quantity.shownIn);
  if (!amount.ok) return amount;
  const by = amount.value;
  const value = isFactor ? (operator === '*' ? current * by : current / by) : current + (operator === '+' ? by : -by);
  return Number.isFinite(value) ? succeed(tidy(value)) : fail('That is not a finite number.');
}

/** Reads a typed number for a field, or for one axis of a vector. It may be relative to the `current` one. */
export function parseQuantity(quantity: Quantity, text: string, current?: number): Result<number> {
  const { sentinel, unit, shownIn, integer, limit } = quantity;
  if (text.trim().toLowerCase() === sentinel?.label.toLowerCase()) return succeed(sentinel.value);
  const [, factor, term, operand = ''] = RELATIVE.exec(text) ?? [];
  const operator = factor ?? term;
  const isRelative = current !== undefined && operator !== undefined;
  if (isRelative && current === sentinel?.value)
    return fail(`It is “${sentinel.label}”, so there is no number to change. Type one.`);
  const amount = isRelative ? changed(quantity, current, operator, operand) : evaluate(text, unit, shownIn);
  if (!amount.ok) return amount;
  if (integer && !Number.isInteger(amount.value))
    return fail(`Must be a whole number, not ${formatNumber(amount.value)}.`);
  if (amount.value < limit[0] || amount.value > limit[1]) {
    const shownLimit = [toShown(quantity, limit[0]), toShown(quantity, limit[1])] as const;
    const allowed = describeLimit({ limit: shownLimit, unit: shownIn ?? unit });
    return fail(`Must be ${allowed}, not ${formatNumber(toShown(quantity, amount.value))}.`);
  }
  return amount;
}

/** Reads what a person typed or pasted for a field, in the editor or on the command line. */
export function parseEntry(field: LeafField, text: string, current?: Json): Result<Json> {
  const entry = text.trim().replace(/^"(.*)"$/, '$1');
  if (field.type === 'number') return parseQuantity(field, entry, typeof current === 'number' ? current : undefined);
  if (field.type === 'track') return fail('A path is recorded in the editor, or written in the file.');
  if (field.type === 'reference') return checkValue(field, entry);
  if (field.type !== 'vector' || /^[({].*[=:]/s.test(entry)) return fromForeign(field, entry);

  const listed = entry.replace(/^\[(.*)\]$/, '$1').split(',');
  const parts = listed.length === 1 && RELATIVE.test(entry) ? [entry, entry, entry] : listed;
  if (parts.length !== 3) return fail(`Must be three numbers: ${field.axes.join(', ')}.`);
  const now = isList(current) ? current : [];
  const axes = parts.map((part, axis) => parseQuantity(field, part, now[axis] as number | undefined));
  return axes.find((axis) => !axis.ok) ?? succeed(axes.flatMap((axis) => (axis.ok ? [axis.value] : [])));
}

/** For a number that is no field's. Null where the text is no such change, as `/docs` is not. */
export function relativeChange(text: string): ((current: number) => number | undefined) | null {
  const [, factor, term, operand = ''] = RELATIVE.exec(text) ?? [];
  const operator = factor ?? term;
  if (operator === undefined || !evaluate(operand, '').ok) return null;
  return (current) => {
    const value = changed({ unit: '' }, current, operator, operand);
    return value.ok ? value.value : undefined;
  };
}
