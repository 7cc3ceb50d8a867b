import { type Json, own } from '../json';
import { fail, type Result, succeed } from '../result';
import { evaluate } from './arithmetic';
import type { LeafField, Quantity } from './field';
import { checkValue, describeLimit } from './schema';

const TRUTHS: Readonly<Record<string, boolean>> = {
  true: true,
  on: true,
  yes: true,
  1: true,
  false: false,
  off: false,
  no: false,
  0: false,
};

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

/** Reads what a person typed for a field, in the inspector or on the command line. */
export function parseEntry(field: LeafField, text: string, current?: Json): Result<Json> {
  const entry = text.trim().replace(/^"(.*)"$/, '$1');
  switch (field.type) {
    case 'number':
      return parseQuantity(field, entry, typeof current === 'number' ? current : undefined);
    case 'vector': {
      const parts = entry.replace(/^\[(.*)\]$/, '$1').split(',');
      if (parts.length !== 3) return fail(`Must be three numbers: ${field.axes.join(', ')}.`);
      const axes = parts.map((part) => parseQuantity(field, part));
      return axes.find((axis) => !axis.ok) ?? succeed(axes.flatMap((axis) => (axis.ok ? [axis.value] : [])));
    }
    case 'boolean':
      return checkValue(field, own(TRUTHS, entry.toLowerCase()) ?? entry);
    case 'choice':
      return checkValue(
        field,
        Object.keys(field.options).find((key) => key.toLowerCase() === entry.toLowerCase()) ?? entry,
      );
    case 'tag':
      // Unreal copies a tag as (TagName="A.B"), and a file holds it as {"TagName": "A.B"}.
      return checkValue(field, /^[({]\s*"?TagName"?\s*[=:]\s*"(.*)"\s*[)}]$/i.exec(entry)?.[1] ?? entry);
    case 'track':
      return fail('A path is recorded in the editor, or written in the file.');
    case 'asset':
    case 'reference':
    case 'text':
      return checkValue(field, entry);
  }
}
