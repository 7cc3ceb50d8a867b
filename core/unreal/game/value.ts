import { isObject, type Json, type JsonObject } from '../../base/json';
import { memoize } from '../../base/memoize';
import type { PropertyJson, PropertyType } from '../../document/classes/property';

// A property of the game: its declaration, its effective value, and where that came from.

export type ValueSource =
  | { readonly from: 'engine' }
  /** `file` starts from the project's folder. */
  | { readonly from: 'source'; readonly file: string; readonly line: number }
  | { readonly from: 'package'; readonly path: string }
  /** `reason` is a sentence. */
  | { readonly from: 'unknown'; readonly reason: string };

export const FROM_ENGINE: ValueSource = { from: 'engine' };
export const unknownBecause = (reason: string): ValueSource => ({ from: 'unknown', reason });

/** A sentence for the user. */
export function describeSource(source: ValueSource): string {
  switch (source.from) {
    case 'engine':
      return 'Unreal’s default.';
    case 'source':
      return `From ${source.file}, line ${source.line}.`;
    case 'package':
      return `Saved in ${source.path}.`;
    case 'unknown':
      return `Unknown. ${source.reason}`;
  }
}

/** As a class's file would declare it, but for its parts and its default. */
export type About = Omit<PropertyJson, 'properties' | 'item' | 'default'>;

export type GameValues = ReadonlyMap<string, GameValue>;

/** It is also a type: the default value of that type, from which a list's items and a new variable start. */
export interface GameValue {
  readonly about: About;
  /** A designer can edit it in Unreal, and it bears on play. */
  readonly isTunable: boolean;
  readonly source: ValueSource;
  /** As in a DataTable's JSON. It is absent where it is unknown, and for a struct, whose members hold it. */
  readonly value?: Json;
  readonly members?: GameValues;
  /** What becomes of a saved member that is not among `members`: the struct is undeclared, the engine's, or has lost it. */
  readonly extras?: 'tunable' | 'kept' | 'dropped';
  /** Of a list, a set or a map. */
  readonly item?: GameValue;
  readonly key?: GameValue;
  /** The name of its struct or its enum, such as `Vector`, or else `float` for a number of 32 bits. */
  readonly typeName?: string;
  /** Of an enum that was made in the editor: from each saved name, such as `NewEnumerator0`, to the one that is shown. */
  readonly shownNames?: ReadonlyMap<string, string>;
  /** Of a Blueprint's variable or a user-defined struct's member. It outlasts a change of name. */
  readonly guid?: string;
  /** The class that declares it, such as `ProjectileMovementComponent`. */
  readonly declaredBy?: string;
}

export const plain = (type: PropertyType, value: Json, about: Partial<About> = {}): GameValue => ({
  about: { type, ...about },
  isTunable: true,
  source: FROM_ENGINE,
  value,
});

export const structOf = (members: GameValues, extras: GameValue['extras'], typeName?: string): GameValue => ({
  about: { type: 'struct' },
  isTunable: true,
  source: FROM_ENGINE,
  members,
  extras,
  typeName,
});

export const mapValues = (values: GameValues, change: (value: GameValue) => GameValue): GameValues =>
  new Map([...values].map(([name, value]) => [name, change(value)]));

/** The same declaration with no value, in any of its members. */
export const forgotten = (known: GameValue, reason: string): GameValue => ({
  ...known,
  value: undefined,
  source: unknownBecause(reason),
  members: known.members && mapValues(known.members, (member) => forgotten(member, reason)),
});

/** A variable or a member of this type. Its value is the type's own, and comes from where it is declared. */
export function declared(
  type: GameValue,
  source: ValueSource,
  details: Partial<Omit<GameValue, 'about'>>,
  about: Partial<About>,
): GameValue {
  const given = Object.fromEntries(Object.entries(about).filter(([, part]) => part !== undefined && part !== ''));
  return {
    ...type,
    ...details,
    source: type.source.from === 'unknown' ? type.source : source,
    about: { ...type.about, ...given },
  };
}

/** Undefined where any part of it is unknown. */
export function wholeValue({ value, members, source }: GameValue): Json | undefined {
  if (!members) return value;
  const entries = [...members].map(([name, member]) => [name, wholeValue(member)] as const);
  const isKnown = source.from !== 'unknown' && entries.every(([, json]) => json !== undefined);
  return isKnown ? (Object.fromEntries(entries) as JsonObject) : undefined;
}

/** The value at a path such as `BodyInstance`, `bSimulatePhysics`. Of a struct, it has the members that are known. */
export function knownValue(values: GameValues, ...[name = '', ...rest]: readonly string[]): Json | undefined {
  const { members, value } = values.get(name) ?? {};
  if (!members) return rest.reduce((outer, key) => (isObject(outer) ? outer[key] : undefined), value);
  if (rest.length > 0) return knownValue(members, ...rest);
  const entries = [...members.keys()].map((key) => [key, knownValue(members, key)]);
  return Object.fromEntries(entries.filter(([, json]) => json !== undefined));
}

/** Its declaration for a class's file, without a default. */
export function propertyJsonOf({ about, members, item }: GameValue): PropertyJson {
  const properties = members && Object.fromEntries([...members].map(([name, one]) => [name, propertyJsonOf(one)]));
  return { ...about, ...(properties && { properties }), ...(item && { item: propertyJsonOf(item) }) };
}

const sizeOfStruct: (members: GameValues) => number = memoize((members) => sizeOfAll(members));

/** How many values it is, with those of its members and of one item. */
export const sizeOf = ({ members, item }: GameValue): number =>
  1 + (members ? sizeOfStruct(members) : 0) + (item ? sizeOf(item) : 0);

export function sizeOfAll(values: GameValues): number {
  let size = 0;
  for (const value of values.values()) size += sizeOf(value);
  return size;
}
