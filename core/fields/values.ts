import { z } from 'zod';
import { formatPath, isList, type Json, type JsonObject, type JsonPath, quote, valueAt } from '../base/json';
import { memoize } from '../base/memoize';
import { parseJson } from '../base/parse-json';
import { fail, messageOf, type Result, succeed } from '../base/result';
import type { Field, LeafField, ListField } from './field';
import { alikeInGame, type Dialect, ENGINE } from './foreign';
import { countOf } from './format';
import { printPropertyText } from './property-text';
import { didYouMean } from './suggest';
import { curveType } from './types/curve';
import type { CppMember, FieldOfType, FieldType } from './types/field-type';
import {
  assetType,
  booleanType,
  choiceType,
  meshType,
  referenceType,
  tagsType,
  tagType,
  textType,
} from './types/names';
import { checkParts, isNested, jsonType, mapParts, nestedType } from './types/nested';
import { numberType, trackType, transformType, vectorType } from './types/numbers';

/** A type of field that is missing here fails to compile. */
const FIELD_TYPES: { readonly [Type in LeafField['type']]: FieldType<FieldOfType<Type>> } = {
  number: numberType,
  vector: vectorType,
  transform: transformType,
  track: trackType,
  curve: curveType,
  boolean: booleanType,
  choice: choiceType,
  text: textType,
  asset: assetType,
  mesh: meshType,
  reference: referenceType,
  tag: tagType,
  tags: tagsType,
  array: nestedType,
  map: nestedType,
  struct: nestedType,
  json: jsonType,
};

const typeOf = (field: LeafField): FieldType => FIELD_TYPES[field.type];

const schemaOf = memoize((field: LeafField) => typeOf(field).schema(field));

/** The value that a stored one stands for, or why it cannot be used. */
export function checkValue(field: LeafField, stored: Json): Result<Json> {
  const parsed = schemaOf(field).safeParse(stored);
  if (parsed.success) return isNested(field) ? checkParts(field, stored, checkValue) : succeed(parsed.data);
  const hint = 'options' in field && typeof stored === 'string' ? didYouMean(stored, Object.keys(field.options)) : '';
  return fail(`${field.label} must be ${typeOf(field).expectation(field)}, not ${quote(stored)}.${hint}`);
}

export function toJsonSchema(schema: z.ZodType): JsonObject {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
  return rest as JsonObject;
}

/** What `checkValue` accepts, as far as a JSON Schema can say it. */
export function jsonSchemaOf(field: LeafField): JsonObject {
  if (!isNested(field)) return toJsonSchema(schemaOf(field));
  if (field.type === 'array') return { type: 'array', items: jsonSchemaOf(field.item) };
  if (field.type === 'map') return { type: 'object', additionalProperties: jsonSchemaOf(field.item) };
  const members = Object.entries(field.members).map(([name, member]) => [name, jsonSchemaOf(member)]);
  return { type: 'object', properties: Object.fromEntries(members) };
}

function translated(field: LeafField, foreign: Json, dialect: Dialect): Json {
  const value = typeOf(field).translate?.(field, foreign, dialect) ?? foreign;
  function inner(part: LeafField, one: Json, path: JsonPath): Json {
    try {
      // A part that is nested and still text is unpacked in its turn.
      return part === field ? one : translated(part, one, dialect);
    } catch (problem) {
      throw new Error(`${formatPath(path)}: ${messageOf(problem)}`);
    }
  }
  return isNested(field) ? mapParts(field, value, inner) : value;
}

/** The field's value that a foreign one stands for, or why there is none. */
export function fromForeign(field: LeafField, foreign: Json, dialect = ENGINE): Result<Json> {
  try {
    return checkValue(field, translated(field, foreign, dialect));
  } catch (problem) {
    return fail(`${field.label}: ${messageOf(problem)}`);
  }
}

/** Reads what a person typed or pasted for a field, in the editor or on the command line. */
export function parseEntry(field: LeafField, text: string, current?: Json): Result<Json> {
  if (field.type === 'json' || (isNested(field) && /^\s*[[{]/.test(text))) {
    const json = parseJson(text);
    if (!json.ok) return fail(`${field.label} must be JSON, such as [1, 2], {"Key": 1} or "text".`);
    const exact = checkValue(field, json.value.value);
    return exact.ok ? exact : fromForeign(field, json.value.value);
  }
  const entry = text.trim().replace(/^"(.*)"$/, '$1');
  return typeOf(field).parse?.(field, entry, current) ?? fromForeign(field, entry);
}

/** A field's value in a designer's words. */
export function formatValue(field: Field, value: Json): string {
  const shown = field.type === 'list' ? undefined : typeOf(field).show?.(field, value);
  if (shown !== undefined) return shown;
  if (typeof value === 'boolean') return value ? 'On' : 'Off';
  return typeof value === 'string' ? value || 'empty' : quote(value);
}

/** As `formatValue`, but a list is only counted. */
export const formatBriefly = (field: Field, value: Json): string =>
  (field.type === 'list' || field.type === 'array') && isList(value)
    ? countOf(value.length, 'item')
    : formatValue(field, value);

/** What an item of a list is called: by the values that name it, or else by its number. */
export function titleOfItem({ titleKeys = [], item: fields, itemLabel }: ListField, item: Json, index: number): string {
  const parts = titleKeys.flatMap((key) => {
    const [field, value = ''] = [fields[key], valueAt(item, [key])];
    return field && value !== '' ? formatValue(field, value) : [];
  });
  return parts.join(': ') || `${itemLabel} ${index + 1}`;
}

/** A value as files hold it, in place of what one held `before`. */
export const toStored = (field: Field, value: Json, before?: Json): Json =>
  field.type === 'list'
    ? value
    : mapParts(field, value, (part, one, path) => typeOf(part).store?.(part, one, valueAt(before, path)) ?? one);

/** A value as the game's JSON holds it. */
export const toGame = (field: LeafField, value: Json): Json =>
  mapParts(field, value, (part, one) => typeOf(part).toGame?.(part, one) ?? toStored(part, one));

/** Text stands bare where it is not inside a struct. */
export function toPropertyText(field: LeafField, value: Json): string {
  const game = toGame(field, value);
  return typeOf(field).toText?.(field, value) ?? (typeof game === 'string' ? game : printPropertyText(game));
}

export const sameInGame = (field: LeafField, ours: Json, theirs: Json): boolean =>
  typeOf(field).sameInGame?.(field, ours, theirs) ?? alikeInGame(toGame(field, ours), toGame(field, theirs), 0);

export const scriptTypeOf = (field: LeafField): string => typeOf(field).scriptType?.(field) ?? field.type;

export const cppMemberOf = (field: LeafField, enumName: string): CppMember => typeOf(field).cpp(field, enumName);
