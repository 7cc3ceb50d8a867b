import { isList, isObject, type Json, own, quote } from '../base/json';
import { fail, messageOf, type Result } from '../base/result';
import { type Quaternion, toRotator } from '../math/quaternion';
import { roundTo } from '../math/scalar';
import { type ChoiceField, type LeafField, NONE, TRANSFORM_AXES, XYZ } from './field';
import { barePath } from './object-path';
import { parsePropertyText } from './property-text';
import { checkValue } from './schema';
import { plainName } from './suggest';
import type { Unit } from './units';
import { type DecimalMark, narrow, readWrittenNumber } from './written-number';

// A value as other programs spell it: Unreal's JSON and property text, asset viewers, and spreadsheets.

export interface Dialect {
  readonly decimal: DecimalMark;
  /** The unit in a column's heading. */
  readonly unit?: string;
}

const ENGINE: Dialect = { decimal: 'point' };

/** Spreadsheets translate TRUE and FALSE. */
const TRUTHS = ['true', 'on', 'yes', 'y', '1', 'wahr', 'vrai', 'verdadero', 'vero', 'waar'];
const FALSEHOODS = ['false', 'off', 'no', 'n', '0', 'falsch', 'faux', 'falso', 'onwaar'];

/** Degrees. A quaternion of six decimals is no finer than this. */
const ANGLE_STEP = 0.001;

/** The field's value that a foreign one stands for, or why there is none. */
export function fromForeign(field: LeafField, foreign: Json, dialect = ENGINE): Result<Json> {
  try {
    return checkValue(field, translate(field, foreign, dialect));
  } catch (problem) {
    return fail(`${field.label}: ${messageOf(problem)}`);
  }
}

/** What cannot be translated is passed on as it is, for `checkValue` to explain. */
function translate(field: LeafField, foreign: Json, dialect: Dialect): Json {
  switch (field.type) {
    case 'number':
      return field.sentinel && plainName(String(foreign)) === plainName(field.sentinel.label)
        ? field.sentinel.value
        : numberIn(foreign, field.unit, dialect);
    case 'boolean': {
      const word = isList(foreign)
        ? ''
        : String(foreign)
            .trim()
            .toLowerCase()
            .replace(/[.,]0+$/, '');
      return TRUTHS.includes(word) || (FALSEHOODS.includes(word) ? false : foreign);
    }
    case 'choice':
      return typeof foreign === 'string' ? (optionNamed(field, foreign) ?? foreign) : foreign;
    case 'vector':
      return axesIn(structIn(foreign), field.axes, field.unit, dialect.unit);
    case 'transform':
      return transformIn(structIn(foreign));
    case 'reference':
      return pathIn(foreign);
    case 'tag':
      return tagIn(structIn(foreign));
    case 'tags':
      return tagsIn(structIn(foreign));
    case 'text':
      return typeof foreign === 'object' ? foreign : ourName(field, String(foreign));
    case 'asset':
    case 'mesh':
      return typeof foreign === 'number' ? String(foreign) : foreign;
    case 'track':
      return foreign;
  }
}

function numberIn(foreign: Json, unit: Unit, { decimal, unit: heading }: Dialect): Json {
  if (typeof foreign === 'number' && heading === undefined) return narrow(foreign);
  if (typeof foreign !== 'string' && typeof foreign !== 'number') return foreign;
  const read = readWrittenNumber(String(foreign), unit, typeof foreign === 'number' ? 'point' : decimal, heading);
  if (!read.ok) throw new Error(read.error);
  return read.value;
}

/** `EPattern::RandomCone`, `RANDOM_CONE` or `Random Cone`. */
function optionNamed({ options }: ChoiceField, text: string): string | undefined {
  const wanted = plainName(text.replace(/^.*::/, ''));
  return Object.entries(options).find((names) => names.map(plainName).includes(wanted))?.[0];
}

/** `Visibility` for `TraceTypeQuery1`, which may follow the name of its enum. */
const ourName = ({ engineNames = {} }: Extract<LeafField, { type: 'text' }>, text: string): string =>
  Object.entries(engineNames).find(([, name]) => plainName(name) === plainName(text.replace(/^.*::/, '')))?.[0] ?? text;

/** Unpacks property text, JSON in a cell, and the `X=1 Y=2 Z=3` of the engine's log. */
function structIn(foreign: Json): Json {
  if (typeof foreign !== 'string') return foreign;
  const text = foreign.trim();
  if (/^[[{]/.test(text)) return JSON.parse(text);
  const bracketed = /^\w+=/.test(text) ? `(${text.replace(/,?\s+(?=\w+=)/g, ',')})` : text;
  if (!bracketed.startsWith('(')) return text;
  const parsed = parsePropertyText(bracketed);
  if (!parsed.ok) throw new Error(`${quote(text)} cannot be read: ${parsed.error}.`);
  return parsed.value;
}

const memberOf = (struct: Json | undefined, ...names: string[]): Json | undefined =>
  isObject(struct)
    ? Object.entries(struct).find(([key]) => names.some((name) => plainName(name) === plainName(key)))?.[1]
    : undefined;

function axesIn(struct: Json, axes: readonly string[], unit: Unit, heading?: string): Json {
  const listed = typeof struct === 'string' ? struct.split(',') : struct;
  const parts = isList(listed) ? listed : axes.map((axis) => memberOf(listed, axis, axis.charAt(0)));
  if (parts.length !== axes.length || parts.some((part) => part === undefined)) {
    throw new Error(`${quote(struct)} must have ${axes.join(', ')}.`);
  }
  return parts.map((part) => numberIn(part ?? null, unit, { ...ENGINE, unit: heading }));
}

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

function pathIn(foreign: Json): Json {
  if (typeof foreign === 'string') return /^(none|null)$/i.test(foreign.trim()) ? NONE : barePath(foreign);
  if (!isObject(foreign)) return foreign;
  // An asset viewer gives the file, the object's number in it, and its name.
  const { ObjectName: name, ObjectPath: file } = foreign;
  if (typeof name !== 'string' || typeof file !== 'string') return own(foreign, 'AssetPathName') ?? foreign;
  const mounted = file.replace(/^\w+\/Content\//, '/Game/').replace(/\.\d+$/, '');
  return `${mounted}.${barePath(name)}`;
}

const tagIn = (struct: Json): Json =>
  isList(struct) && struct.length === 0 ? NONE : (memberOf(struct, 'TagName') ?? struct);

function tagsIn(struct: Json): Json {
  const tags = memberOf(struct, 'GameplayTags') ?? struct;
  if (typeof tags === 'string') return tags.split(/[\s,]+/);
  return isList(tags) ? tags.map(tagIn) : [tagIn(tags)];
}
