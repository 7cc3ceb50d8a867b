import { fail, type Result, succeed } from '../base/result';
import { clamp, tidy } from '../math/scalar';
import { evaluate } from './arithmetic';
import type { Quantity } from './field';
import { formatNumber } from './format';
import { type ShownUnit, shownFactor, type Unit, withUnit } from './units';

/** `*1.1`, `/2`, `+=100` and `-=100`. A bare sign belongs to its number. */
const RELATIVE = /^\s*(?:([*/])=?|([+-])=)(.*)$/;

export const isRelative = (text: string): boolean => RELATIVE.test(text);

const grouped = (value: number): string => value.toLocaleString('en-US');

export const describeLimit = ({
  limit: [min, max],
  unit,
}: Pick<Quantity, 'limit'> & { readonly unit: Unit | ShownUnit }): string => {
  if (max === Infinity) return min === -Infinity ? 'of any size' : `at least ${withUnit(grouped(min), unit)}`;
  const top = withUnit(grouped(max), unit);
  return min === -Infinity ? `at most ${top}` : `from ${grouped(min)} to ${top}`;
};

/** A power of ten that takes a hundred steps or more to cover a span. */
export const stepFor = (span: number, integer = false): number =>
  Math.max(integer ? 1 : 0, tidy(10 ** Math.floor(Math.log10((span || 1) / 100))));

/** A guessed slider may be far too short or too long for a value. This one runs from 0 to three times it. */
export function around<Of extends Quantity>(quantity: Of, value: number): Of {
  if (!quantity.isGuessed || value === 0) return quantity;
  const [from = 0, to = 0] = [Math.min(0, 3 * value), Math.max(0, 3 * value)].map((end) =>
    clamp(tidy(end), ...quantity.limit),
  );
  return { ...quantity, slider: [from, to], step: stepFor(to - from, quantity.integer) };
}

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
  const isChange = current !== undefined && operator !== undefined;
  if (isChange && current === sentinel?.value)
    return fail(`It is “${sentinel.label}”, so there is no number to change. Type one.`);
  const amount = isChange ? changed(quantity, current, operator, operand) : evaluate(text, unit, shownIn);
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
