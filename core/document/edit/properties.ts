import { formatPath, isObject, type Json, orderedObject, own, quote, startsWithPath, valueAt } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import type { LeafField } from '../../fields/field';
import { listSome } from '../../fields/format';
import { keyAtPath, pathOfKey } from '../../fields/members';
import { checkValue, fromForeign, toStored } from '../../fields/values';
import type { AssetKind } from '../../kinds/kind';
import { declarationPath, type PropertyJson, type PropertyPath, propertyAt } from '../classes/property';
import { PREVIEW_KEY } from '../classes/read-preview';
import type { ClassDocument } from '../document';
import type { FileId, Workspace } from '../workspace';
import { classIn, ifStillSound, NOT_A_CLASS, withoutBrokenMappings, withText } from './classes';
import {
  assetsOf,
  changedAt,
  editEach,
  holdingsOf,
  keysUnder,
  rekeyed,
  valuesAt,
  withColumnMoved,
  withMappingsMoved,
  withRecordsMoved,
} from './property-uses';
import { orderInText, removeEmptied, removeFromText, renameKeyInText, replaceInText } from './text';

// Edits of a class's properties, which its assets, its defaults and its mappings follow.

function declaredIn(workspace: Workspace, id: FileId, path: PropertyPath): Result<ClassDocument> {
  const document = classIn(workspace, id);
  if (!document) return fail(NOT_A_CLASS);
  const isThere = path.length > 0 && valueAt(document.json, declarationPath(path)) !== undefined;
  return isThere ? succeed(document) : fail(`${document.name} has no property ${formatPath(path)}.`);
}

function whyTaken({ json, name }: ClassDocument, path: PropertyPath): string | undefined {
  if (String(path.at(-1)).trim() === '') return 'Type a name.';
  return valueAt(json, declarationPath(path)) === undefined ? undefined : `${name} already has ${formatPath(path)}.`;
}

/** The simulated fields that are worked out from a property, and so are neutral once it is removed. */
export function mappingsReading(kind: AssetKind, path: PropertyPath): string[] {
  const keys = new Set(keysUnder(kind, path));
  return Object.entries(kind.class?.preview?.mapping.sources ?? {}).flatMap(([key, { reads }]) =>
    reads.some((read) => keys.has(read)) ? key : [],
  );
}

/** Adds a property after the others of its class or struct. An asset that has values under its name starts to use them. */
export function addProperty(
  workspace: Workspace,
  id: FileId,
  path: PropertyPath,
  property: PropertyJson,
): Result<Workspace> {
  const document = classIn(workspace, id);
  if (!document) return fail(NOT_A_CLASS);
  const holder = path.slice(0, -1);
  if (holder.length > 0 && propertyAt(document.declares, holder)?.type !== 'struct')
    return fail(`${formatPath(holder)} is not a struct.`);
  const taken = whyTaken(document, path);
  if (taken) return fail(taken);
  const added = withText(workspace, id, (text) => replaceInText(text, declarationPath(path), property as Json));
  // The new one may take the key of a property with a dot in its name.
  const [before, after = before] = [document.declares, classIn(added, id)?.declares];
  const mapped = withText(added, id, (text) =>
    withMappingsMoved(text, before, after, (key) => pathOfKey(before.fields, key)),
  );
  return ifStillSound(workspace, mapped, id);
}

/** Changes to a property's keys. Undefined removes one. */
export type PropertyChanges = { readonly [Key in keyof PropertyJson]?: PropertyJson[Key] | undefined };

const withKeys = (text: string, path: PropertyPath, changes: PropertyChanges): string =>
  Object.entries(changes).reduce((edited, [key, value]) => {
    const at = [...declarationPath(path), key];
    return value === undefined ? removeFromText(edited, at) : replaceInText(edited, at, value as Json);
  }, text);

/** Sets what describes a property, such as its help or its limits. A new unit says what the numbers are in, and changes none. */
export function describeProperty(
  workspace: Workspace,
  id: FileId,
  path: PropertyPath,
  changes: Omit<PropertyChanges, 'type' | 'properties' | 'item'>,
): Result<Workspace> {
  const found = declaredIn(workspace, id, path);
  return found.ok
    ? ifStillSound(
        workspace,
        withText(workspace, id, (text) => withKeys(text, path, changes)),
        id,
      )
    : found;
}

/** Puts a property at another index among those of its class or struct. */
export function moveProperty(workspace: Workspace, id: FileId, path: PropertyPath, index: number): Result<Workspace> {
  const found = declaredIn(workspace, id, path);
  if (!found.ok) return found;
  const [at, name] = [declarationPath(path).slice(0, -1), String(path.at(-1))];
  const others = Object.keys(valueAt(found.value.json, at) ?? {}).filter((key) => key !== name);
  return succeed(
    withText(workspace, id, (text) => orderInText(text, at, others.toSpliced(Math.max(0, index), 0, name))),
  );
}

export function renameProperty(workspace: Workspace, id: FileId, path: PropertyPath, name: string): Result<Workspace> {
  const found = declaredIn(workspace, id, path);
  if (!found.ok || name === path.at(-1)) return found.ok ? succeed(workspace) : found;
  const { value: document } = found;
  const newPath = path.with(-1, name);
  const taken = whyTaken(document, newPath);
  if (taken) return fail(taken);
  const holdings = holdingsOf(workspace, id, document, path);
  const clashing = holdings.filter(({ value, rest }) => valuesAt(value, rest.with(-1, name)).length > 0);
  if (clashing.length > 0)
    return fail(
      `There is another value under “${name}” in ${listSome(clashing.map(({ owner }) => owner))}. Remove that first.`,
    );

  const followed = editEach(workspace, holdings, (text, holding) => rekeyed(text, holding, name));
  const renamed = withText(followed, id, (text) => renameKeyInText(text, declarationPath(path), name));
  const [before, after = before] = [document.declares, classIn(renamed, id)?.declares];
  const moved = (key: string): readonly string[] => {
    const old = pathOfKey(before.fields, key);
    return startsWithPath(old, path) ? old.with(path.length - 1, name) : old;
  };
  const keys = new Map(keysUnder(before, path).map((key) => [key, keyAtPath(after.fields, moved(key))]));
  const mapped = withText(renamed, id, (text) => withMappingsMoved(text, before, after, moved));
  const owners = [{ id, document }, ...assetsOf(workspace, document)];
  return succeed(withRecordsMoved(withColumnMoved(mapped, id, document, path, name), owners, keys));
}

/** Its values go with it, and so does each mapping that reads it. */
export function removeProperty(workspace: Workspace, id: FileId, path: PropertyPath): Result<Workspace> {
  const found = declaredIn(workspace, id, path);
  if (!found.ok) return found;
  const { value: document } = found;
  const emptied = editEach(workspace, holdingsOf(workspace, id, document, path), (text, holding) =>
    rekeyed(text, holding, undefined),
  );
  const removed = withText(withColumnMoved(emptied, id, document, path, undefined), id, (text) =>
    mappingsReading(document.declares, path).reduce(
      (edited, key) => removeEmptied(edited, [PREVIEW_KEY, key], 1),
      removeFromText(text, declarationPath(path)),
    ),
  );
  const keys = new Map(keysUnder(document.declares, path).map((key) => [key, undefined]));
  // The class's own record of a pull keeps the property, so that the next does not bring it back.
  return succeed(withRecordsMoved(removed, assetsOf(workspace, document), keys));
}

/** What a value is as another type: the same where it fits, and otherwise as that type would read it from a table. */
function convertedTo(field: LeafField, stored: Json): Result<Json> {
  if (field.type === 'vector' && isObject(stored) && Object.keys(stored).length > field.axes.length)
    return fail('A vector would lose its other members.');
  if (checkValue(field, stored).ok) return succeed(stored);
  const read = fromForeign(field, typeof stored === 'boolean' && field.type === 'number' ? Number(stored) : stored);
  if (read.ok) return succeed(toStored(field, read.value));
  return field.type === 'array' && checkValue(field, [stored]).ok ? succeed([stored]) : read;
}

/** A struct's value over another, member by member. Any other value stands whole. */
function laidOver(property: PropertyJson, under: Json | undefined, over: Json | undefined): Json | undefined {
  if (property.type !== 'struct' || !isObject(under) || !isObject(over)) return over === undefined ? under : over;
  const members = Object.entries(property.properties ?? {}).flatMap(([name, member]) => {
    const value = laidOver(member, valueAt(under, [name]), valueAt(over, [name]));
    return value === undefined ? [] : [[name, value] as const];
  });
  return orderedObject([...members, ...Object.entries(over).filter(([name]) => !own(property.properties ?? {}, name))]);
}

/** The default that a property declares, with those that its members do. */
function declaredDefault(property: PropertyJson): Json | undefined {
  const members = Object.entries(property.properties ?? {}).flatMap(([name, member]) => {
    const value = isObject(member as Json) ? declaredDefault(member) : undefined;
    return value === undefined ? [] : [[name, value] as const];
  });
  return laidOver(property, members.length > 0 ? orderedObject(members) : undefined, property.default);
}

/** The keys that only some types have, by the types that keep them. */
const KEPT_BY: Readonly<Record<string, readonly PropertyJson['type'][]>> = {
  ...Object.fromEntries(
    ['unit', 'min', 'max', 'slider'].map((key) => [key, ['number', 'integer', 'vector', 'rotator', 'curve']]),
  ),
  step: ['number', 'vector', 'rotator', 'curve'],
  options: ['choice'],
  suggestions: ['text', 'reference', 'tag'],
  isClass: ['reference'],
  properties: ['struct'],
  item: ['list', 'map'],
};

/**
 * Gives a property another type, and converts its values. It is refused if one cannot be converted, so none is lost.
 * A choice or a struct gets the options or the members that the assets use, unless `changes` has them. A mapping that
 * the new type cannot feed is removed.
 */
export function retypeProperty(
  workspace: Workspace,
  id: FileId,
  path: PropertyPath,
  changes: PropertyChanges & Pick<PropertyJson, 'type'>,
): Result<Workspace> {
  const found = declaredIn(workspace, id, path);
  if (!found.ok) return found;
  const { value: document } = found;
  const defaultAt = [...declarationPath(path), 'default'];
  const old = valueAt(document.json, declarationPath(path)) as PropertyJson;
  // Once a struct is one value, its members' defaults must be in that.
  const losesMembers = old?.type === 'struct' && changes.type !== 'struct';
  const oldDefault = losesMembers ? declaredDefault(old) : valueAt(document.json, defaultAt);
  const holdings = holdingsOf(workspace, id, document, path);
  const held = [...valuesAt(oldDefault, []), ...holdings.flatMap(({ value, rest }) => valuesAt(value, rest))];
  const options = [...new Set(held.flatMap((value) => (typeof value === 'object' ? [] : String(value))))];
  const members = held
    .flatMap((value) => (isObject(value) ? Object.keys(value) : []))
    .map((name) => [name, { type: 'json' }] as const);
  const has = (key: string): boolean => valueAt(document.json, [...declarationPath(path), key]) !== undefined;
  const dropped = Object.entries(KEPT_BY).flatMap(([key, types]) =>
    types.includes(changes.type) ? [] : [[key, undefined]],
  );
  const retyped = withText(workspace, id, (text) =>
    withKeys(text, path, {
      ...Object.fromEntries(dropped),
      ...(changes.type === 'choice' && !has('options') && { options: options.length > 0 ? options : ['None'] }),
      ...(changes.type === 'struct' && !has('properties') && { properties: orderedObject(members) }),
      default: undefined,
      ...changes,
    }),
  );
  const declared = classIn(retyped, id)?.declares;
  const field = declared && propertyAt(declared, path);
  if (!field) return fail(NOT_A_CLASS);

  const refused: string[] = [];
  const convert =
    (owner: string, isRecord = false) =>
    (stored: Json): Json => {
      const converted = convertedTo(field, stored);
      if (!converted.ok && !isRecord) refused.push(`${quote(stored)} in ${owner}`);
      return converted.ok ? converted.value : stored;
    };
  // A variant that set only some members of a struct must now hold all that it had.
  const flats = new Map(
    assetsOf(workspace, document).map((asset) => [
      asset.id,
      valueAt(asset.document.flat, [...asset.document.root, ...path]),
    ]),
  );
  const isOpened = changes.type !== 'struct' && path.every((step) => typeof step === 'string');
  const converted = editEach(retyped, holdings, (text, { id: holder, owner, at, value, rest, isRecord }) => {
    const whole = isOpened && !isRecord ? flats.get(holder) : undefined;
    const filled = (stored: Json): Json => (losesMembers && laidOver(old, oldDefault, stored)) || stored;
    return replaceInText(
      text,
      at,
      changedAt(value, rest, (stored) => convert(owner, isRecord)(filled(whole ?? stored))),
    );
  });
  const keepsDefault = oldDefault !== undefined && !('default' in changes);
  const after = keepsDefault
    ? withText(converted, id, (text) => replaceInText(text, defaultAt, convert('the default')(oldDefault)))
    : converted;
  if (refused.length > 0)
    return fail(`${formatPath(path)} cannot become that type while it is ${listSome(refused, 4)}.`);
  return ifStillSound(workspace, withoutBrokenMappings(workspace, after, id), id);
}
