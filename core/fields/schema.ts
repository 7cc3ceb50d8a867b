import { z } from 'zod';
import { isObject, type Json, quote, valueAt } from '../base/json';
import { LIMITS } from '../base/limits';
import { memoize } from '../base/memoize';
import { fail, type Result, succeed } from '../base/result';
import { IDENTITY } from '../math/transform';
import { type LeafField, NONE, type Quantity, TRANSFORM_AXES } from './field';
import { withArticle } from './format';
import { didYouMean } from './suggest';
import { type ShownUnit, type Unit, withUnit } from './units';

// The content security policy forbids the `eval` that zod would otherwise probe for.
z.config({ jitless: true });

function numberSchema({ limit: [min, max], integer }: Quantity): z.ZodNumber {
  return (integer ? z.number().int() : z.number()).min(min).max(max);
}

const name = z
  .string()
  .nullable()
  .transform((text) => text || NONE);

const tag = z.union([name, z.object({ TagName: name }).transform(({ TagName }) => TagName)]);
const coordinate = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);

/** A list of three, or a struct with these keys. */
function triple(axis: z.ZodNumber, keys?: readonly string[]): z.ZodType<[number, number, number]> {
  const listed = (stored: unknown): unknown =>
    keys && isObject(stored as Json) ? keys.map((key) => valueAt(stored as Json, [key])) : stored;
  return z.preprocess(listed, z.tuple([axis, axis, axis]));
}

const transformPart = (part: keyof typeof TRANSFORM_AXES): z.ZodType<Json> =>
  triple(coordinate, TRANSFORM_AXES[part]).default([...IDENTITY[part]]);

const schemaOf = memoize((field: LeafField): z.ZodType<Json> => {
  switch (field.type) {
    case 'number':
      return numberSchema(field);
    case 'vector':
      return triple(numberSchema(field), field.struct && field.axes);
    case 'track': {
      const keys = z.array(z.tuple([z.number().min(0), coordinate, coordinate, coordinate]));
      return keys.refine((all) => all.every(([t], index) => t >= (all[index - 1]?.[0] ?? 0)));
    }
    case 'boolean':
      return z.boolean();
    case 'choice':
      return z.enum(Object.keys(field.options));
    case 'text':
    case 'asset':
    case 'mesh':
      return z.string();
    case 'reference':
      return name;
    case 'tag':
      return tag;
    case 'tags':
      return z
        .union([z.array(tag), z.object({ GameplayTags: z.array(tag) }).transform(({ GameplayTags }) => GameplayTags)])
        .transform((tags) => [...new Set(tags)].filter((one) => one !== NONE));
    case 'transform':
      return z.strictObject({
        Translation: transformPart('Translation'),
        Rotation: transformPart('Rotation'),
        Scale3D: transformPart('Scale3D'),
      });
  }
});

const grouped = (value: number): string => value.toLocaleString('en-US');

export const describeLimit = ({
  limit: [min, max],
  unit,
}: Pick<Quantity, 'limit'> & { readonly unit: Unit | ShownUnit }): string =>
  `from ${grouped(min)} to ${withUnit(grouped(max), unit)}`;

function expectation(field: LeafField): string {
  switch (field.type) {
    case 'number':
      return `${field.integer ? 'a whole number' : 'a number'} ${describeLimit(field)}`;
    case 'vector':
      return `three numbers ${field.struct ? `{${field.axes.join(', ')}}` : `[${field.axes.join(', ')}]`}, each ${describeLimit(field)}`;
    case 'boolean':
      return 'true or false';
    case 'choice':
      return `one of ${Object.keys(field.options).join(', ')}`;
    case 'text':
      return 'text';
    case 'asset':
      return `the name of ${withArticle(field.kind)}`;
    case 'track':
      return 'a list of [t, x, y, z] keys in order of time';
    case 'reference':
      return `an Unreal object path, or "${NONE}"`;
    case 'tag':
      return 'a gameplay tag such as {"TagName": "A.B"}';
    case 'tags':
      return 'a list of gameplay tags such as {"GameplayTags": [{"TagName": "A.B"}]}';
    case 'transform':
      return 'a Translation {X, Y, Z}, a Rotation {Pitch, Yaw, Roll} and a Scale3D {X, Y, Z}';
    case 'mesh':
      return 'the path of a .glb or .gltf file';
  }
}

/** The value that a stored one stands for, or why it cannot be used. */
export function checkValue(field: LeafField, stored: Json): Result<Json> {
  const parsed = schemaOf(field).safeParse(stored);
  if (parsed.success) return succeed(parsed.data);
  const hint =
    field.type === 'choice' && typeof stored === 'string' ? didYouMean(stored, Object.keys(field.options)) : '';
  return fail(`${field.label} must be ${expectation(field)}, not ${quote(stored)}.${hint}`);
}
