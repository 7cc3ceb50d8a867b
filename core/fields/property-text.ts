import { isList, isObject, type Json, orderedObject, type Scalar } from '../base/json';
import { LIMITS } from '../base/limits';
import { fail, messageOf, type Result, succeed } from '../base/result';

// Unreal's text for one property, as in a table's cell or on the Details panel's clipboard: `(X=0.000000,Y=…)`.

/** Six decimals as the engine prints, and more where those would lose something. */
export function printFloat(value: number): string {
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

/** A value, with how it was written. */
export type Written =
  | { readonly form: 'leaf'; readonly text: string; readonly value: Scalar; readonly isBare?: true }
  | { readonly form: 'list' | 'struct'; readonly text: string; readonly parts: readonly Part[]; readonly end: string };

/** An item of a list, or a member of a struct. */
export interface Part {
  /** The white space after the bracket or the comma. */
  readonly gap: string;
  readonly key: string;
  /** From the gap to the value, such as `X=`. Empty for an item. */
  readonly label: string;
  readonly written: Written;
}

const QUOTED = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const STRING = new RegExp(`(${QUOTED})`, 'sy');
/** It may hold quotes and brackets, as `NSLOCTEXT("a", "b", "c")` and `Class'"/Game/A.A"'` do. */
const BARE = new RegExp(`((?:[^,()"]+(?:(?<=\\w)\\((?:[^()"]|${QUOTED})*\\)|(?<=')${QUOTED})?)*)`, 'sy');
const LABEL = new RegExp(`((?:${QUOTED}|[^=,()"'\\s][^=,()"']*?)\\s?=\\s*)`, 'y');

const unquoted = (quoted: string): string =>
  quoted
    .slice(1, -1)
    .replace(/\\(.)/gs, (_, mark) => Object.keys(ESCAPES).find((raw) => ESCAPES[raw] === mark) ?? mark);

/** Every leaf stays text: only its field knows what it means. */
export function readPropertyText(text: string): Result<Written> {
  let at = 0;

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match?.[1];
  }

  function value(depth: number): Written {
    if (depth > LIMITS.documentDepth) throw new Error(`it is nested deeper than ${LIMITS.documentDepth} levels`);
    if (text[at] === '(') return members(depth + 1);
    const quoted = take(STRING);
    if (quoted !== undefined) return { form: 'leaf', text: quoted, value: unquoted(quoted) };
    const bare = (take(BARE) ?? '').trimEnd();
    return { form: 'leaf', text: bare, value: bare, isBare: true };
  }

  function members(depth: number): Written {
    const [start, parts]: [number, Part[]] = [at++, []];
    let end = take(/(\s*\))/y);
    while (end === undefined) {
      if (at >= text.length) throw new Error('a bracket is not closed');
      if (parts.length > 0 && !take(/\s*(,)/y)) throw new Error(`a comma is missing at character ${at + 1}`);
      end = take(/(\s*\))/y);
      if (end !== undefined) break;
      const [gap = '', label = ''] = [take(/(\s*)/y), take(LABEL)];
      const name = label.trimEnd().slice(0, -1).trim();
      parts.push({ gap, label, key: name.startsWith('"') ? unquoted(name) : name, written: value(depth) });
      end = take(/(\s*\))/y);
    }
    const named = parts.filter(({ label }) => label).length;
    if (named > 0 && named < parts.length) throw new Error('only some of its parts have names');
    if (named > 0 && new Set(parts.map(({ key }) => key.toLowerCase())).size < named)
      throw new Error('a part is named twice');
    return { form: named > 0 ? 'struct' : 'list', text: text.slice(start, at), parts, end };
  }

  try {
    take(/(\s*)/y);
    const written = value(0);
    if (text.slice(at).trim() !== '') throw new Error('there is more after its end');
    return succeed(written);
  } catch (problem) {
    return fail(messageOf(problem));
  }
}

/** A struct becomes an object and an array a list. */
export function jsonOf(written: Written, leafOf = ({ value }: Written & { form: 'leaf' }): Json => value): Json {
  if (written.form === 'leaf') return leafOf(written);
  const entries = written.parts.map((part) => [part.key, jsonOf(part.written, leafOf)] as const);
  return written.form === 'list' ? entries.map(([, item]) => item) : orderedObject(entries);
}

export function parsePropertyText(text: string): Result<Json> {
  const read = readPropertyText(text);
  return read.ok ? succeed(jsonOf(read.value)) : read;
}
