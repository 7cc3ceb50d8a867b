import type { Json } from '../../base/json';
import type { CppType } from '../headers/declarations';
import type { Constant } from '../headers/expressions';
import type { NativeType } from '../headers/native-source';
import { PackageError } from '../packages/bytes';
import { assign } from './assign';
import { nameIn } from './config';
import { ENGINE_CLASSES, isEngines } from './engine-classes';
import { ENGINE_STRUCTS } from './engine-structs';
import type { UnrealGame } from './game';
import { aboutFrom } from './labels';
import { type GameObject, NO_OBJECT } from './object';
import { CLASS_REFERENCE, engineStruct, FLOAT, listOf, mapOf, NOT_MODELLED, sharedType, unknownType } from './types';
import { declared, forgotten, type GameValue, plain, structOf, unknownBecause } from './value';

// The game's C++ types, as values.

/** `AGrenade` is `Grenade` in a package. */
export const withoutPrefix = (name: string): string => name.slice(1);

export function nativeEnum(game: UnrealGame, name: string): GameValue {
  const found = game.native().enumNamed(name);
  if (!found?.members.size) return forgotten({ ...plain('text', ''), typeName: name }, NOT_MODELLED);
  const { members, zero = '' } = found;
  const options = Object.fromEntries(zero && !members.has(zero) ? [[zero, zero], ...members] : members);
  const type = { ...plain('choice', zero, { options }), typeName: name };
  return zero ? type : forgotten(type, `No member of ${name} is plainly its default.`);
}

/** By its path or its name in a package. */
export function nativeStruct(game: UnrealGame, path: string): GameValue {
  const name = nameIn(game.redirects.type(path));
  return (
    ENGINE_STRUCTS.get(name) ??
    sharedType(game, name, () => {
      const found = isEngines(path) ? undefined : game.native().typeNamed(name, 'F');
      if (!found) return engineStruct(name);
      if (!found.ok) throw new PackageError(found.error);
      const { values } = constructed(game, NO_OBJECT, found.value);
      // A member that the header lacks was removed, unless a parent that is not in the source has it.
      const isAllRead = /^(FTableRowBase)?$/.test(found.value.ancestors.at(-1) ?? '');
      return structOf(values, isAllRead ? 'kept' : 'tunable', name);
    })
  );
}

const SCALAR_TYPES: readonly (readonly [RegExp, GameValue])[] = [
  [/^bool$/, plain('boolean', false)],
  [/^float$/, FLOAT],
  [/^double$/, plain('number', 0)],
  [/^uint8$/, plain('integer', 0, { min: 0, max: 255 })],
  [/^uint\d+$/, plain('integer', 0, { min: 0 })],
  [/^int\d*$/, plain('integer', 0)],
  [/^FName$/, plain('text', 'None')],
  [/^F(String|Text)$/, plain('text', '')],
  [/^T(SubclassOf|SoftClassPtr)$/, CLASS_REFERENCE],
  [/^T((Soft|Weak|Lazy)?ObjectPtr|ScriptInterface)$/, plain('reference', 'None')],
];

function typeOf(game: UnrealGame, { name, parameters, isPointer }: CppType): GameValue {
  if (isPointer) return name === 'UClass' ? CLASS_REFERENCE : plain('reference', 'None');
  const scalar = SCALAR_TYPES.find(([pattern]) => pattern.test(name))?.[1];
  if (scalar) return scalar;
  const [first, second] = parameters.map((parameter) => typeOf(game, parameter));
  if (first && name === 'TEnumAsByte') return first;
  if (first && /^T(Array|Set|Optional)$/.test(name)) return listOf(first);
  if (first && second && name === 'TMap') return mapOf(first, second);
  if (name.startsWith('E') || game.native().enumNamed(name)) return nativeEnum(game, name);
  return name.startsWith('F') ? nativeStruct(game, withoutPrefix(name)) : unknownType(NOT_MODELLED);
}

/** A class is its path, which has the name of the module that holds its header. */
function jsonOfConstant(game: UnrealGame, { value, isClass }: Constant): Json | undefined {
  if (!isClass) return value;
  const name = withoutPrefix(String(value));
  if (ENGINE_CLASSES.has(name)) return `/Script/${name === 'Object' ? 'CoreUObject' : 'Engine'}.${name}`;
  for (const steps = game.native().headerOf(String(value))?.split('/') ?? []; steps.pop(); ) {
    const rules = game.files.list(steps.join('/')).files.find((file) => /\.build\.cs$/i.test(file));
    if (rules) return `/Script/${rules.replace(/\..*/, '')}.${name}`;
  }
  return undefined;
}

const EDITABLE = ['editanywhere', 'editdefaultsonly'];

/** An object with a C++ type's properties, as its initialisers and constructors leave them. It has its components already. */
export function constructed(
  game: UnrealGame,
  base: GameObject,
  { name, properties, assignments }: NativeType,
): GameObject {
  const values = new Map(base.values);
  const isStruct = name.startsWith('F');
  for (const { name: key, type, specifiers, tooltip, file, line, owner, isFixedArray } of properties) {
    if (specifiers.has('transient') || base.components.some((component) => component.name === key)) continue;
    const usual = typeOf(game, type);
    // Every member of a row is a column, whatever its specifiers. A fixed array's name stands for its first item only.
    const isTunable = !isFixedArray && (isStruct || EDITABLE.some((word) => specifiers.has(word)));
    const about = aboutFrom(new Map(specifiers).set('tooltip', tooltip), usual.about);
    values.set(
      key,
      declared(usual, { from: 'source', file, line }, { isTunable, declaredBy: withoutPrefix(owner) }, about),
    );
  }
  let object: GameObject = { ...base, values };
  for (const { path, value, file, line } of assignments) {
    const json = value.ok ? jsonOfConstant(game, value.value) : undefined;
    const where = `In ${file}${line ? `, line ${line}` : ''}`;
    const source =
      json === undefined
        ? unknownBecause(`${where}, ${value.ok ? 'it is given a class of the engine' : value.error}.`)
        : { from: 'source' as const, file, line };
    object = assign(object, path ? path.split('.') : [], json ?? null, source);
  }
  for (const { name: key } of properties.filter(({ specifiers }) => specifiers.has('config')))
    object = assign(object, [key], null, unknownBecause('The game’s .ini files may set it.'));
  return object;
}
