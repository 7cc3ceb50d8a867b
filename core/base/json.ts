export type Scalar = string | number | boolean | null;
export type Json = Scalar | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json;
}
export type JsonPath = readonly (string | number)[];

export const isList = (value: Json | undefined): value is readonly Json[] => Array.isArray(value);

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A lookup by a key that came from a user, for whom `constructor` is a word like any other. */
export const own = <Value>(record: Readonly<Record<string, Value>>, key: string): Value | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

/**
 * As `Object.fromEntries`, but the keys keep their order. A plain object lists a key such as `10` before all others, so
 * where that matters this is a proxy, which a spread turns back into a plain object and which cannot go to a worker.
 */
export function orderedObject<Value>(entries: readonly (readonly [string, Value])[]): Readonly<Record<string, Value>> {
  const object = Object.fromEntries(entries);
  if (!entries.some(([key]) => /^\d/.test(key))) return object;
  const keys = [...new Set(entries.map(([key]) => key))];
  return sameData(keys, Object.keys(object)) ? object : new Proxy(object, { ownKeys: () => keys });
}

export function valueAt(root: Json | undefined, path: JsonPath): Json | undefined {
  return path.reduce<Json | undefined>((parent, key) => {
    if (typeof key === 'number') return isList(parent) ? parent[key] : undefined;
    return isObject(parent) ? own(parent, key) : undefined;
  }, root);
}

/** Deep equality of plain data. The order of keys does not matter. */
export function sameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  // A mesh's arrays are never changed or rebuilt, and are too long to compare.
  if (Array.isArray(a) !== Array.isArray(b) || ArrayBuffer.isView(a)) return false;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => sameData(item, b[index]));
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && sameData(Reflect.get(a, key), Reflect.get(b, key)))
  );
}

export const startsWithPath = (path: JsonPath, prefix: JsonPath): boolean =>
  prefix.every((key, index) => path[index] === key);

/** `dummies[2].position` */
export const formatPath = (path: JsonPath): string =>
  path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index === 0 ? key : `.${key}`)).join('');

/** A value as an error message quotes it. */
export function quote(value: Json): string {
  const text = typeof value === 'number' ? String(value) : JSON.stringify(value);
  return text.length > 40 ? `${text.slice(0, 39)}…` : text;
}
