import { isList, isObject, type Json } from '../base/json';
import { LIMITS } from '../base/limits';
import { fail, messageOf, type Result, succeed } from '../base/result';

// Unreal's text for one property, as in a table's cell or on the Details panel's clipboard: `(X=0.000000,Y=…)`.

/** Six decimals as the engine prints, and more where those would lose something. */
function printFloat(value: number): string {
  const digits = [6, 9, 12, 20].find((count) => Number(value.toFixed(count)) === value);
  return value.toFixed(digits ?? 20);
}

const ESCAPES: Readonly<Record<string, string>> = { '\n': 'n', '\r': 'r', '\t': 't' };

export function printPropertyText(value: Json): string {
  if (typeof value === 'number') return printFloat(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (isList(value)) return `(${value.map(printPropertyText).join(',')})`;
  if (!isObject(value)) return `"${(value ?? '').replace(/["\\\n\r\t]/g, (mark) => `\\${ESCAPES[mark] ?? mark}`)}"`;
  return `(${Object.entries(value).map(([key, member]) => `${key}=${printPropertyText(member)}`)})`;
}

/** A struct becomes an object and an array a list. Every leaf stays text: only its field knows what it means. */
export function parsePropertyText(text: string): Result<Json> {
  let at = 0;

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match?.[1];
  }

  function value(depth: number): Json {
    if (depth > LIMITS.documentDepth) throw new Error(`it is nested deeper than ${LIMITS.documentDepth} levels`);
    if (take(/\s*(\()/y)) return members(depth + 1);
    const quoted = take(/\s*"([^"\\]*(?:\\.[^"\\]*)*)"/sy);
    if (quoted === undefined) return (take(/([^,()"]*)/y) ?? '').trim();
    return quoted.replace(/\\(.)/gs, (_, mark) => Object.keys(ESCAPES).find((raw) => ESCAPES[raw] === mark) ?? mark);
  }

  function members(depth: number): Json {
    const found: [string | undefined, Json][] = [];
    while (!take(/\s*(\))/y)) {
      if (at >= text.length) throw new Error('a bracket is not closed');
      if (found.length > 0 && !take(/\s*(,)/y)) throw new Error(`a comma is missing at character ${at + 1}`);
      if (take(/\s*(\))/y)) break;
      found.push([take(/\s*([\p{L}\p{M}\p{N}_]+)\s*=/uy), value(depth)]);
    }
    const named = found.filter(([key]) => key !== undefined).length;
    if (named === 0) return found.map(([, member]) => member);
    if (named < found.length) throw new Error('only some of its parts have names');
    if (new Set(found.map(([key]) => key?.toLowerCase())).size < named) throw new Error('a part is named twice');
    return Object.fromEntries(found);
  }

  try {
    const parsed = value(0);
    if (text.slice(at).trim() !== '') throw new Error('there is more after its end');
    return succeed(parsed);
  } catch (problem) {
    return fail(messageOf(problem));
  }
}
