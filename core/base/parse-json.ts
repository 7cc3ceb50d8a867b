import { type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { type Json, type JsonPath, orderedObject } from './json';
import { LIMITS } from './limits';
import { fail, messageOf, type Result, succeed } from './result';

export interface ParsedJson {
  readonly value: Json;
  /** Keys that their object holds more than once. The last one counts. */
  readonly repeatedKeys: readonly JsonPath[];
}

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  CommaExpected: 'a comma is missing',
  ColonExpected: 'a colon is missing',
  ValueExpected: 'a value is missing',
  PropertyNameExpected: 'a key in double quotes is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the end',
  UnexpectedEndOfString: 'a closing quote is missing',
  UnexpectedEndOfComment: 'a comment is not closed',
  InvalidEscapeCharacter: 'a backslash in text must be doubled',
};

const MERGE_MARKER = /^<{7}(?: |\r?$)|^>{4} ORIGINAL/m;

/** What to tell of an unfinished merge, if the text holds one. */
export function findMergeMarkers(text: string): string | null {
  const marker = MERGE_MARKER.exec(text);
  const line = marker && text.slice(0, marker.index).split('\n').length;
  return line ? `Line ${line} holds merge conflict markers. Finish the merge in your source control tool.` : null;
}

/** The keys of all the objects in a value. Infinity past the limit of depth, so that the full parser reports that. */
function countKeys(value: Json, depth: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth > LIMITS.documentDepth) return Infinity;
  const members = Object.values(value);
  return members.reduce<number>(
    (sum, member) => sum + countKeys(member, depth + 1),
    Array.isArray(value) ? 0 : members.length,
  );
}

/** Most files are strict JSON with no key twice, and the engine's own parser is several times faster at those. */
function parsePlain(text: string): Json | undefined {
  // It would move a key that is a whole number to the front.
  if (/"\d+"\s*:/.test(text)) return undefined;
  try {
    const value: Json = JSON.parse(text);
    return countKeys(value, 1) === (text.match(/"\s*:/g)?.length ?? 0) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Parses JSON as people edit it, with comments and trailing commas. */
export function parseJson(text: string): Result<ParsedJson> {
  const plain = parsePlain(text);
  if (plain !== undefined) return succeed({ value: plain, repeatedKeys: [] });
  if (text.trim() === '') return fail('The file is empty.');
  const markers = findMergeMarkers(text);
  if (markers) return fail(markers);

  const roots: Json[] = [];
  const open: { key: string; children: Json[] | Map<string, Json> }[] = [];
  const repeatedKeys: JsonPath[] = [];

  function put(value: Json): void {
    const { key, children } = open.at(-1) ?? { key: '', children: roots };
    if (children instanceof Map) children.set(key, value);
    else children.push(value);
  }

  function begin(children: Json[] | Map<string, Json>): void {
    if (open.push({ key: '', children }) > LIMITS.documentDepth) {
      throw new Error(`The file is nested deeper than the limit of ${LIMITS.documentDepth} levels.`);
    }
  }

  function end(): void {
    const children = open.pop()?.children ?? [];
    put(children instanceof Map ? orderedObject([...children]) : children);
  }

  function nameKey(key: string, parentPath: () => JsonPath): void {
    const parent = open.at(-1);
    if (!(parent?.children instanceof Map)) return;
    if (parent.children.has(key)) repeatedKeys.push([...parentPath(), key]);
    parent.key = key;
  }

  function refuse(code: ParseErrorCode, offset: number, length: number, line: number, column: number): never {
    if (offset + length >= text.trimEnd().length && open.length > 0 && !/^[}\]]/.test(text.slice(offset))) {
      throw new Error(
        `The file ends too early, at line ${line + 1}. It may have been cut off, or lack a closing quote or bracket.`,
      );
    }
    const cause =
      CAUSES[printParseErrorCode(code)] ?? `${text.slice(offset, offset + Math.min(length, 24))} is not JSON`;
    throw new Error(`The file cannot be read: ${cause} at line ${line + 1}, column ${column + 1}.`);
  }

  try {
    visit(
      text,
      {
        onObjectBegin: () => begin(new Map()),
        onArrayBegin: () => begin([]),
        onObjectEnd: end,
        onArrayEnd: end,
        onObjectProperty: (key, _offset, _length, _line, _column, parentPath) => nameKey(key, parentPath),
        onLiteralValue: put,
        onError: refuse,
      },
      { allowTrailingComma: true },
    );
  } catch (problem) {
    return fail(messageOf(problem));
  }
  return succeed({ value: roots[0] ?? null, repeatedKeys });
}
