import type { NativeType } from '../headers/native-source';
import { PackageError, tryReading } from '../packages/bytes';
import { assign } from './assign';
import { blueprintDefaults } from './blueprint';
import { nameIn } from './config';
import { ENGINE_CLASSES, type EngineClass, isEngines } from './engine-classes';
import type { UnrealGame } from './game';
import { constructed, withoutPrefix } from './native-types';
import { type GameObject, isA, NO_OBJECT, withinLimit } from './object';
import { declared, FROM_ENGINE } from './value';

/** A component that a constructor makes. */
function madeComponent(
  game: UnrealGame,
  className: string,
  name: string,
  objectName: string,
  attachedTo?: string,
): GameObject {
  const made = defaultsOf(game, className);
  return { ...made, name, objectName, attachedTo, isComponent: isA(made, 'ActorComponent') || made.gap !== undefined };
}

function engineDefaults(
  game: UnrealGame,
  path: string,
  { parent, group, declares = {}, components = {}, sets = {} }: EngineClass,
): GameObject {
  const base = parent ? defaultsOf(game, `/Script/Engine.${parent}`) : NO_OBJECT;
  const own = Object.entries(declares).map(
    ([name, value]) => [name, declared(value, FROM_ENGINE, { declaredBy: nameIn(path) }, { group })] as const,
  );
  const root = Object.values(components)[0]?.[0];
  const made = Object.entries(components).map(([variable, [name, className]]) =>
    madeComponent(game, `/Script/Engine.${className}`, variable, name, name === root ? undefined : root),
  );
  const object = {
    ...base,
    classes: [path, ...base.classes],
    values: new Map([...base.values, ...own]),
    components: made,
    root,
  };
  return Object.entries(sets).reduce<GameObject>(
    (one, [key, value]) => assign(one, key.split('.'), value, FROM_ENGINE),
    object,
  );
}

function nativeDefaults(game: UnrealGame, path: string, type: NativeType): GameObject {
  const parents = type.ancestors.map(withoutPrefix);
  const base = defaultsOf(game, parents.at(-1) ?? 'Object');
  const named = [
    ...base.components,
    ...type.components.map(({ variable, name }) => ({ name: variable, objectName: name })),
  ];
  const objectNameOf = (variable: string | undefined): string | undefined =>
    variable === 'RootComponent' ? base.root : named.findLast(({ name }) => name === variable)?.objectName;
  const components = [
    ...base.components,
    ...type.components.map(({ className, variable, name, attachedTo }) =>
      madeComponent(game, withoutPrefix(className), variable, name, objectNameOf(attachedTo)),
    ),
  ];
  // Where a constructor names no root, the engine takes the first component that has a place and no parent.
  const loose = components.find((one) => isA(one, 'SceneComponent') && one.attachedTo === undefined);
  const root = objectNameOf(type.root) ?? base.root ?? loose?.objectName;
  const classes = [path, ...parents.slice(0, -1), ...base.classes];
  return constructed(game, { ...base, classes, components, root }, type);
}

function classDefaults(game: UnrealGame, path: string): GameObject {
  if (path.startsWith('/') && !path.startsWith('/Script/')) return blueprintDefaults(game, game.find(path));
  const name = nameIn(path);
  const modelled = ENGINE_CLASSES.get(name);
  if (modelled && (isEngines(path) || name === path)) return engineDefaults(game, path, modelled);
  const native = isEngines(path) ? undefined : game.native().typeNamed(name, 'AU');
  if (native?.ok) return withinLimit(nativeDefaults(game, path, native.value));
  // A name alone comes from C++ that compiles, so it is the engine's or an engine plugin's.
  if (native || !(isEngines(path) || name === path))
    throw new PackageError(native?.error ?? 'Its C++ source is not in the project.');
  return { ...NO_OBJECT, classes: [path], gap: `Arcbench does not know the defaults of ${name}.` };
}

export function defaultsOf(game: UnrealGame, saved: string): GameObject {
  function orGap(read: () => GameObject): GameObject {
    const found = tryReading(read);
    if (found.ok) return found.value;
    return {
      ...NO_OBJECT,
      classes: [saved],
      extras: 'tunable',
      gap: `The class ${saved} cannot be read. ${found.error}`,
    };
  }
  return orGap(() =>
    game.memo.of(`class ${saved}`, () => orGap(() => classDefaults(game, game.redirects.type(saved)))),
  );
}
