import type { Json, JsonObject } from '../../base/json';
import { damaged } from './bytes';
import type { PackageObject } from './package';
import type { TypeName } from './tags';

/** A saved value, with as much of its type as the package gives. */
export type Property = PropertyValue & {
  /** A Blueprint variable's identity, which outlasts a change of its name. */
  readonly guid?: string;
};

type PropertyValue =
  | { readonly type: 'boolean'; readonly value: boolean }
  | { readonly type: 'integer' | 'float' | 'double'; readonly value: number }
  | { readonly type: 'name' | 'string' | 'text'; readonly value: string }
  /** `value` is as it was saved, such as `ECollisionEnabled::NoCollision`. In an older list or map, `enum` is unknown. */
  | { readonly type: 'enum'; readonly value: string; readonly enum?: string }
  /** `value` is a path or `None`. A soft reference has no `object`. */
  | { readonly type: 'reference'; readonly value: string; readonly object?: PackageObject }
  /** It may hold only the members that differ from their defaults. In an older set or map, `struct` is unknown. */
  | { readonly type: 'struct'; readonly struct?: string; readonly members: Properties }
  | { readonly type: 'list'; readonly items: readonly Property[] }
  /** A set or a map holds what it adds to its parent's, and the keys that it removes. */
  | { readonly type: 'set'; readonly items: readonly Property[]; readonly removed: readonly Property[] }
  | {
      readonly type: 'map';
      readonly entries: readonly (readonly [Property, Property])[];
      readonly removed: readonly Property[];
    }
  /** An older set or map does not name its structs. `readAs` tries again with the type that its declaration gives. */
  | { readonly type: 'unread'; readonly reason: string; readAs?(type: TypeName): Property };

/** In the order in which they were saved. The second item of a fixed array is named `Name[1]`. */
export type Properties = ReadonlyMap<string, Property>;

/** Undefined where it was not read, or is a list or a map with such a part. A struct only leaves that member out. */
export function jsonOf(property: Property): Json | undefined {
  switch (property.type) {
    case 'unread':
      return undefined;
    case 'struct':
      return membersOf(property.members);
    case 'list':
    case 'set': {
      const items = property.items.map(jsonOf);
      return items.every((item) => item !== undefined) ? items : undefined;
    }
    case 'map': {
      const entries = property.entries.map((entry) => entry.map(jsonOf));
      const keyOf = (key: Json | undefined): string => (typeof key === 'string' ? key : JSON.stringify(key));
      return entries.flat().includes(undefined)
        ? undefined
        : Object.fromEntries(entries.map(([key, value = null]) => [keyOf(key), value]));
    }
    default:
      return property.value;
  }
}

export const membersOf = (properties: Properties): JsonObject =>
  Object.fromEntries(
    [...properties].map(([name, member]) => [name, jsonOf(member)]).filter(([, json]) => json !== undefined),
  );

/** The shortest decimal that is stored as this same float, so that 0.2 does not read as 0.20000000298. */
export function shortestFloat(value: number): number {
  for (let digits = 1; digits < 9 && !Number.isInteger(value); digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) === value) return shorter;
  }
  return Number(value.toPrecision(9));
}

/** A double that was once a float, as every vector of Unreal 4 was, reads as that float did. */
export const shortestDouble = (value: number): number =>
  Math.fround(value) === value && Number(value.toPrecision(12)) !== value ? shortestFloat(value) : value;

// Members of the engine's own records, which a damaged package may lack or hold as another type.

export function textIn(properties: Properties | undefined, name: string): string | undefined {
  const found = properties?.get(name);
  return found && 'value' in found && typeof found.value === 'string' ? found.value : undefined;
}

export function structIn(properties: Properties | undefined, name: string): Properties | undefined {
  const found = properties?.get(name);
  return found?.type === 'struct' ? found.members : undefined;
}

/** A list that was not saved is empty. One that cannot be read is damage. */
export function itemsIn(properties: Properties, name: string): readonly Property[] {
  const found = properties.get(name);
  return !found ? [] : found.type === 'list' ? found.items : damaged(`its ${name} cannot be read`);
}

export const structsIn = (properties: Properties, name: string): Properties[] =>
  itemsIn(properties, name).flatMap((item) => (item.type === 'struct' ? [item.members] : []));

/** As a property's `guid` spells it. */
export function guidIn(properties: Properties | undefined, name: string): string | undefined {
  const words = structIn(properties, name);
  return words && Object.values(membersOf(words)).join();
}
