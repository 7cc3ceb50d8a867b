import { groupBy } from '../../base/group-by';
import { isList, isObject, type Json, orderedObject, own, valueAt } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { type PropertyJson, type PropertyType, readProperties } from '../../document/classes/property';
import { NONE, type Range } from '../../fields/field';
import type { Part, Written } from '../../fields/property-text';
import { isVacant, pairsIn, partsOf, scalarOf, storedOf, type TableFormat } from './cells';

// A property's type, from all of its cells together. A type is chosen only if every cell can be read as it.

/** The least of 1, 2 and 5 times a power of ten that is no less. */
function roundedUp(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return Number((([1, 2, 5].find((step) => step * power >= size) ?? 10) * power).toPrecision(1));
}

/** From 0 to about twice the furthest value. Shares stay within 1. */
function sliderOver(numbers: readonly number[], isWhole: boolean): Range {
  const reach = (size: number): number =>
    size <= 0 ? 0 : size > 0.5 && size < 1 ? 1 : roundedUp(Math.min(2 * size, 1e300));
  const [low = 0, high = 0] = [-1, 1].map((sign) =>
    reach(numbers.reduce((most, one) => Math.max(most, sign * one), 0)),
  );
  return [0 - low, Math.max(high || low || 1, isWhole ? 10 : 0)];
}

/** A CSV shows a float by its decimals, even where it is whole. */
const isFloat = ({ text }: Written): boolean => /[.ef]/i.test(text);

const PATH = /^([\w./]+'"?)?\/\w+\/[^\s'"]+("?')?$/;
const ENUM_MEMBER = /^(\w+)::\w+$/;
/** More names than this are no enum's. */
const MOST_SUGGESTIONS = 12;

function textProperty(texts: readonly string[]): PropertyJson {
  const names = [...new Set(texts)];
  const given = names.filter((name) => name !== '');
  if (
    given.some((name) => name !== NONE) &&
    given.every((name) => name === NONE || PATH.test(name)) &&
    given.length === names.length
  )
    return { type: 'reference' };
  const enums = new Set(names.map((name) => ENUM_MEMBER.exec(name)?.[1]));
  if (enums.size === 1 && !enums.has(undefined)) return { type: 'choice', options: names };
  // Nothing shows that a bare word is an enum's, nor that the rows use all of its members, so any other may be typed.
  const isRepeated =
    given.length > 1 && given.length < texts.filter(Boolean).length && given.length <= MOST_SUGGESTIONS;
  return {
    type: 'text',
    ...(isRepeated && given.every((name) => /^[\p{L}\p{N}_]+$/u.test(name)) && { suggestions: given }),
  };
}

function leafProperty(cells: readonly Written[], format: TableFormat): PropertyJson | undefined {
  const given = cells.filter((cell) => !isVacant(cell));
  const scalars = given.map(scalarOf);
  if (given.length > 0 && scalars.every((one): one is number => Number.isFinite(one))) {
    const isWhole = !given.some(isFloat);
    if (isWhole && !scalars.every(Number.isSafeInteger)) return undefined;
    return { type: isWhole ? 'integer' : 'number', slider: sliderOver(scalars, isWhole) };
  }
  if (given.length > 0 && scalars.every((one) => typeof one === 'boolean')) return { type: 'boolean' };
  if (format === 'json' && (given.length === 0 || scalars.some((one) => typeof one !== 'string'))) return undefined;
  return textProperty(cells.flatMap((cell) => (cell.form === 'leaf' && cell.value !== null ? String(cell.value) : [])));
}

/** By the names of a struct's members, in any order, the engine's own type that it is. */
const ENGINE_STRUCTS: Readonly<Record<string, PropertyType>> = {
  'X Y Z': 'vector',
  'Pitch Roll Yaw': 'rotator',
  'Rotation Scale3D Translation': 'transform',
  TagName: 'tag',
  GameplayTags: 'tags',
  'GameplayTags ParentTags': 'tags',
  EditorCurveData: 'curve',
  'EditorCurveData ExternalCurve': 'curve',
};

function canRead(property: PropertyJson, cells: readonly Written[], format: TableFormat): boolean {
  const { field } = readProperties({ properties: { field: property } }).value;
  try {
    for (const cell of cells) if (field) storedOf(field, cell, format);
    return true;
  } catch {
    return false;
  }
}

const valuesOf = (parts: readonly Part[]): Written[] => parts.map(({ written }) => written);

const membersOf = (cells: readonly Written[]): Map<string, Part[]> =>
  groupBy(
    cells.flatMap((cell) => (cell.form === 'struct' ? cell.parts : [])),
    ({ key }) => key,
  );

/** An item cannot be left out as a member can, so one with no value makes them all text or JSON. */
function itemProperty(items: readonly Written[], format: TableFormat, depth: number): PropertyJson {
  const item = inferProperty(items, format, depth + 1);
  const keepsAll = ['list', 'map'].includes(item.type)
    ? ({ text }: Written) => text !== 'null'
    : (cell: Written) => !isVacant(cell);
  return items.every(keepsAll) || (format === 'csv' && item.type === 'text')
    ? item
    : { type: format === 'csv' ? 'text' : 'json' };
}

/** More keys than this are no struct's. */
const MOST_MEMBERS = 200;

function structProperty(cells: readonly Written[], format: TableFormat, depth: number): PropertyJson {
  const members = membersOf(cells);
  const type = own(ENGINE_STRUCTS, [...members.keys()].sort().join(' '));
  if (type && canRead({ type }, cells, format)) return { type };
  // JSON writes a map as it does a struct, but a struct's rows share members, and name them as variables are named.
  const isShared = (parts: readonly Part[]): boolean => parts.length === cells.length;
  const isLikeMap =
    ![...members.values()].some(isShared) ||
    [...members].some(([key, parts]) => !isShared(parts) && !/^[\p{L}_][\p{L}\p{N}_]*$/u.test(key));
  if ((format === 'json' && isLikeMap) || members.size > MOST_MEMBERS) {
    const item = itemProperty(valuesOf([...members.values()].flat()), format, depth);
    if (item.type !== 'json' || members.size === 0 || members.size > MOST_MEMBERS) return { type: 'map', item };
  }
  const properties = [...members].map(
    ([key, parts]) => [key, inferProperty(valuesOf(parts), format, depth + 1)] as const,
  );
  return { type: 'struct', properties: orderedObject(properties) };
}

export function inferProperty(cells: readonly Written[], format: TableFormat, depth = 1): PropertyJson {
  const asItCame: PropertyJson = { type: format === 'csv' ? 'text' : 'json' };
  if (cells.every(({ form }) => form === 'leaf')) return leafProperty(cells, format) ?? asItCame;
  const given = cells.filter((cell) => !isVacant(cell));
  if (depth >= LIMITS.propertyDepth) return asItCame;
  if (given.every(({ form }) => form === 'list')) {
    const pairs = format === 'csv' ? given.map(pairsIn) : [];
    const isMap = pairs.some((one) => one?.length) && pairs.every(Boolean);
    const items = valuesOf(given.flatMap((cell, at) => (isMap && pairs[at]) || partsOf(cell)));
    return { type: isMap ? 'map' : 'list', item: itemProperty(items, format, depth) };
  }
  // The engine prints a struct with no member to tell as `()`.
  const areStructs = given.every(({ form, text }) => form === 'struct' || (format === 'csv' && text.trim() === '()'));
  return areStructs ? structProperty(given, format, depth) : asItCame;
}

const isEmpty = (value: Json): boolean =>
  value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);

/**
 * A class's property, widened where it must be to hold these cells too. `held` is what its assets have in it. Where they
 * have only blanks, its type was only a stand-in.
 */
export function extendProperty(
  property: PropertyJson,
  cells: readonly Written[],
  held: readonly Json[],
  format: TableFormat,
  depth = 1,
): PropertyJson {
  const given = cells.filter(
    (cell) => !isVacant(cell) && cell.text !== '""' && (cell.form === 'leaf' || cell.parts.length > 0),
  );
  const { type, properties = {}, item = { type: 'json' }, options = [] } = property;
  if (given.length === 0) return property;
  const isStandIn = (one: PropertyJson): boolean =>
    ['text', 'json'].includes(one.type) && Object.keys(one).length === 1;
  if (held.length > 0 && held.every(isEmpty) && property.default === undefined) {
    const inferred = inferProperty(cells, format, depth);
    if (isStandIn(property) && inferred.type !== 'text' && held.every((value) => !value)) return inferred;
    if (inferred.type === type && inferred.item && isStandIn(item)) return { ...property, item: inferred.item };
  }
  if (type === 'integer')
    return given.some((cell) => typeof scalarOf(cell) === 'number' && isFloat(cell))
      ? { ...property, type: 'number' }
      : property;
  if (type === 'choice') {
    const added = [...new Set(given.map(scalarOf))].filter((name): name is string => typeof name === 'string');
    const unknown = added.filter((name) => !canRead(property, [{ form: 'leaf', text: name, value: name }], format));
    if (unknown.length === 0) return property;
    return {
      ...property,
      options: isList(options)
        ? [...options, ...unknown]
        : { ...options, ...Object.fromEntries(unknown.map((name) => [name, name])) },
    };
  }
  if (type === 'struct') {
    const members = [...membersOf(given)].map(([key, parts]) => {
      const [known, inside] = [
        own(properties, key),
        held.flatMap((value) => [valueAt(value, [key])]).filter((value) => value !== undefined),
      ];
      return [
        key,
        known
          ? extendProperty(known, valuesOf(parts), inside, format, depth + 1)
          : inferProperty(valuesOf(parts), format, depth + 1),
      ] as const;
    });
    return { ...property, properties: orderedObject([...Object.entries(properties), ...members]) };
  }
  if ((type !== 'list' && type !== 'map') || !property.item) return property;
  const items = valuesOf(given.flatMap((cell) => (type === 'map' && pairsIn(cell)) || partsOf(cell)));
  const inside = held.flatMap((value) => (isList(value) || isObject(value) ? Object.values(value) : []));
  return { ...property, item: extendProperty(item, items, inside, format, depth + 1) };
}
