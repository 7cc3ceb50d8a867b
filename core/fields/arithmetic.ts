import { LIMITS } from '../base/limits';
import { fail, messageOf, type Result, succeed } from '../base/result';
import { pitchOf } from '../math/rotator';
import { tidy } from '../math/scalar';
import { type ShownUnit, shownFactor, spellingsOf, type Unit, unitFactor } from './units';

const NUMBER = /^(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+−-]?\d+)?/i;
/** In `min(5, X)`, the comma is no decimal mark. */
const BEFORE_COMMA = /^\d+(?=,\D)/;
const FUNCTIONS = { min: Math.min, hypot: Math.hypot, pitch: (x = 0, y = 0, z = 0) => pitchOf([x, y, z]) };
const SIGN = /^[+−-]/;
const UNIT = /^(?:[a-z]+(?:\/[a-z]+²?)?|\/(?:s|sec|min|m|cm)\b|[°%×])/i;
/** One thousand eight hundred in London, and one point eight in Berlin. */
const AMBIGUOUS_COMMA = /^[1-9]\d{0,2},\d{3}$/;
const MAX_LENGTH = 200;
/** One word, or anything in square brackets, where `]]` is a bracket. */
const NAME_PART = /[\p{L}_][\p{L}\p{M}\p{N}_]*|\[(?:[^\]]|\]\])*\]/gu;
const NAME = new RegExp(`^(?:${NAME_PART.source})(?:\\.(?:${NAME_PART.source}))*`, 'u');

/** `Damage.[Outer Radius]` as its two names. Undefined for text that is not one name. */
export const partsOfName = (name: string): string[] | undefined =>
  NAME.exec(name)?.[0] === name
    ? name.match(NAME_PART)?.map((part) => (part.startsWith('[') ? part.slice(1, -1).replaceAll(']]', ']') : part))
    : undefined;

/** The value of a name as it is written, which starts at this character of the text. */
type NameReader = (name: string, at: number) => number;

/** Each name in a formula, or why it cannot be read. */
export function namesInFormula(formula: string, unit: Unit): Result<{ name: string; at: number }[]> {
  const names: { name: string; at: number }[] = [];
  // A name's value is not known yet, so only a division by a plain 0 is found here.
  const read = calculate(formula, unit, undefined, (name, at) => {
    names.push({ name, at });
    return Number.NaN;
  });
  return read.ok ? succeed(names) : read;
}

/**
 * Reads what a designer types for a number: `2.5`, `2,5`, `1800*1.1`, `5 m`, `(3 m + 20) / 2`.
 * A bare number is in `shownIn` if that is given, and the result is always in `unit`.
 * With `named` it is a formula, in which a name stands for a number.
 * Expression libraries know neither decimal commas nor a default unit.
 */
export function evaluate(text: string, unit: Unit, shownIn?: ShownUnit | Unit, named?: NameReader): Result<number> {
  const value = calculate(text, unit, shownIn, named);
  if (!value.ok) return value;
  if (!Number.isFinite(value.value)) return fail('That is not a finite number.');
  // A number that is typed out has no noise to drop, however many digits it has.
  return succeed(value.value === Number(text) ? value.value + 0 : tidy(value.value));
}

function calculate(text: string, unit: Unit, shownIn?: ShownUnit | Unit, named?: NameReader): Result<number> {
  const shown = shownFactor(unit, shownIn);
  const longest = named ? LIMITS.formula : MAX_LENGTH;
  if (text.length > longest) return fail(`That is longer than ${longest} characters.`);
  const end = text.trimEnd().length;
  let rest = text.trim();
  if (rest === '') return fail('Type a number.');

  function take(pattern: RegExp): string | undefined {
    const token = pattern.exec(rest)?.[0];
    if (token) rest = rest.slice(token.length).trimStart();
    return token?.replace(/^−$/, '-');
  }

  const unreadable = (): Error =>
    new Error(
      `“${text.trim()}” is not ${named ? 'a formula such as (Speed + 5) * [Range Scale]' : 'a number or a sum'}.`,
    );

  function sum(): number {
    let value = product();
    for (let sign = take(SIGN); sign; sign = take(SIGN)) value += sign === '+' ? product() : -product();
    return value;
  }

  function product(): number {
    let value = amount();
    for (let sign = take(/^[*/]/); sign; sign = take(/^[*/]/))
      value = sign === '*' ? value * amount(true) : value / divisor();
    return value;
  }

  function divisor(): number {
    const value = amount(true);
    if (named && value === 0) throw new Error('It divides by zero.');
    return value;
  }

  function amount(isFactor = false): number {
    const sign = take(SIGN);
    if (sign) return sign === '+' ? amount(isFactor) : -amount(isFactor);
    const value = take(/^\(/) ? bracketed() : (called() ?? number());
    // In a formula, `Damage/s` divides by the property `s`.
    const typedUnit = named && rest.startsWith('/') ? undefined : take(UNIT);
    if (!typedUnit) return value;
    // A share of another number, as in 1800 * 110%, suits any unit.
    if (typedUnit === '%' && isFactor) return value / 100;
    if (typedUnit === '%' && unitFactor(unit, '%') === undefined)
      throw new Error('To change it by a share, multiply: *90% takes a tenth off.');
    const factor = unitFactor(unit, typedUnit);
    if (factor === undefined)
      throw new Error(`“${typedUnit}” does not fit here. Use ${spellingsOf(unit).join(', ') || unit} or no unit.`);
    return (value * factor) / shown;
  }

  function bracketed(): number {
    const value = sum();
    if (!take(/^\)/)) throw new Error('A bracket is not closed.');
    return value;
  }

  function called(): number | undefined {
    const name = named && take(/^(min|hypot|pitch)(?=\s*\()/);
    if (!name) return undefined;
    const values: number[] = [];
    while (take(values.length === 0 ? /^\(/ : /^,/)) values.push(sum());
    if (!take(/^\)/)) throw new Error('A bracket is not closed.');
    if (name === 'pitch' && values.length !== 3) throw new Error('pitch needs three numbers, as in pitch(X, Y, Z).');
    if (values.length === 1) throw new Error(`${name} needs two or more numbers, as in ${name}(Speed, 100).`);
    return FUNCTIONS[name as keyof typeof FUNCTIONS](...values);
  }

  function number(): number {
    const at = end - rest.length;
    const name = named && take(NAME);
    if (named && name) return named(name, at);
    const digits = (named && take(BEFORE_COMMA)) || take(NUMBER);
    if (!digits) throw unreadable();
    const decimal = digits.replace(',', '.').replace('−', '-');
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
    return succeed(value);
  } catch (problem) {
    return fail(messageOf(problem));
  }
}
