// C++ as a tree of tokens, in which each pair of brackets is one token. No macro is expanded, and nothing is included.

/** A source file cannot be read. Its message is a sentence for the user. */
export class SourceError extends Error {}

export interface CppToken {
  /** A word, a number, a string in its quotes, an operator, or an opening bracket. */
  readonly text: string;
  readonly line: number;
  /** What a bracket holds. */
  readonly inside?: Tokens;
  /** The comments right above it. */
  readonly comment?: string;
  /** It is under an `#if`, so it may not be compiled. */
  readonly isConditional: boolean;
}

export type Tokens = readonly CppToken[];

export interface SourceTokens {
  readonly tokens: Tokens;
  /** What each `#define` without parameters stands for, as text. One that is defined twice or under an `#if` is null. */
  readonly macros: ReadonlyMap<string, string | null>;
}

/** Characters. Generated files can be larger, and declare nothing to tune. */
const LONGEST = 4_000_000;
const DEEPEST = 64;
const CLOSING = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));

// Each pattern also ends at the end of its line or file, so that an unclosed one is passed once, and not once for each start.
const PIECE = new RegExp(
  [
    /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/,
    /#(?:\\\r?\n|[^\n])*/,
    /R"(\w{0,16})\([\s\S]*?(?:\)\1"|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/,
    /\.?\d(?:[eE][+-]|[\w.'])*|[\p{L}_][\p{L}\p{N}_]*/u,
    /::|->|\+\+|--|&&|\|\||[-+*/%|&^=!]=|\n|\S/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

/** For each open `#if`: `never` under `#if 0`, and `always` in its `#else`. */
type Branch = 'never' | 'maybe' | 'always';

function follow(directive: string, branches: Branch[], macros: Map<string, string | null>): void {
  const [, word = '', rest = ''] = /^#\s*(\w*)([\s\S]*)/.exec(directive) ?? [];
  if (word.startsWith('if')) branches.push(word === 'if' && /^\s*0\b/.test(rest) ? 'never' : 'maybe');
  else if (word.startsWith('el')) branches.push(branches.pop() === 'never' && word === 'else' ? 'always' : 'maybe');
  else if (word === 'endif') branches.pop();
  if (branches.length > DEEPEST) throw new SourceError('Its #if lines are nested too deeply.');
  const [, name, body = ''] = (word === 'define' && /^\s+(\w+)[ \t]([\s\S]*)/.exec(rest)) || [];
  if (name && !branches.includes('never'))
    macros.set(name, macros.has(name) || branches.includes('maybe') ? null : body);
}

const wordsOf = (comment: string): string[] =>
  comment
    .replace(/^\/[/*]+|\*\/$/g, '')
    .split(/\s+/)
    .filter((word) => !/^\**$/.test(word));

export function tokenize(source: string): SourceTokens {
  if (source.length > LONGEST)
    throw new SourceError(`It is longer than ${LONGEST.toLocaleString('en-US')} characters.`);
  const [tokens, branches, macros] = [[] as CppToken[], [] as Branch[], new Map<string, string | null>()];
  const open: { readonly closing?: string; readonly inside: CppToken[] }[] = [{ inside: tokens }];
  let [line, lastLine, comments] = [1, 0, [] as string[]];

  for (const [text] of source.matchAll(PIECE)) {
    if (text.startsWith('#')) follow(text, branches, macros);
    else if (/^\/[/*]/.test(text)) {
      // One at the end of a line is about that line.
      if (line > lastLine) comments.push(text);
    } else if (text !== '\n' && !branches.includes('never')) {
      const [closing, inside] = [CLOSING.get(text), [] as CppToken[]];
      const comment = comments.length > 0 ? comments.flatMap(wordsOf).join(' ') : undefined;
      if (')]}'.includes(text)) {
        if (open.pop()?.closing !== text) throw new SourceError(`The ${text} on line ${line} closes no bracket.`);
      } else
        open
          .at(-1)
          ?.inside.push({ text, line, comment, isConditional: branches.includes('maybe'), ...(closing && { inside }) });
      if (closing && open.push({ closing, inside }) > DEEPEST)
        throw new SourceError(`Line ${line} is nested too deeply.`);
      [lastLine, comments] = [line, []];
    }
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) line++;
  }
  if (open.length > 1) throw new SourceError('A bracket in it is never closed.');
  return { tokens, macros };
}

/** The runs between a separator. Empty ones are left out. */
export function split(tokens: Tokens, separator: string): CppToken[][] {
  const runs: CppToken[][] = [[]];
  for (const token of tokens) token.text === separator ? runs.push([]) : runs.at(-1)?.push(token);
  return runs.filter(({ length }) => length > 0);
}

export const indexOf = (tokens: Tokens, ...texts: string[]): number =>
  tokens.findIndex(({ text }) => texts.includes(text));

/** Without spaces, and with only the opening of each bracket, as in `Sphere->InitSphereRadius(`. */
export const spell = (tokens: Tokens): string => tokens.map(({ text }) => text).join('');

export const isWord = (token: CppToken | undefined): token is CppToken =>
  token !== undefined && /^[\p{L}_]/u.test(token.text);

export const unquote = (text: string): string =>
  text
    .replace(/^"|"$/g, '')
    .replace(/\\(.)/g, (_, escaped: string) => ({ n: '\n', t: '\t', r: '\r' })[escaped] ?? escaped);
