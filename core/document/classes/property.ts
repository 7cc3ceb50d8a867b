import { z } from 'zod';
import {
  formatPath,
  isList,
  isObject,
  type Json,
  type JsonObject,
  type JsonPath,
  orderedObject,
  own,
  quote,
  valueAt,
} from '../../base/json';
import { LIMITS } from '../../base/limits';
import { stepFor } from '../../fields/entry';
import { type LeafField, type Members, NONE, partOf, type Quantity, type Range, XYZ } from '../../fields/field';
import { error, type Finding, under } from '../../fields/finding';
import { formatCount } from '../../fields/format';
import { unknownKeys } from '../../fields/read';
import { didYouMean } from '../../fields/suggest';
import { isNested } from '../../fields/types/nested';
import { gameUnit } from '../../fields/units';
import { checkValue, toJsonSchema } from '../../fields/values';
import type { AssetKind } from '../../kinds/kind';
import { tidy } from '../../math/scalar';
import { IDENTITY } from '../../math/transform';

/** What a property's `type` can be, and what the editor calls each. */
export const PROPERTY_TYPES = {
  number: 'Number',
  integer: 'Whole number',
  boolean: 'On or off',
  text: 'Text',
  choice: 'Choice',
  vector: 'Vector',
  rotator: 'Rotator',
  transform: 'Transform',
  reference: 'Unreal reference',
  tag: 'Gameplay tag',
  tags: 'Gameplay tags',
  curve: 'Curve',
  track: 'Track',
  mesh: 'Mesh file',
  struct: 'Struct',
  list: 'List',
  map: 'Map',
  json: 'JSON',
} as const;

export type PropertyType = keyof typeof PROPERTY_TYPES;

/** A property as a class's file holds it. */
export type PropertyJson = {
  readonly type: PropertyType;
  /** As an asset's file would hold it. */
  readonly default?: Json;
  readonly label?: string;
  readonly help?: string;
  readonly group?: string;
  /** The game's own, such as `m/s` or `frames`. */
  readonly unit?: string;
  readonly min?: number;
  readonly max?: number;
  readonly slider?: Range;
  readonly step?: number;
  /** Of a choice: its values, or from each value to its label. */
  readonly options?: readonly string[] | Readonly<Record<string, string>>;
  /** Offered while typing. */
  readonly suggestions?: readonly string[];
  /** Of a reference: it names a class, and not an asset. */
  readonly isClass?: boolean;
  /** Of a struct. */
  readonly properties?: PropertiesJson;
  /** Of a list or a map. Without it, the items are `json`. */
  readonly item?: PropertyJson;
};

export type PropertiesJson = { readonly [name: string]: PropertyJson };

const NAMES = z.array(z.string()).min(1);

/** The keys that need no other to be checked, each with what it must be. */
const PLAIN_KEYS: Readonly<Record<string, readonly [z.ZodType, string]>> = {
  label: [z.string(), 'text'],
  help: [z.string(), 'text'],
  group: [z.string(), 'text'],
  unit: [z.string(), 'text'],
  min: [z.number(), 'a number'],
  max: [z.number(), 'a number'],
  slider: [z.tuple([z.number(), z.number()]).refine(([from, to]) => from < to), 'two rising numbers, such as [0, 100]'],
  step: [z.number().positive(), 'a number above 0'],
  options: [z.union([NAMES, z.record(z.string(), z.string())]), 'a list of names, or an object from names to labels'],
  suggestions: [z.array(z.string()), 'a list of texts'],
  isClass: [z.boolean(), 'true or false'],
};

/** Those keys, for a JSON Schema. */
export const plainKeySchemas = (): JsonObject =>
  Object.fromEntries(Object.entries(PLAIN_KEYS).map(([key, [schema]]) => [key, toJsonSchema(schema)]));

const PROPERTY_KEYS = ['type', 'default', 'properties', 'item', ...Object.keys(PLAIN_KEYS)];

/** What other programs call our types. */
const OTHER_NAMES = new Map(
  Object.entries({ enum: 'choice', array: 'list', float: 'number', int: 'integer', bool: 'boolean', string: 'text' }),
);

/** One reading of a class's properties. */
interface PropertyReader {
  readonly findings: Finding[];
  /** The properties met so far, at any depth. */
  count: number;
}

/** Where a property is: in the class's file, and among an asset's values. */
interface Whereabout {
  readonly at: JsonPath;
  readonly names: readonly string[];
  readonly group: string;
}

/** Covers the default and the limits, where the class gives no slider. */
function quantityOf(property: PropertyJson, usual: Range = [0, 100]): Quantity {
  const { min = -Infinity, max = Infinity, type, unit = type === 'rotator' ? '°' : '' } = property;
  const start = typeof property.default === 'number' ? property.default : 0;
  const [low, high] = start === 0 ? usual : [Math.min(0, tidy(3 * start)), Math.max(0, tidy(3 * start))];
  const from = property.min ?? Math.min(low, max - (high - low));
  const slider = property.slider ?? ([from, property.max ?? Math.max(high, from + (high - low))] as const);
  const step = property.step ?? stepFor(slider[1] - slider[0], type === 'integer');
  const isGuessed = [property.slider, property.step, property.max].every((given) => given === undefined);
  return {
    unit: gameUnit(unit),
    limit: [min, max],
    slider,
    step,
    ...(type === 'integer' && { integer: true }),
    ...(isGuessed && { isGuessed }),
  };
}

/** The part of a descriptor that depends on its type, with the value that stands where the class gives no default. */
function typed(reader: PropertyReader, property: PropertyJson, where: Whereabout): object {
  const { type, min = -Infinity, max = Infinity } = property;
  const zero = Math.min(Math.max(0, type === 'integer' ? Math.ceil(min) : min), max);
  const axis = (label: string) => ({ label, ...quantityOf({ type: 'number' }, [0, 1]) });
  switch (type) {
    case 'number':
    case 'integer':
      return { type: 'number', default: zero, ...quantityOf(property) };
    case 'vector':
    case 'rotator': {
      const [axes, reach] = type === 'vector' ? [XYZ, 1000] : [['Pitch', 'Yaw', 'Roll'], 180];
      const quantity = quantityOf(property, [-reach, reach]);
      return { type: 'vector', axes, struct: true, default: [zero, zero, zero], ...quantity };
    }
    case 'boolean':
      return { type, default: false };
    case 'text':
    case 'mesh':
      return { type, default: '' };
    case 'reference':
      return { type, default: NONE, ...(property.isClass && { isClass: true }) };
    case 'tag':
      return { type, default: NONE };
    case 'tags':
    case 'track':
      return { type, default: [] };
    case 'transform':
      return { type, default: IDENTITY };
    case 'curve':
      return { type, default: [], x: axis('X'), y: { ...axis('Y'), ...quantityOf(property, [0, 1]) } };
    case 'choice': {
      const { options = [] } = property;
      const pairs = isList(options) ? options.map((name) => [name, name] as const) : Object.entries(options);
      if (pairs[0]) return { type, default: pairs[0][0], options: orderedObject(pairs) };
      reader.findings.push(
        error([...where.at, 'options'], `${formatPath(where.names)} is a choice, and needs “options”.`),
      );
      return { type: 'json', default: null };
    }
    case 'struct': {
      const members = readMembers(reader, property.properties, { ...where, at: [...where.at, 'properties'] });
      const defaults = Object.entries(members).map(([name, member]) => [name, member.default] as const);
      return { type, members, default: orderedObject<Json>(defaults) };
    }
    case 'list':
    case 'map': {
      const inside = { ...where, at: [...where.at, 'item'], names: [...where.names, 'Item'] };
      const item = readProperty(reader, property.item ?? { type: 'json' }, inside);
      return type === 'list' ? { type: 'array', item, default: [] } : { type, item, default: {} };
    }
    case 'json':
      return { type, default: null };
  }
}

/** Its keys that can be used. One of no known type is read as `json`, so that its assets' values are all kept. */
function usableKeys({ findings }: PropertyReader, stored: Json, { at, names }: Whereabout): PropertyJson {
  const name = formatPath(names);
  const refuse = (path: JsonPath, message: string): PropertyJson => {
    findings.push(error([...at, ...path], message));
    return { type: 'json' };
  };
  if (!isObject(stored))
    return refuse([], `${name} must be an object such as {"type": "number"}, not ${quote(stored)}.`);
  if (names.length > LIMITS.propertyDepth)
    return refuse([], `${name} is nested deeper than the limit of ${LIMITS.propertyDepth} levels.`);
  const { type = null } = stored;
  if (typeof type !== 'string' || !Object.hasOwn(PROPERTY_TYPES, type)) {
    const known = Object.keys(PROPERTY_TYPES);
    const hint = didYouMean(OTHER_NAMES.get(String(type).toLowerCase()) ?? quote(type).replaceAll('"', ''), known);
    return refuse(['type'], `The type of ${name} must be one of ${known.join(', ')}, not ${quote(type)}.${hint}`);
  }
  findings.push(...under(at, unknownKeys(stored, PROPERTY_KEYS)));
  const usable: Record<string, Json> = { ...stored };
  for (const [key, [schema, expectation]] of Object.entries(PLAIN_KEYS)) {
    const value = stored[key];
    if (value === undefined || schema.safeParse(value).success) continue;
    refuse([key], `The ${key} of ${name} must be ${expectation}, not ${quote(value)}.`);
    delete usable[key];
  }
  const { min = -Infinity, max = Infinity, ...unlimited } = usable as PropertyJson;
  if (min <= max) return usable as PropertyJson;
  refuse(['min'], `The min of ${name} (${min}) is above its max (${max}).`);
  return unlimited;
}

/** A struct's default may give only some members, and comes before theirs. */
function withDefault(field: LeafField, value: Json | undefined): LeafField {
  if (value === undefined) return field;
  if (field.type !== 'struct') return { ...field, default: value } as LeafField;
  const members = Object.entries(field.members).map(
    ([name, member]) => [name, withDefault(member, valueAt(value, [name]))] as const,
  );
  const defaults = members.map(([name, member]) => [name, member.default] as const);
  return { ...field, members: orderedObject(members), default: orderedObject<Json>(defaults) };
}

function readProperty(reader: PropertyReader, stored: Json, where: Whereabout): LeafField {
  const property = usableKeys(reader, stored, where);
  const group = property.group || where.group;
  // The cast holds because `typed` gives each type its own keys.
  const field = {
    label: property.label || (where.names.at(-1) ?? ''),
    help: property.help ?? '',
    group,
    origin: 'documented',
    tuned: true,
    ...(property.suggestions && { suggestions: property.suggestions }),
    ...typed(reader, property, { ...where, group }),
  } as LeafField;
  if (property.default === undefined) return field;
  const checked = checkValue(field, property.default);
  if (checked.ok) return withDefault(field, checked.value);
  reader.findings.push(error([...where.at, 'default'], `The default of ${checked.error}`));
  return field;
}

function readMembers(reader: PropertyReader, stored: Json | undefined = {}, where: Whereabout): Members {
  if (!isObject(stored)) {
    reader.findings.push(error(where.at, `The properties must be in { }, not ${quote(stored)}.`));
    return {};
  }
  const entries = Object.entries(stored);
  reader.count += entries.length;
  if (reader.count > LIMITS.properties) return {};
  return orderedObject(
    entries.map(([name, property]) => [
      name,
      readProperty(reader, property, { ...where, at: [...where.at, name], names: [...where.names, name] }),
    ]),
  );
}

export const PROPERTIES_KEY = 'properties';

/** The descriptors of a class's properties, nested as its file has them. */
export function readProperties(json: JsonObject): { readonly value: Members; readonly findings: readonly Finding[] } {
  const reader: PropertyReader = { findings: [], count: 0 };
  const value = readMembers(reader, json[PROPERTIES_KEY], { at: [PROPERTIES_KEY], names: [], group: 'Properties' });
  if (reader.count <= LIMITS.properties) return { value, findings: reader.findings };
  const message = `The class has more than the limit of ${formatCount(LIMITS.properties)} properties.`;
  return { value: {}, findings: [error([PROPERTIES_KEY], message)] };
}

/** The names that lead to a property, with `ITEM` for the items of a list or a map: `['Loot', ITEM, 'Odds']`. */
export type PropertyPath = JsonPath;

export const ITEM = 0;

/** Where a property is declared in its class's file. */
export const declarationPath = (path: PropertyPath): string[] =>
  path.flatMap((step) => (typeof step === 'number' ? 'item' : [PROPERTIES_KEY, step]));

export const propertyAt = (kind: AssetKind, [name, ...rest]: PropertyPath): LeafField | undefined =>
  rest.reduce<LeafField | undefined>(
    (field, step) => (field && isNested(field) ? partOf(field, step) : undefined),
    own(kind.class?.properties ?? {}, String(name)),
  );
