import { isObject, type Json } from '../../base/json';
import { type GameObject, withComponent, withoutValues } from './object';
import { scalarOf } from './overlay';
import { forgotten, type GameValue, type GameValues, plain, type ValueSource } from './value';

// Sets one value as a constructor does. A source that is unknown makes all that is under the path unknown.

const KEYS = new Map(Object.entries({ vector: 'X,Y,Z', rotator: 'Pitch,Yaw,Roll', tag: 'TagName' }));

/** By a body's setting, the earlier ones that it replaces. */
const UNDONE_BY = new Map([
  ['CollisionProfileName', /^Collision(Enabled|Response)/],
  ['CollisionResponseToAll', /^CollisionResponse/],
]);

function fitted(known: GameValue, [member, ...deeper]: readonly string[], value: Json): Json | undefined {
  const { type } = known.about;
  if (member !== undefined) {
    const old = isObject(known.value) && deeper.length === 0 ? known.value : undefined;
    return old && typeof old[member] === typeof value ? { ...old, [member]: value } : undefined;
  }
  if (isObject(value)) return Object.keys(value).join() === KEYS.get(type) ? value : undefined;
  // C++ names an object by a variable, and not by its path.
  if (type === 'reference') return /^(None$|\/Script\/)/.test(String(value)) ? value : undefined;
  if (typeof value !== 'number') return scalarOf(known, value);
  return scalarOf(known, type === 'boolean' ? value !== 0 : type === 'integer' ? Math.trunc(value) : value);
}

function assignIn(known: GameValue, path: readonly string[], value: Json, source: ValueSource): GameValue {
  const { members } = known;
  if (members && path.length > 0)
    return { ...known, members: assignAmong(members, path, value, source, known.typeName === 'BodyInstance') };
  if (source.from === 'unknown') return forgotten(known, source.reason);
  if (members && isObject(value))
    return Object.entries(value).reduce<GameValue>((struct, [name, part]) => assignIn(struct, [name], part, source), {
      ...known,
      source,
    });
  const result = fitted(known, path, value);
  return result === undefined
    ? forgotten(known, 'The C++ gives it a value that Arcbench cannot read.')
    : { ...known, value: result, source };
}

/** A name that is no property is passed over, but for a body's collision settings, which a level needs. */
function assignAmong(
  values: GameValues,
  [name = '', ...rest]: readonly string[],
  value: Json,
  source: ValueSource,
  addsText = false,
): GameValues {
  const known =
    values.get(name) ??
    (addsText && /^(Collision|ObjectType)/.test(name) && { ...plain('text', ''), isTunable: false });
  const undone = addsText ? UNDONE_BY.get(name) : undefined;
  const kept = undone ? [...values].filter(([key]) => !undone.test(key)) : values;
  return known ? new Map(kept).set(name, assignIn(known, rest, value, source)) : values;
}

export function assign(object: GameObject, path: readonly string[], value: Json, source: ValueSource): GameObject {
  if (path.length === 0) return source.from === 'unknown' ? withoutValues(object, source.reason) : object;
  const component = object.components.find(({ name }) => name === path[0]);
  if (component) return withComponent(object, assign(component, path.slice(1), value, source), component);
  return { ...object, values: assignAmong(object.values, path, value, source) };
}
