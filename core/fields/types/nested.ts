import { z } from 'zod';
import { formatPath, isList, isObject, type Json, type JsonPath, orderedObject, quote } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { fail, messageOf, type Result, succeed } from '../../base/result';
import { type LeafField, type NestedField, partOf } from '../field';
import { structIn } from '../foreign';
import { formatCount } from '../format';
import type { FieldOfType, FieldType } from './field-type';

export const isNested = (field: { readonly type: string }): field is NestedField =>
  field.type === 'array' || field.type === 'map' || field.type === 'struct';

const hasShape = (field: NestedField, value: Json): boolean => (field.type === 'array' ? isList : isObject)(value);

/** Converts each value inside that is not itself nested. What has no descriptor, or is of the wrong shape, stays as it is. */
export function mapParts(
  field: LeafField,
  value: Json,
  convert: (field: LeafField, value: Json, path: JsonPath) => Json,
  path: JsonPath = [],
): Json {
  if (!isNested(field) || !hasShape(field, value)) return convert(field, value, path);
  const inner = (part: Json, key: string | number): Json => {
    const partField = partOf(field, key);
    return partField ? mapParts(partField, part, convert, [...path, key]) : part;
  };
  return isList(value)
    ? value.map(inner)
    : orderedObject(Object.entries(value as object).map(([key, part]) => [key, inner(part, key)]));
}

/** Checks each part, and names the first that is bad by its place. */
export function checkParts(field: NestedField, stored: Json, check: (field: LeafField, stored: Json) => Result<Json>) {
  if (isList(stored) && stored.length > LIMITS.items)
    return fail(`${field.label} has more than the limit of ${formatCount(LIMITS.items)} items. Remove some.`);
  try {
    return succeed(
      mapParts(field, stored, (part, value, path) => {
        const checked = check(part, value);
        if (checked.ok) return checked.value;
        throw new Error(formatPath([field.label, ...path]) + checked.error.slice(part.label.length));
      }),
    );
  } catch (problem) {
    return fail(messageOf(problem));
  }
}

/** The schema is only of its shape, and `values.ts` does the rest part by part. */
export const nestedType: FieldType<NestedField> = {
  schema: ({ type }) => (type === 'array' ? z.array(z.any()) : z.record(z.string(), z.any())),
  expectation: ({ type }) => (type === 'array' ? 'a list in [ ]' : 'an object in { }'),
  translate(field, foreign) {
    const value = structIn(foreign);
    // The engine prints anything empty as `()`.
    return field.type !== 'array' && isList(value) && value.length === 0 ? {} : value;
  },
  cpp: () => ({ type: 'FString' }),
};

export const jsonType: FieldType<FieldOfType<'json'>> = {
  schema: () => z.any(),
  expectation: () => 'JSON',
  show: (_, value) => quote(value),
  cpp: () => ({ type: 'FString' }),
};
