import { isList, type Json } from '../json';
import { fail, type Result, succeed } from '../result';
import { evaluate } from './arithmetic';
import type { LeafField, Quantity } from './field';
import { fromForeign } from './foreign';
import { checkValue, describeLimit } from './schema';

/** `*1.1`, `/2`, `+=100` and `-=100`. A bare sign belongs to its number. */
const RELATIVE = /^\s*(?:([*/])=?|([+-])=)(.*)$/;

/** Reads a typed number for a field, or for one axis of a vector. It may be relative to the `current` one. */
export function parseQuantity(quantity: Quantity, text: string, current?: number): Result<number> {
  const { sentinel, unit, integer, limit } = quantity;
  if (text.trim().toLowerCase() === sentinel?.label.toLowerCase()) return succeed(sentinel.value);
  const [, factor, term, operand] = (current !== undefined && RELATIVE.exec(text)) || [];
  if (operand !== undefined && current === sentinel?.value)
    return fail(`It is “${sentinel?.label}”, so there is no number to change. Type one.`);
  const amount = evaluate(operand === undefined ? text : `${current} ${factor ?? term} ${operand}`, unit);
  if (!amount.ok) return amount;
  if (integer && !Number.isInteger(amount.value)) return fail(`Must be a whole number, not ${amount.value}.`);
  if (amount.value < limit[0] || amount.value > limit[1])
    return fail(`Must be ${describeLimit(quantity)}, not ${amount.value}.`);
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
