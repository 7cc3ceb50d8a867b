import { isList, isObject, type Json, type JsonObject } from '../../base/json';
import { jsonOf, type Properties, type Property, shortestFloat, textIn } from '../packages/property';
import { RAW_STRUCTS } from '../packages/raw-structs';
import type { TypeName } from '../packages/tags';
import { ENGINE_STRUCTS } from './engine-structs';
import {
  forgotten,
  type GameValue,
  type GameValues,
  plain,
  sizeOf,
  structOf,
  type ValueSource,
  wholeValue,
} from './value';

// Lays what a package saved over the values that it inherits.

export interface SavedLayer {
  readonly source: ValueSource;
  /** The present name of a property that the game's C++ has renamed. */
  renamed(owner: string | undefined, name: string): string | undefined;
  /** Counts values as they are made. It throws a `PackageError` past a limit: an empty item can stand for thousands. */
  count(values: number): void;
  /** A row or a list's item has no parent to differ from, so all of it is saved, unless its struct was made in the editor. */
  readonly isWhole?: boolean;
}

/** `Speed_4_<GUID>` is how a user-defined struct saves its member `Speed`. */
export const USER_MEMBER = /^(.*)_\d+_([\dA-F]{32})$/s;
const UNDECLARED = 'Its declaration cannot be read.';

export const withoutEnum = (name: string): string => name.slice(name.lastIndexOf(':') + 1);

const SAVED_AS = {
  boolean: 'boolean',
  integer: 'integer',
  float: 'number',
  double: 'number',
  name: 'text',
  string: 'text',
  text: 'text',
  enum: 'text',
  reference: 'reference',
  list: 'list',
  set: 'list',
  map: 'map',
  unread: 'json',
} as const;

/** The type of a property that nothing declares, as far as its saved value shows it. */
function typeShownBy(saved: Property): GameValue {
  if (saved.type === 'struct')
    return forgotten(
      ENGINE_STRUCTS.get(saved.struct ?? '') ?? structOf(new Map(), 'tunable', saved.struct),
      UNDECLARED,
    );
  return forgotten(plain(SAVED_AS[saved.type], null), UNDECLARED);
}

/** The structs that a declared set or map holds. */
const collectionType = ({ key, item }: GameValue): TypeName => ({
  name: '',
  parameters: [key ?? item, item].map((part) => ({
    name: 'StructProperty',
    parameters: [{ name: part?.typeName ?? '', parameters: [] }],
  })),
});

/** An item of a list, or a key or a value of a map. Undefined where any part of it is unknown. */
function itemOf(type: GameValue | undefined, saved: Property, layer: SavedLayer): Json | undefined {
  const isTyped = type && type.about.type !== 'json';
  return wholeValue(overlay(isTyped ? type : typeShownBy(saved), saved, { ...layer, isWhole: true }));
}

const keyText = (key: Json): string =>
  typeof key === 'string' ? key : isObject(key) && typeof key.TagName === 'string' ? key.TagName : JSON.stringify(key);

/** A set and a map add to their parent's, so they are known only if that is. */
function collectionOf(base: GameValue, saved: Property, layer: SavedLayer): Json | undefined {
  function all(type: GameValue | undefined, parts: readonly Property[]): Json[] | undefined {
    layer.count(parts.length * (type ? sizeOf(type) : 1));
    const items = parts.map((part) => itemOf(type, part, layer));
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  if (saved.type === 'list') return all(base.item, saved.items);
  if (saved.type !== 'set' && saved.type !== 'map') return undefined;
  const inherited = layer.isWhole ? (saved.type === 'set' ? [] : {}) : base.value;
  const removed = all(saved.type === 'set' ? base.item : base.key, saved.removed);
  const gone = new Set(removed?.map(keyText));
  if (saved.type === 'set') {
    const added = all(base.item, saved.items);
    if (!added || !removed || !isList(inherited)) return undefined;
    const kept = inherited.filter((item) => !gone.has(keyText(item)));
    return [...new Map([...kept, ...added].map((item) => [keyText(item), item])).values()];
  }
  const keys = all(
    base.key,
    saved.entries.map(([key]) => key),
  );
  const values = all(
    base.item,
    saved.entries.map(([, value]) => value),
  );
  if (!keys || !values || !removed || !isObject(inherited)) return undefined;
  return Object.fromEntries([
    ...Object.entries(inherited).filter(([key]) => !gone.has(key)),
    ...keys.map((key, index) => [keyText(key), values[index] ?? null] as const),
  ]);
}

/** A struct that is one value here, such as a vector or a transform. */
function recordOf(base: GameValue, saved: Property, { isWhole }: SavedLayer): Json | undefined {
  const json = jsonOf(saved);
  if (saved.type !== 'struct' || !isObject(json) || Object.keys(json).length < saved.members.size) return undefined;
  const usual = ENGINE_STRUCTS.get(base.typeName ?? '')?.value;
  if (!isObject(usual) || !Object.keys(json).every((key) => Object.hasOwn(usual, key))) return undefined;
  const inherited = base.value ?? (isWhole ? usual : {});
  const merged: JsonObject = { ...(isObject(inherited) && inherited), ...json };
  return Object.keys(merged).length === Object.keys(usual).length ? merged : undefined;
}

/** Undefined where it is not of this type, as when a variable's type has changed since. */
export function scalarOf({ about: { type, options }, typeName, shownNames }: GameValue, value: Json): Json | undefined {
  if (type === 'boolean') return typeof value === 'boolean' ? value : undefined;
  if (type === 'integer') return Number.isInteger(value) ? value : undefined;
  if (type === 'number') {
    if (typeof value !== 'number') return undefined;
    const stored = typeName === 'float' ? shortestFloat(Math.fround(value)) : value;
    return Number.isFinite(stored) ? stored : undefined;
  }
  if (typeof value !== 'string') return undefined;
  if (type !== 'choice') return type === 'text' || type === 'reference' ? value : undefined;
  const name = withoutEnum(value);
  return shownNames ? shownNames.get(name) : options && Object.hasOwn(options, name) ? name : undefined;
}

function leafOf(base: GameValue, saved: Property, layer: SavedLayer): Json | undefined {
  if (saved.type === 'struct') return recordOf(base, saved, layer);
  if (!('value' in saved))
    return base.about.type === SAVED_AS[saved.type] ? collectionOf(base, saved, layer) : undefined;
  if (saved.type !== 'enum' || base.about.type === 'choice') return scalarOf(base, saved.value);
  // Only its enum knows what such a member is called.
  return /::NewEnumerator\d+$/.test(saved.value) ? undefined : scalarOf(base, withoutEnum(saved.value));
}

/** It replaces its parent's whole, since it may be of another struct. A user-defined one would lack its defaults. */
function instanced(declared: GameValue, members: Properties, layer: SavedLayer): GameValue {
  const isNative = /^(None$|\/Script\/)/.test(textIn(members, '_structType') ?? '');
  const value = isNative ? itemOf(undefined, { type: 'struct', members }, layer) : undefined;
  const whole: GameValue = { ...declared, about: { ...declared.about, type: 'json' }, members: undefined };
  return value === undefined
    ? forgotten(whole, 'Arcbench cannot read the struct that it holds.')
    : { ...whole, value, source: layer.source };
}

export function overlay(declared: GameValue, given: Property, layer: SavedLayer): GameValue {
  const saved = (given.type === 'unread' && given.readAs?.(collectionType(declared))) || given;
  if (saved.type === 'unread') return forgotten(declared, saved.reason);
  if (saved.type === 'struct' && saved.struct === 'InstancedStruct') return instanced(declared, saved.members, layer);
  const isUntyped = declared.about.type === 'json' || (declared.members?.size === 0 && saved.type !== 'struct');
  const base = isUntyped ? { ...declared, members: undefined, ...retyped(declared, typeShownBy(saved)) } : declared;

  if (base.members && saved.type === 'struct') {
    // Without its declaration, a user-defined struct lacks the members that are at their defaults.
    const isUsers = base.extras === 'dropped' || [...saved.members.keys()].some((name) => USER_MEMBER.test(name));
    const isWhole = RAW_STRUCTS.has(saved.struct ?? '') || (layer.isWhole && !isUsers && saved.members.size > 0);
    const members = overlayAll(base.members, saved.members, { ...layer, isWhole }, base);
    return { ...base, members, source: isWhole || base.source.from !== 'unknown' ? layer.source : base.source };
  }
  const value = leafOf(base, saved, layer);
  if (value !== undefined) return { ...base, value, source: layer.source };
  const lacksParent = base.source.from === 'unknown' && !('value' in saved) && saved.type !== 'list';
  return lacksParent ? base : forgotten(base, 'What its package holds does not fit its type, or cannot all be read.');
}

const retyped = ({ about, source }: GameValue, { isTunable: _, ...shown }: GameValue): Partial<GameValue> => ({
  ...shown,
  about: { ...about, ...shown.about },
  ...(source.from === 'unknown' && { source }),
});

/** The declared name of a saved property, which may have been renamed since. Unreal ignores the case of letters. */
function declaredName(values: GameValues, name: string, guid: string | undefined): string | undefined {
  const lower = name.toLowerCase();
  if (guid) for (const [key, value] of values) if (value.guid === guid) return key;
  if (values.has(name)) return name;
  for (const key of values.keys()) if (key.length === name.length && key.toLowerCase() === lower) return key;
  return undefined;
}

/** An object's or a struct's properties. */
export function overlayAll(
  values: GameValues,
  saved: Properties,
  layer: SavedLayer,
  { extras, typeName }: Pick<GameValue, 'extras' | 'typeName'>,
): GameValues {
  if (saved.size === 0) return values;
  const result = new Map(values);
  for (const [savedName, property] of saved) {
    const [, written = savedName, guid = property.guid] = USER_MEMBER.exec(savedName) ?? [];
    const name = layer.renamed(typeName, written) ?? written;
    const key = declaredName(values, name, guid);
    const base = key === undefined ? undefined : values.get(key);
    // A member that was deleted, and made again under its old name, is another member.
    if (extras === 'dropped' && base?.guid !== guid) continue;
    if (base || extras !== 'dropped')
      result.set(
        key ?? name,
        overlay(base ?? { ...typeShownBy(property), isTunable: extras === 'tunable' }, property, layer),
      );
  }
  return result;
}
