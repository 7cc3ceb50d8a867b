import { fail, messageOf, type Result, succeed } from '../base/result';
import { tidy } from '../math/scalar';
import { type ShownUnit, shownFactor, spellingsOf, type Unit, unitFactor } from './units';

const NUMBER = /^(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?/i;
const UNIT = /^(?:[a-z]+(?:\/[a-z]+²?)?|\/(?:s|sec|min)\b|[°%×])/i;
/** One thousand eight hundred in London, and one point eight in Berlin. */
const AMBIGUOUS_COMMA = /^[1-9]\d{0,2},\d{3}$/;
const MAX_LENGTH = 200;

/**
 * Reads what a designer types for a number: `2.5`, `2,5`, `1800*1.1`, `5 m`, `(3 m + 20) / 2`.
 * A bare number is in `shownIn` if that is given, and the result is always in `unit`.
 * Expression libraries know neither decimal commas nor a default unit.
 */
export function evaluate(text: string, unit: Unit, shownIn?: ShownUnit): Result<number> {
  const shown = shownFactor(unit, shownIn);
  if (text.length > MAX_LENGTH) return fail(`That is longer than ${MAX_LENGTH} characters.`);
  let rest = text.replaceAll('−', '-').trim();
  if (rest === '') return fail('Type a number.');

  function take(pattern: RegExp): string | undefined {
    const token = pattern.exec(rest)?.[0];
    if (token) rest = rest.slice(token.length).trimStart();
    return token;
  }

  const unreadable = (): Error => new Error(`“${text.trim()}” is not a number or a sum.`);

  function sum(): number {
    let value = product();
    for (let sign = take(/^[+-]/); sign; sign = take(/^[+-]/)) value += sign === '+' ? product() : -product();
    return value;
  }

  function product(): number {
    let value = amount();
    for (let sign = take(/^[*/]/); sign; sign = take(/^[*/]/))
      value = sign === '*' ? value * amount(true) : value / amount(true);
    return value;
  }

  function amount(isFactor = false): number {
    const sign = take(/^[+-]/);
    if (sign) return sign === '+' ? amount(isFactor) : -amount(isFactor);
    const value = take(/^\(/) ? bracketed() : number();
    const typedUnit = take(UNIT);
    if (!typedUnit) return value;
    // A share of another number, as in 1800 * 110%, suits any unit.
    if (typedUnit === '%' && isFactor) return value / 100;
    if (typedUnit === '%' && unitFactor(unit, '%') === undefined)
      throw new Error('To change it by a share, multiply: *90% takes a tenth off.');
    const factor = unitFactor(unit, typedUnit);
    if (factor === undefined)
      throw new Error(`“${typedUnit}” does not fit here. Use ${spellingsOf(unit).join(', ')} or no unit.`);
    return (value * factor) / shown;
  }

  function bracketed(): number {
    const value = sum();
    if (!take(/^\)/)) throw new Error('A bracket is not closed.');
    return value;
  }

  function number(): number {
    const digits = take(NUMBER);
    if (!digits) throw unreadable();
    const decimal = digits.replace(',', '.');
    if (AMBIGUOUS_COMMA.test(digits)) {
      throw new Error(`“${digits}” could be ${digits.replace(',', '')} or ${Number(decimal)}. Type one of those.`);
    }
    // Unreal prints floats as `2.5f`.
    take(/^f\b/);
    return Number(decimal);
  }

  try {
    const value = sum() * shown;
    if (rest !== '') throw unreadable();
    return Number.isFinite(value) ? succeed(tidy(value)) : fail('That is not a finite number.');
  } catch (problem) {
    return fail(messageOf(problem));
  }
}
