import type { Json } from '../../base/json';
import { type CppToken, isWord, spell, split, type Tokens, unquote } from './tokens';

// The value of an expression that is made of literals, constants and arithmetic. Any other has none.

/** `isInteger` matters because C++ divides integers without a remainder. An enum's member is its name, without the enum's. */
export interface Constant {
  readonly value: Json;
  readonly isInteger?: boolean;
  /** Its value is the name of a class, such as `UDamageType`. */
  readonly isClass?: boolean;
}

/** The value of a name such as `MaxSpeed`, `Limits::Speed` or `Movement->InitialSpeed`. */
export type Scope = (name: Tokens) => Constant | undefined;

const vector = (X: number, Y: number, Z: number): Json => ({ X, Y, Z });

const NAMED: ReadonlyMap<string, Json> = new Map(
  Object.entries<Json>({
    true: true,
    false: false,
    nullptr: 'None',
    NULL: 'None',
    NAME_None: 'None',
    INDEX_NONE: -1,
    ...Object.fromEntries(
      ['NoCollision', 'BlockAll', 'BlockAllDynamic', 'Pawn', 'PhysicsActor', 'Vehicle'].map((name) => [
        `UCollisionProfile::${name}_ProfileName`,
        name,
      ]),
    ),
    ECR_Ignore: 'ECR_Ignore',
    ECR_Overlap: 'ECR_Overlap',
    ECR_Block: 'ECR_Block',
    PI: Math.PI,
    UE_PI: Math.PI,
    'FVector::ZeroVector': vector(0, 0, 0),
    'FVector::OneVector': vector(1, 1, 1),
    'FVector::ForwardVector': vector(1, 0, 0),
    'FVector::RightVector': vector(0, 1, 0),
    'FVector::UpVector': vector(0, 0, 1),
    'FVector2D::ZeroVector': { X: 0, Y: 0 },
    'FRotator::ZeroRotator': { Pitch: 0, Yaw: 0, Roll: 0 },
  }),
);

/** By constructor, the members that its arguments give. One argument gives all of them. */
const STRUCTS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    FVector: ['X', 'Y', 'Z'],
    FVector2D: ['X', 'Y'],
    FRotator: ['Pitch', 'Yaw', 'Roll'],
    FLinearColor: ['R', 'G', 'B', 'A'],
  }),
);

/** These give the text that is their last argument. */
const TEXTS = /^(TEXT|FName|FString|INVTEXT|LOCTEXT|NSLOCTEXT|FText::FromString)$/;
const CAST = /^(?:static_cast<)?(float|double|int|int32)>?$/;
/** Tokens. No default is written longer, and it bounds the depth of the parse. */
const LONGEST = 200;

function literalOf({ text }: CppToken): Constant | undefined {
  // Escapes such as `\x41` are not decoded, so such a text is not known.
  if (text.startsWith('"')) return /\\[^ntr"'\\]/.test(text) ? undefined : { value: unquote(text) };
  const isInteger = /^(0x[\da-f']+|[\d']+)[ul]*$/i.test(text);
  const digits = text.replaceAll("'", '').replace(isInteger ? /[ul]+$/i : /f$/i, '');
  return { value: Number(isInteger ? digits.replace(/^0(?=\d)/, '0o') : digits), isInteger };
}

function cast(type: string, { value }: Constant): Constant | undefined {
  const isInteger = type.startsWith('int');
  return typeof value === 'number' ? { value: isInteger ? Math.trunc(value) : value, isInteger } : undefined;
}

function callOf(callee: string, given: readonly (Constant | undefined)[]): Constant | undefined {
  const [last, members, type] = [given.at(-1), STRUCTS.get(callee), CAST.exec(callee)?.[1]];
  if (/^\w+::StaticClass$/.test(callee)) return { value: callee.replace(/:.*/, ''), isClass: true };
  if (!last || given.includes(undefined)) return undefined;
  if (type) return cast(type, last);
  if (TEXTS.test(callee)) return typeof last.value === 'string' ? last : undefined;
  if (callee === 'FGameplayTag::RequestGameplayTag') return { value: { TagName: given[0]?.value ?? null } };
  const numbers = given.flatMap((one) => (typeof one?.value === 'number' ? one.value : []));
  if (!members || numbers.length !== given.length || (given.length > 1 && given.length !== members.length))
    return undefined;
  return { value: Object.fromEntries(members.map((key, index) => [key, numbers[index] ?? last.value])) };
}

function combine(operator: string, left: Constant | undefined, right: Constant | undefined): Constant | undefined {
  const [a, b] = [left?.value, right?.value];
  if (typeof a !== 'number' || typeof b !== 'number') return undefined;
  const isInteger = left?.isInteger && right?.isInteger;
  const value = operator === '+' ? a + b : operator === '-' ? a - b : operator === '*' ? a * b : a / b;
  return { value: (isInteger ? Math.trunc(value) : value) + 0, isInteger };
}

/** The last of these operators that stands between two operands. */
const lastBinary = (tokens: Tokens, operators: string): number =>
  tokens.findLastIndex(
    ({ text }, at) =>
      operators.includes(text) && /^[^-+*/]/.test(tokens[at - 1]?.text ?? '+') && !isCast(tokens[at - 1]),
  );

const isCast = (token: CppToken | undefined): boolean => token?.text === '(' && CAST.test(spell(token.inside ?? []));

function valueIn(tokens: Tokens, scope: Scope): Constant | undefined {
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (!first || !last || tokens.length > LONGEST) return undefined;
  const at = [lastBinary(tokens, '+-'), lastBinary(tokens, '*/')].find((index) => index > 0);
  if (at)
    return combine(tokens[at]?.text ?? '', valueIn(tokens.slice(0, at), scope), valueIn(tokens.slice(at + 1), scope));
  if (first.text === '-' || first.text === '+')
    return combine(first.text, { value: 0, isInteger: true }, valueIn(tokens.slice(1), scope));
  if (isCast(first) && last !== first) return callOf(spell(first.inside ?? []), [valueIn(tokens.slice(1), scope)]);

  if (last.inside) {
    const given = split(last.inside, ',').map((argument) => valueIn(argument, scope));
    if (last !== first) return callOf(spell(tokens.slice(0, -1)), given);
    return given.length === 1 ? given[0] : undefined;
  }
  if (!isWord(first)) return last === first ? literalOf(first) : undefined;
  const named = NAMED.get(spell(tokens));
  return named === undefined ? scope(tokens) : { value: named };
}

export function evaluate(tokens: Tokens, scope: Scope): Constant | undefined {
  const found = valueIn(tokens, scope);
  const numbers = [found?.value, ...Object.values(found?.value ?? {})].filter((part) => typeof part === 'number');
  return numbers.every(Number.isFinite) ? found : undefined;
}
