import { isObject, type Json, type JsonObject, orderedObject, own, quote, valueAt } from '../base/json';
import { memoize } from '../base/memoize';
import type { FieldSet, LeafField, Members } from './field';
import { error, type Finding, under } from './finding';
import { type ReadResult, readFields, unknownKeys } from './read';

// A struct's members are set and inherited one by one. So each is a field of its own, with a key such as `Damage.Base`,
// and only the file holds them nested.

const isOpened = (field: LeafField): field is Extract<LeafField, { type: 'struct' }> =>
  field.type === 'struct' && Object.keys(field.members).length > 0;

const leavesOf = (members: Members, above: readonly string[], labels: readonly string[]): LeafField[] =>
  Object.entries(members).flatMap(([name, field]) => {
    const [path, label] = [
      [...above, name],
      [...labels, field.label],
    ];
    return isOpened(field) ? leavesOf(field.members, path, label) : { ...field, path, label: label.join('.') };
  });

/** A name as a formula must write it: in square brackets, unless it is one plain word. */
export const bracketed = (name: string): string =>
  /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u.test(name) ? name : `[${name.replaceAll(']', ']]')}]`;

/** A field for each property, and for each member of a struct. Where two would share a key, brackets tell them apart. */
export function flatten(members: Members): Members {
  const leaves = leavesOf(members, [], []);
  const keyOf = ({ path = [] }: LeafField): string => path.join('.');
  const counts = new Map<string, number>();
  for (const leaf of leaves) counts.set(keyOf(leaf), (counts.get(keyOf(leaf)) ?? 0) + 1);
  return orderedObject(
    leaves.map((leaf) => [
      counts.get(keyOf(leaf)) === 1 ? keyOf(leaf) : (leaf.path ?? []).map(bracketed).join('.'),
      leaf,
    ]),
  );
}

/** Where a field is among the stored values. */
export const pathOfKey = (fields: FieldSet, key: string): readonly string[] => own(fields, key)?.path ?? [key];

const keysByPath = memoize(
  (fields: FieldSet) => new Map(Object.keys(fields).map((key) => [JSON.stringify(pathOfKey(fields, key)), key])),
);

/** The key of the field that is stored at a path. */
export const keyAtPath = (fields: FieldSet, path: readonly (string | number)[]): string | undefined =>
  keysByPath(fields).get(JSON.stringify(path));

/** Values by key, nested as a file holds them. */
export const nest = (fields: FieldSet, values: readonly (readonly [key: string, value: Json])[]): JsonObject =>
  nestByPath(values.map(([key, value]) => [pathOfKey(fields, key), value]));

export function nestByPath(values: readonly (readonly [path: readonly string[], value: Json])[]): JsonObject {
  type Tree = Map<string, Json | Tree>;
  const root: Tree = new Map();
  for (const [path, value] of values) {
    const holder = path.slice(0, -1).reduce((tree, name) => {
      if (!tree.has(name)) tree.set(name, new Map());
      return tree.get(name) as Tree;
    }, root);
    holder.set(path.at(-1) ?? '', value);
  }
  const toObject = (tree: Tree): JsonObject =>
    orderedObject([...tree].map(([name, value]) => [name, value instanceof Map ? toObject(value) : value]));
  return toObject(root);
}

const namesOf = memoize((members: Members) => Object.keys(members));

/** What is wrong with the structs themselves: a key that is no member, or something else in a struct's place. */
function structFindings(members: Members, stored: JsonObject): Finding[] {
  const names = Object.keys(stored);
  const inner = names.flatMap((name) => {
    const [field, value = null] = [own(members, name), stored[name]];
    if (!field || !isOpened(field)) return [];
    return isObject(value)
      ? under([name], structFindings(field.members, value))
      : error([name], `${field.label} must be an object in { }, not ${quote(value)}.`);
  });
  return names.every((name) => Object.hasOwn(members, name))
    ? inner
    : [...inner, ...unknownKeys(stored, namesOf(members))];
}

const hasStructs = memoize((members: Members) => Object.values(members).some(isOpened));

/** As `readFields`, where `fields` are these members flattened. */
export function readNested(members: Members, fields: FieldSet, stored: Json | undefined): ReadResult {
  if (!isObject(stored) || !hasStructs(members)) return readFields(fields, stored);
  const byKey = Object.keys(fields).flatMap((key) => {
    const value = valueAt(stored, pathOfKey(fields, key));
    return value === undefined ? [] : [[key, value] as const];
  });
  const { value, findings } = readFields(fields, Object.fromEntries(byKey));
  return { value, findings: [...findings, ...structFindings(members, stored)] };
}
