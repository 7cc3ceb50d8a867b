import type { Json } from '../../base/json';
import type { PropertyType } from '../../document/classes/property';
import { type GameValue, plain, structOf } from './value';

const whole = (type: PropertyType, value: Json) => (typeName: string) => ({ ...plain(type, value), typeName });

const numbers =
  (type: 'number' | 'integer', members: Readonly<Record<string, number>>) =>
  (typeName: string): GameValue =>
    structOf(new Map(Object.entries(members).map(([name, value]) => [name, plain(type, value)])), 'kept', typeName);

const ORIGIN = { X: 0, Y: 0, Z: 0 };
const NO_TURN = { ...ORIGIN, W: 1 };

/** The engine's small structs, each as a property of it holds it before anything sets it. */
export const ENGINE_STRUCTS: ReadonlyMap<string, GameValue> = new Map(
  Object.entries({
    Vector: whole('vector', ORIGIN),
    Vector3f: whole('vector', ORIGIN),
    Rotator: whole('rotator', { Pitch: 0, Yaw: 0, Roll: 0 }),
    Transform: whole('transform', { Rotation: NO_TURN, Translation: ORIGIN, Scale3D: { X: 1, Y: 1, Z: 1 } }),
    GameplayTag: whole('tag', { TagName: 'None' }),
    GameplayTagContainer: whole('tags', { GameplayTags: [] }),
    SoftObjectPath: whole('reference', 'None'),
    SoftClassPath: whole('reference', 'None'),
    Vector2D: numbers('number', { X: 0, Y: 0 }),
    LinearColor: numbers('number', { R: 0, G: 0, B: 0, A: 0 }),
    Color: numbers('integer', { R: 0, G: 0, B: 0, A: 0 }),
    IntPoint: numbers('integer', { X: 0, Y: 0 }),
    IntVector: numbers('integer', ORIGIN),
  }).map(([name, make]) => [name, make(name)]),
);
