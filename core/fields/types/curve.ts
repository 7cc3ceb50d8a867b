import { z } from 'zod';
import { isList, isObject, type Json, quote } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { memoize } from '../../base/memoize';
import { fail, messageOf, succeed } from '../../base/result';
import { type Curve, type CurveKey, type Interpolation, modeOf, plainest } from '../../math/curve';
import { describeLimit, isRelative, parseQuantity, toShown } from '../entry';
import { type CurveAxis, type CurveField, NONE } from '../field';
import { type Dialect, ENGINE, memberOf, numberIn, structIn } from '../foreign';
import { exactNumber } from '../format';
import { printPropertyText } from '../property-text';
import { unitFactor, withUnit } from '../units';
import type { FieldType } from './field-type';
import { amount } from './numbers';

const GAME_MODES = { linear: 'RCIM_Linear', cubic: 'RCIM_Cubic', constant: 'RCIM_Constant' } as const;

const MODES = Object.keys(GAME_MODES) as Interpolation[];

const NO_KEYS = 'no keys';

const schemaOf = memoize((field: CurveField): z.ZodType<Curve> => {
  const [x, y] = [amount(field.x), amount(field.y)];
  const shape = z.strictObject({ mode: z.enum(MODES), arrive: z.number().optional(), leave: z.number().optional() });
  return z
    .array(z.union([z.tuple([x, y]), z.tuple([x, y, shape])]))
    .max(LIMITS.curveKeys)
    .refine((keys) => keys.every(([at], index) => at > (keys[index - 1]?.[0] ?? -Infinity)));
});

function showKey(field: CurveField, [x, y, shape]: CurveKey): string {
  const shown = (axis: CurveAxis, value: number): string =>
    withUnit(exactNumber(toShown(axis, value)), axis.shownIn ?? axis.unit);
  const { mode, arrive, leave } = shape ?? {};
  return [
    `${shown(field.x, x)}: ${shown(field.y, y)}`,
    mode ?? [],
    arrive ? `arrive ${exactNumber(arrive)}` : [],
    leave ? `leave ${exactNumber(leave)}` : [],
  ]
    .flat()
    .join(' ');
}

const WRITTEN_KEY = /^([^:]+):(.+?)(?: (linear|cubic|constant)(?: arrive (\S+))?(?: leave (\S+))?)?$/i;

/** `2500: 1, 3500: 0.6`, as `show` prints it. With decimal commas, semicolons or line breaks part the keys. */
function writtenKeys(text: string, read: (axis: 'x' | 'y', text: string) => Json): Json {
  if (['', NO_KEYS, 'none'].includes(text.toLowerCase())) return [];
  const parts = text.split(/[;\n]/.test(text) ? /[;\n]/ : /,(?=[^,:]*:)/).map((part) => part.trim());
  return parts.filter(Boolean).map((part) => {
    const [, x, y, mode, arrive, leave] = WRITTEN_KEY.exec(part.replace(/\s+/g, ' ')) ?? [];
    if (x === undefined || y === undefined) throw new Error(`${quote(part)} is not a key. Write each as x: y.`);
    const pair = [read('x', x.trim()), read('y', y.trim())];
    if (mode === undefined) return pair;
    const tangents = { ...(arrive && { arrive: Number(arrive) }), ...(leave && { leave: Number(leave) }) };
    return [...pair, { mode: mode.toLowerCase(), ...tangents }];
  });
}

/** `RCIM_Cubic` and `ERichCurveInterpMode::RCIM_Cubic` as `cubic`. */
const memberIn = (struct: Json, name: string, absent: string): string =>
  String(memberOf(struct, name) ?? absent)
    .replace(/^.*_/, '')
    .toLowerCase();

/** The engine leaves out whatever is at its default, so its key at 0, 0 is `()`. */
function gameKeyIn(struct: Json): CurveKey {
  const [x = 0, y = 0, arrive, leave] = ['Time', 'Value', 'ArriveTangent', 'LeaveTangent'].map((name) => {
    const read = numberIn(memberOf(struct, name) ?? 0, '', ENGINE);
    if (typeof read !== 'number') throw new Error(`${quote(read)} is not a number.`);
    return read;
  });
  const mode = MODES.find((known) => known === memberIn(struct, 'InterpMode', 'linear'));
  if (!mode) throw new Error(`The key at ${x} is not linear, cubic or constant.`);
  if (mode === 'cubic' && memberIn(struct, 'TangentWeightMode', 'weightednone') !== 'weightednone')
    throw new Error(`The key at ${x} has weighted tangents, which a curve here cannot hold.`);
  return [x, y, { mode, arrive, leave }];
}

/** A game's curve with no keys is level at its `DefaultValue`, unless that is the greatest float. */
const NO_DEFAULT = 3.4e38;

/** From an `FRuntimeFloatCurve`, or the `FRichCurve` inside one. */
function gameCurveIn(field: CurveField, struct: Json): Json {
  const external = memberOf(struct, 'ExternalCurve') ?? NONE;
  if (![NONE, ''].includes(String(external)))
    throw new Error(`Its keys are in the curve asset ${quote(external)}. Convert it to an internal curve in Unreal.`);
  const curve = memberOf(struct, 'EditorCurveData') ?? struct;
  const keys = memberOf(curve, 'Keys');
  const isCurve = ['Keys', 'EditorCurveData', 'ExternalCurve', 'DefaultValue'].some(
    (name) => memberOf(struct, name) !== undefined,
  );
  if (!isCurve) return struct;
  if (keys && !isList(keys)) return keys;
  const level = Number(memberOf(curve, 'DefaultValue') ?? Infinity);
  if (!isList(keys) || keys.length === 0) return level < NO_DEFAULT ? [[Math.max(0, field.x.limit[0]), level]] : [];
  const isLevel = (end: string): boolean => ['constant', 'none'].includes(memberIn(curve, end, 'constant'));
  if (keys.length > 1 && !(isLevel('PreInfinityExtrap') && isLevel('PostInfinityExtrap')))
    throw new Error('It slopes or repeats outside its keys, where a curve here is level.');
  return plainest(keys.map(gameKeyIn));
}

function curveIn(field: CurveField, foreign: Json, dialect: Dialect): Json {
  const struct = structIn(foreign);
  // A heading has one unit, as in `Damage By Range (m)` or `Falloff (%)`.
  const headed = dialect.unit !== undefined && unitFactor(field.y.unit, dialect.unit) ? 'y' : 'x';
  const read = (axis: 'x' | 'y', written: Json, decimal = dialect.decimal): Json =>
    numberIn(written, field[axis].unit, { decimal, unit: axis === headed ? dialect.unit : undefined });
  if (typeof struct === 'string') return writtenKeys(struct, read);
  if (!isList(struct)) return gameCurveIn(field, struct);
  if (struct.some(isObject)) return gameCurveIn(field, { Keys: struct });
  return struct.map((key) =>
    isList(key) ? key.map((part, at) => (at < 2 ? read(at === 0 ? 'x' : 'y', part, 'point') : part)) : key,
  );
}

function typedAmount(axis: CurveAxis, text: string, current?: number): number {
  const parsed = parseQuantity(axis, text, current);
  if (!parsed.ok) throw new Error(`${axis.label}: ${parsed.error}`);
  return parsed.value;
}

/** `*0.9` or `+=0.1` changes every key's y. A factor scales the tangents too, so the curve keeps its shape. */
function changedKeys({ y: axis }: CurveField, curve: Curve, text: string): Curve {
  if (curve.length === 0) throw new Error('It has no keys to change.');
  const unlimited = { ...axis, integer: undefined, limit: [-Infinity, Infinity] } as const;
  const scaled = (slope = 0): number => (/^[*/]/.test(text) ? typedAmount(unlimited, text, slope) : slope);
  return plainest(
    curve.map((key) => [
      key[0],
      typedAmount(axis, text, key[1]),
      { mode: modeOf(key), arrive: scaled(key[2]?.arrive), leave: scaled(key[2]?.leave) },
    ]),
  );
}

/** Every member is written, since a table's import keeps none of the old row. `Break` keeps the engine from working the tangents out anew. */
const gameKey = (key: CurveKey): Json => ({
  InterpMode: GAME_MODES[modeOf(key)],
  TangentMode: key[2] ? 'RCTM_Break' : 'RCTM_Auto',
  Time: key[0],
  Value: key[1],
  ArriveTangent: key[2]?.arrive ?? 0,
  LeaveTangent: key[2]?.leave ?? 0,
});

const gameCurve = (curve: Curve): Json => ({
  EditorCurveData: { Keys: plainest(curve).map(gameKey) },
  ExternalCurve: NONE,
});

export const curveType: FieldType<CurveField> = {
  schema: schemaOf,
  expectation: ({ x, y }) =>
    `a list of up to ${LIMITS.curveKeys} [x, y] keys in rising x, with x ${describeLimit(x)} and y ${describeLimit(y)}`,
  show(field, value) {
    const curve = schemaOf(field).safeParse(value).data;
    return curve && (curve.map((key) => showKey(field, key)).join(', ') || NO_KEYS);
  },
  parse(field, text, current) {
    if (/^[([{]/.test(text)) return undefined;
    try {
      const keys = isRelative(text)
        ? changedKeys(field, schemaOf(field).safeParse(current).data ?? [], text)
        : writtenKeys(text, (axis, written) => typedAmount(field[axis], written));
      const curve = schemaOf(field).safeParse(keys).data;
      return curve ? succeed(plainest(curve)) : fail(`Must be ${this.expectation(field)}.`);
    } catch (problem) {
      return fail(messageOf(problem));
    }
  },
  translate: curveIn,
  toGame: (_, value) => gameCurve(value as Curve),
  // The engine prints an enum's member and an empty reference bare.
  toText: (_, value) => printPropertyText(gameCurve(value as Curve)).replaceAll('"', ''),
  cpp: () => ({ type: 'FRuntimeFloatCurve', include: 'Curves/CurveFloat.h' }),
};
