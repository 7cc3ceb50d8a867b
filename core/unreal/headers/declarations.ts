import { type CppToken, indexOf, isWord, spell, split, type Tokens, unquote } from './tokens';

// What a header declares to Unreal with UCLASS, USTRUCT, UENUM and UPROPERTY.

/** A macro's specifiers and its `meta`, by their names in lower case, such as `editanywhere`, `category` and `clampmin`. */
export type Specifiers = ReadonlyMap<string, string>;

/** Such as `TArray` of `FVector`. A pointer is its class with `isPointer`. */
export interface CppType {
  readonly name: string;
  readonly parameters: readonly CppType[];
  readonly isPointer: boolean;
}

export interface PropertyDeclaration {
  readonly name: string;
  /** A bit field is a `bool`. */
  readonly type: CppType;
  readonly isFixedArray: boolean;
  readonly specifiers: Specifiers;
  /** Its `ToolTip`, or else the comment above it. */
  readonly tooltip: string;
  readonly line: number;
  readonly initialiser: Tokens;
}

export interface TypeDeclaration {
  /** With its prefix, such as `AGrenade`. */
  readonly name: string;
  readonly parent: string | undefined;
  readonly properties: readonly PropertyDeclaration[];
  readonly body: Tokens;
}

export interface EnumDeclaration {
  readonly name: string;
  /** In order, each with its `DisplayName` or else its name. Hidden ones are left out. */
  readonly members: ReadonlyMap<string, string>;
  /** The member that is 0, which a property holds until it is set. Undefined where that is not plain. */
  readonly zero: string | undefined;
}

function specifiersOf(macro: CppToken | undefined): Specifiers {
  const entries = split(macro?.inside ?? [], ',').flatMap(([key, , ...value]): (readonly [string, string])[] =>
    value[0]?.inside
      ? [...specifiersOf(value[0])]
      : [[unquote(key?.text ?? '').toLowerCase(), value.map(({ text }) => unquote(text)).join('')]],
  );
  return new Map(entries);
}

const QUALIFIERS = ['const', 'class', 'struct', 'enum', 'mutable', 'volatile'];
const DEEPEST_TYPE = 8;

function typeOf(tokens: Tokens): CppType {
  const words = tokens
    .map(({ text }) => text)
    .filter((text) => !QUALIFIERS.includes(text))
    .reverse();
  function read(depth: number): CppType {
    let name = words.pop() ?? '';
    // `EMode::Type` is the enum `EMode`.
    while (words.at(-1) === '::') name = words.splice(-2)[0]?.replace(/^Type$/, name) ?? name;
    const parameters: CppType[] = [];
    if (words.at(-1) === '<' && depth < DEEPEST_TYPE)
      while (/[<,]/.test(words.pop() ?? '')) parameters.push(read(depth + 1));
    return { name, parameters, isPointer: words.at(-1) === '*' && words.pop() !== undefined };
  }
  return read(0);
}

/** `statement` starts at the macro. */
function propertyOf([macro, brackets, ...declared]: Tokens): PropertyDeclaration[] {
  const start = indexOf(declared, '=', '{');
  const [head, tail] = start < 0 ? [declared, []] : [declared.slice(0, start), declared.slice(start)];
  const suffix = indexOf(head, ':', '[');
  const named = suffix < 0 ? head : head.slice(0, suffix);
  const [name, specifiers] = [named.at(-1), specifiersOf(brackets)];
  if (!macro || !isWord(name) || named.length < 2) return [];
  return [
    {
      name: name.text,
      type:
        head[suffix]?.text === ':' ? { name: 'bool', parameters: [], isPointer: false } : typeOf(named.slice(0, -1)),
      isFixedArray: head[suffix]?.text === '[',
      specifiers,
      tooltip: specifiers.get('tooltip') ?? macro.comment ?? '',
      line: name.line,
      initialiser: tail[0]?.text === '=' ? tail.slice(1) : tail,
    },
  ];
}

/** Each declaration that starts with this macro, from the macro to its semicolon. */
const markedWith = (tokens: Tokens, ...macros: string[]): Tokens[] =>
  split(tokens, ';').flatMap((statement) => {
    const at = statement.findLastIndex(
      ({ text }, index) => macros.includes(text) && statement[index + 1]?.text === '(',
    );
    return at < 0 ? [] : [statement.slice(at)];
  });

/** The name is the last word before the bases or the body: `class GAME_API AGrenade final : public AActor {`. */
function partsOf([, , ...tokens]: Tokens): { name: string; bases: Tokens; body: Tokens } {
  const [end, open] = [indexOf(tokens, ':', '{'), indexOf(tokens, '{')];
  const name = tokens.slice(0, end).findLast((token) => isWord(token) && token.text !== 'final')?.text ?? '';
  return { name, bases: tokens.slice(end + 1, open), body: tokens[open]?.inside ?? [] };
}

export const typesIn = (tokens: Tokens): TypeDeclaration[] =>
  markedWith(tokens, 'UCLASS', 'USTRUCT').map((declaration) => {
    const { name, bases, body } = partsOf(declaration);
    const parent = split(bases, ',')[0]?.at(-1)?.text;
    return { name, parent, properties: markedWith(body, 'UPROPERTY').flatMap(propertyOf), body };
  });

export const enumsIn = (tokens: Tokens): EnumDeclaration[] =>
  markedWith(tokens, 'UENUM').map((declaration) => {
    const { name, body } = partsOf(declaration);
    // An older enum is inside a namespace of its name.
    const listed = declaration[2]?.text === 'namespace' ? (body[indexOf(body, '{')]?.inside ?? []) : body;
    const all = split(listed, ',').map((member) => {
      const [meta, equals] = [indexOf(member, 'UMETA'), indexOf(member, '=')];
      const number = equals < 0 ? undefined : spell(member.slice(equals + 1, meta > equals ? meta : undefined));
      return { name: member[0]?.text ?? '', number, meta: specifiersOf(meta < 0 ? undefined : member[meta + 1]) };
    });
    const shown = all.filter(({ meta }) => !meta.has('hidden'));
    return {
      name,
      members: new Map(shown.map((member) => [member.name, member.meta.get('displayname') ?? member.name])),
      zero: all.find(({ number }, index) => (number === undefined ? index === 0 : Number(number) === 0))?.name,
    };
  });

/** By name, the expression of each constant, such as `static constexpr float Speed = 5`. One that is defined twice is null. */
export function constantsIn(
  tokens: Tokens,
  found = new Map<string, Tokens | null>(),
): ReadonlyMap<string, Tokens | null> {
  for (const statement of split(tokens, ';')) {
    // A function's own constants are no one else's, and its body follows its parameters.
    const isFunction = (at: number): boolean =>
      statement
        .slice(Math.max(0, at - 3), at)
        .some(({ text }, back, before) => text === '(' && !/^U[A-Z]+$/.test(before[back - 1]?.text ?? ''));
    for (const [at, { text, inside }] of statement.entries())
      if (text === '{' && inside && !isFunction(at)) constantsIn(inside, found);
    const equals = indexOf(statement, '=');
    const name = statement[equals - 1];
    const qualifiers = statement.slice(Math.max(0, equals - 6), equals);
    if (isWord(name) && indexOf(qualifiers, 'const', 'constexpr') >= 0 && indexOf(qualifiers, '*', 'UPROPERTY') < 0)
      found.set(name.text, found.has(name.text) || name.isConditional ? null : statement.slice(equals + 1));
  }
  return found;
}
