import { z } from 'zod';
import { isList, isObject, type Json, type JsonObject, quote, sameData, valueAt } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { fail, succeed } from '../../base/result';
import { fromRotator, type Quaternion, toRotator } from '../../math/quaternion';
import { roundTo } from '../../math/scalar';
import { IDENTITY, type Transform } from '../../math/transform';
import { describeLimit, isRelative, parseQuantity } from '../entry';
import { type NumberField, type Quantity, type TrackField, type TransformField, type VectorField, XYZ } from '../field';
import { alikeInGame, axesIn, memberOf, numberIn, structIn } from '../foreign';
import { countOf, formatAmount, formatAxes } from '../format';
import { printPropertyText } from '../property-text';
import { plainName } from '../suggest';
import { withUnit } from '../units';
import type { FieldType } from './field-type';

export const amount = ({ limit: [min, max], integer }: Quantity): z.ZodNumber => {
  const any = integer ? z.number().int() : z.number();
  const above = min === -Infinity ? any : any.min(min);
  return max === Infinity ? above : above.max(max);
};

const coordinate = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);

/** A list of three, or a struct with these keys. */
function triple(axis: z.ZodNumber, keys?: readonly string[]): z.ZodType<number[]> {
  const list = z.tuple([axis, axis, axis]);
  if (!keys) return list;
  const struct = z.object(Object.fromEntries(keys.map((key) => [key, axis])));
  return z.union([struct.transform((axes) => Object.values(axes)), list]);
}

const toStruct = (axes: readonly string[], value: Json | undefined): JsonObject =>
  Object.fromEntries(axes.map((axis, index) => [axis, valueAt(value, isObject(value) ? [axis] : [index]) ?? 0]));

const floatLiteral = (value: number): string => `${Number.isInteger(value) ? value.toFixed(1) : value}f`;

export const numberType: FieldType<NumberField> = {
  schema: amount,
  expectation: (field) => `${field.integer ? 'a whole number' : 'a number'} ${describeLimit(field)}`,
  show({ sentinel, unit }, value) {
    if (typeof value !== 'number') return undefined;
    return value === sentinel?.value ? sentinel.label : formatAmount(value, unit);
  },
  parse: (field, text, current) => parseQuantity(field, text, typeof current === 'number' ? current : undefined),
  translate: ({ sentinel, unit }, foreign, dialect) =>
    sentinel && plainName(String(foreign)) === plainName(sentinel.label)
      ? sentinel.value
      : numberIn(foreign, unit, dialect),
  toText: ({ integer }, value) => integer && String(value),
  scriptType: ({ integer }) => integer && 'integer',
  cpp: (field) =>
    field.integer
      ? { type: 'int32', initial: String(field.default) }
      : { type: 'float', initial: floatLiteral(field.default) },
};

const isRotator = ({ axes }: VectorField): boolean => axes[0] === 'Pitch';

export const vectorType: FieldType<VectorField> = {
  schema: (field) => triple(amount(field), field.struct && field.axes),
  expectation: (field) =>
    `three numbers ${field.struct ? `{${field.axes.join(', ')}}` : `[${field.axes.join(', ')}]`}, each ${describeLimit(field)}`,
  show: ({ unit }, value) => (isList(value) ? withUnit(formatAxes(value), unit) : undefined),
  parse(field, text, current) {
    if (/^[({].*[=:]/s.test(text)) return undefined;
    const listed = text.replace(/^\[(.*)\]$/, '$1').split(',');
    const parts = listed.length === 1 && isRelative(text) ? [text, text, text] : listed;
    if (parts.length !== 3) return fail(`Must be three numbers: ${field.axes.join(', ')}.`);
    const now = isList(current) ? current : [];
    const axes = parts.map((part, axis) => parseQuantity(field, part, now[axis] as number | undefined));
    return axes.find((axis) => !axis.ok) ?? succeed(axes.flatMap((axis) => (axis.ok ? [axis.value] : [])));
  },
  translate: ({ axes, unit }, foreign, dialect) => axesIn(structIn(foreign), axes, unit, dialect.unit),
  store: ({ struct, axes }, value) => (struct && isList(value) ? toStruct(axes, value) : undefined),
  toText: ({ axes }, value) => printPropertyText(toStruct(axes, value)),
  scriptType: (field) => (isRotator(field) ? 'rotator' : 'vector'),
  cpp(field) {
    const type = isRotator(field) ? 'FRotator' : 'FVector';
    return { type, initial: `${type}(${field.default.map(floatLiteral).join(', ')})` };
  },
};

const TRANSFORM_AXES = { Translation: XYZ, Rotation: ['Pitch', 'Yaw', 'Roll'], Scale3D: XYZ } as const;

const transformPart = (part: keyof Transform) => triple(coordinate, TRANSFORM_AXES[part]).default([...IDENTITY[part]]);

/** Degrees. A quaternion of six decimals is no finer than this. */
const ANGLE_STEP = 0.001;

/** The engine leaves out a part that is at its default. */
function transformIn(struct: Json): Json {
  const [Translation, Rotation, Scale3D] = [
    memberOf(struct, 'Translation', 'Location'),
    memberOf(struct, 'Rotation'),
    memberOf(struct, 'Scale3D', 'Scale'),
  ];
  if (!(Translation ?? Rotation ?? Scale3D)) return isList(struct) && struct.length === 0 ? {} : struct;
  return {
    ...(Translation !== undefined && { Translation: axesIn(Translation, XYZ, 'cm') }),
    ...(Rotation !== undefined && { Rotation: rotatorIn(Rotation) }),
    ...(Scale3D !== undefined && { Scale3D: axesIn(Scale3D, XYZ, '×') }),
  };
}

function rotatorIn(struct: Json): Json {
  if (memberOf(struct, 'W') === undefined) return axesIn(struct, TRANSFORM_AXES.Rotation, '°');
  const parts = axesIn(struct, [...XYZ, 'W'], '') as Quaternion;
  const size = Math.hypot(...parts);
  if (!(size > 0)) throw new Error(`${quote(struct)} is not a rotation.`);
  const [x, y, z, w] = parts;
  return toRotator([x / size, y / size, z / size, w / size]).map((angle) => roundTo(angle, ANGLE_STEP));
}

function transformToGame(value: Json): Json {
  const { Translation, Rotation, Scale3D } = value as Transform;
  const quaternion = fromRotator(Rotation).map((part) => roundTo(part, 1e-9));
  return {
    Rotation: toStruct([...XYZ, 'W'], quaternion),
    Translation: toStruct(XYZ, Translation),
    Scale3D: toStruct(XYZ, Scale3D),
  };
}

export const transformType: FieldType<TransformField> = {
  schema: () =>
    z.strictObject({
      Translation: transformPart('Translation'),
      Rotation: transformPart('Rotation'),
      Scale3D: transformPart('Scale3D'),
    }),
  expectation: () => 'a Translation {X, Y, Z}, a Rotation {Pitch, Yaw, Roll} and a Scale3D {X, Y, Z}',
  show: (_, value) =>
    isObject(value)
      ? `${formatAxes(value.Translation)} cm; ${formatAxes(value.Rotation)}°; ${formatAxes(value.Scale3D)}×`
      : undefined,
  translate: (_, foreign) => transformIn(structIn(foreign)),
  store(_, value, before) {
    if (!isObject(value)) return undefined;
    return Object.fromEntries(
      (Object.keys(TRANSFORM_AXES) as (keyof Transform)[]).flatMap((part) => {
        const [struct = null, identity] = [value[part] ?? IDENTITY[part], IDENTITY[part]].map((axes) =>
          toStruct(TRANSFORM_AXES[part], axes),
        );
        // A part that the file leaves out stays out while it is at the identity.
        return isObject(before) && !(part in before) && sameData(struct, identity) ? [] : [[part, struct]];
      }),
    );
  },
  toGame: (_, value) => transformToGame(value),
  // A rotation that was read back has been rounded to `ANGLE_STEP`.
  sameInGame: (_, ours, theirs) => alikeInGame(transformToGame(ours), transformToGame(theirs), 2e-5),
  cpp: () => ({ type: 'FTransform' }),
};

export const trackType: FieldType<TrackField> = {
  schema: () =>
    z
      .array(z.tuple([z.number().min(0), coordinate, coordinate, coordinate]))
      .refine((keys) => keys.every(([t], index) => t >= (keys[index - 1]?.[0] ?? 0))),
  expectation: () => 'a list of [t, x, y, z] keys in order of time',
  show: (_, value) => (isList(value) ? countOf(value.length, 'key') : undefined),
  parse: () => fail('A path is recorded in the editor, or written in the file.'),
  cpp: () => ({ type: 'FString' }),
};
