import type { Property } from './property';
import { double, float, int32, integer, name, reference, softPath, type ValueReader } from './scalars';
import { VERSION } from './summary';

// The engine's structs that are saved as their members in order, with no tags.

const record =
  (struct: string, members: Readonly<Record<string, ValueReader>>): ValueReader =>
  (file, reader) => ({
    type: 'struct',
    struct,
    members: new Map(Object.entries(members).map(([key, read]) => [key, read(file, reader)])),
  });

const alike = (struct: string, read: ValueReader, ...keys: string[]): ValueReader =>
  record(struct, Object.fromEntries(keys.map((key) => [key, read])));

const real: ValueReader = (file, reader) => (file.version >= VERSION.doubleVectors ? double : float)(file, reader);
const byte = integer(1, false);

const member =
  (...values: string[]): ValueReader =>
  (_, reader): Property => {
    const value = values[reader.uint8()];
    return value ? { type: 'enum', value } : { type: 'unread', reason: 'It is not a member of its enum.' };
  };

const ticks: ValueReader = (_, reader) => ({ type: 'string', value: String(reader.integer(8, true)) });
const vector = alike('Vector', real, 'X', 'Y', 'Z');
const point = alike('Vector2D', real, 'X', 'Y');
const tag = record('GameplayTag', { TagName: name });
const terminal = { PinCategory: name, PinSubCategory: name, PinSubCategoryObject: reference };
const pinHead = record('EdGraphPinType', { ...terminal, ContainerType: member('None', 'Array', 'Set', 'Map') });

/** A Blueprint variable's type. Its last members vary with the version and say nothing of a value, so they are passed over. */
const pinType: ValueReader = (file, reader) => {
  const head = pinHead(file, reader);
  if (head.type !== 'struct') return head;
  const [container, members] = [head.members.get('ContainerType'), new Map(head.members)];
  if (container?.type === 'enum' && container.value === 'Map')
    members.set('PinValueType', record('EdGraphTerminalType', terminal)(file, reader));
  reader.skip(reader.left);
  return { ...head, members };
};

export const RAW_STRUCTS: ReadonlyMap<string, ValueReader> = new Map(
  Object.entries({
    Vector: vector,
    Vector3f: alike('Vector3f', float, 'X', 'Y', 'Z'),
    Vector2D: point,
    Vector2f: alike('Vector2f', float, 'X', 'Y'),
    Vector4: alike('Vector4', real, 'X', 'Y', 'Z', 'W'),
    Quat: alike('Quat', real, 'X', 'Y', 'Z', 'W'),
    Rotator: alike('Rotator', real, 'Pitch', 'Yaw', 'Roll'),
    Box: record('Box', { Min: vector, Max: vector, IsValid: byte }),
    Box2D: record('Box2D', { Min: point, Max: point, bIsValid: byte }),
    IntPoint: alike('IntPoint', int32, 'X', 'Y'),
    IntVector: alike('IntVector', int32, 'X', 'Y', 'Z'),
    Color: alike('Color', byte, 'B', 'G', 'R', 'A'),
    LinearColor: alike('LinearColor', float, 'R', 'G', 'B', 'A'),
    Guid: alike('Guid', int32, 'A', 'B', 'C', 'D'),
    RichCurveKey: record('RichCurveKey', {
      InterpMode: member('RCIM_Linear', 'RCIM_Constant', 'RCIM_Cubic', 'RCIM_None'),
      TangentMode: member('RCTM_Auto', 'RCTM_User', 'RCTM_Break', 'RCTM_None', 'RCTM_SmartAuto'),
      TangentWeightMode: member(
        'RCTWM_WeightedNone',
        'RCTWM_WeightedArrive',
        'RCTWM_WeightedLeave',
        'RCTWM_WeightedBoth',
      ),
      Time: float,
      Value: float,
      ArriveTangent: float,
      ArriveTangentWeight: float,
      LeaveTangent: float,
      LeaveTangentWeight: float,
    }),
    SimpleCurveKey: alike('SimpleCurveKey', float, 'Time', 'Value'),
    GameplayTagContainer: record('GameplayTagContainer', {
      GameplayTags: (file, reader) => ({ type: 'list', items: reader.list(() => tag(file, reader)) }),
    }),
    // A count of 100 ns, as text because it has over 53 bits.
    DateTime: record('DateTime', { Ticks: ticks }),
    Timespan: record('Timespan', { Ticks: ticks }),
    FrameNumber: alike('FrameNumber', int32, 'Value'),
    SoftObjectPath: softPath,
    SoftClassPath: softPath,
    EdGraphPinType: pinType,
  } satisfies Record<string, ValueReader>),
);
