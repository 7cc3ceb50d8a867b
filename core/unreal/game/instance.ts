import { tryReading } from '../packages/bytes';
import type { PackageExport, PackageObject } from '../packages/package';
import { type Properties, textIn } from '../packages/property';
import { readExport } from '../packages/read-properties';
import { nameIn } from './config';
import { isEngines } from './engine-classes';
import type { FoundObject, UnrealGame } from './game';
import { classNameOf, type GameObject, isA, withoutValues } from './object';
import { overlayAll } from './overlay';
import { layerOf } from './user-types';
import type { GameValue, GameValues } from './value';

// A saved object holds only what differs from its archetype: its class's defaults, or the component that it was made from.

/** The editor's own records, which say nothing of play. */
const BOOKKEEPING =
  /^(UberGraphFrame|NativeClass|AssetBundleData|ActorGuid|FolderPath|FolderGuid|UCS\w+|BlueprintCreatedComponents|InstanceComponents|OverrideMaterials|StreamingTextureData|LODData|bVisualizeComponent|b?(UseSystemDefaultObstacle)?AreaClass(Override)?|bNetAddressable|VisibilityId|SpriteScale)$/;
/** These say how an actor is put together, which `root` and `attachedTo` hold. */
const STRUCTURE = ['RootComponent', 'AttachParent', 'AttachSocketName', 'CreationMethod'];
/** Components in components. Real ones are at most three deep. */
const DEEPEST_PART = 8;

const objectIn = (saved: Properties, name: string): PackageObject | undefined => {
  const found = saved.get(name);
  return found?.type === 'reference' ? found.object : undefined;
};

/** The values of a subclass, under those that the archetype's owner set. */
const rebased = (values: GameValues, onto: GameValues): GameValues =>
  new Map([
    ...onto,
    ...[...values].flatMap(([name, value]): [string, GameValue][] => {
      const members = onto.get(name)?.members;
      if (value.members && members) return [[name, { ...value, members: rebased(value.members, members) }]];
      return value.source.from === 'engine' ? [] : [[name, value]];
    }),
  ]);

/** A child class may swap an inherited component for one of a subclass. */
function asClassOf(game: UnrealGame, archetype: GameObject, { class: type }: PackageExport): GameObject {
  if (!type || type.name === classNameOf(archetype)) return archetype;
  const made = game.defaultsOf(type.path);
  if (classNameOf(made) === classNameOf(archetype)) return archetype;
  const { classes, extras, gap } = made;
  return { ...archetype, classes, extras, gap, values: rebased(archetype.values, made.values) };
}

/** A component or a template over its archetype. If it cannot be read, it costs only its own values. */
export function savedPart(game: UnrealGame, archetype: GameObject, found: FoundObject, depth = 1): GameObject {
  const read = tryReading(() => savedOver(game, asClassOf(game, archetype, found.object), found, depth));
  return read.ok
    ? read.value
    : withoutValues(archetype, `Its part of ${found.file.path} cannot be read. ${read.error}`);
}

/** What a construction script added is made from a template in one of the actor's Blueprints. */
function addedTemplate(game: UnrealGame, owner: GameObject, base: GameObject, name: string): GameObject {
  const wanted = [name, name.replace(/_\d+$/, '')];
  for (const path of owner.classes.filter((one) => one.endsWith('_C'))) {
    const found = tryReading(() => game.find(path));
    if (!found.ok) break;
    const { file, object } = found.value;
    const template = file.exportsIn(object).find((one) => wanted.includes(one.name));
    if (template) return savedPart(game, base, { file, object: template });
  }
  return withoutValues(base, 'The construction script that added it cannot be read.');
}

/** The archetype of a child that the owner's own archetype lacks. Undefined for what is neither a component nor the game's. */
function newPart(
  game: UnrealGame,
  owner: GameObject,
  { file, object }: FoundObject,
  variable: string | undefined,
): GameObject | undefined {
  const classPath = object.class?.path ?? '';
  const base = game.defaultsOf(classPath);
  const isComponent = isA(base, 'ActorComponent') || (base.gap !== undefined && /Comp/.test(nameIn(classPath)));
  if (!isComponent && (variable === undefined || isEngines(classPath))) return undefined;
  const made = tryReading(() => readExport(file, object, (name) => name === 'CreationMethod').properties);
  const method = (made.ok && textIn(made.value, 'CreationMethod')) || '';
  const archetype = method.endsWith('UserConstructionScript')
    ? addedTemplate(game, owner, base, object.name)
    : // Whatever of the owner's class cannot be read may have made it, and set any of its values.
      owner.gap && !method.endsWith('Instance')
      ? withoutValues(base, owner.gap)
      : base;
  return { ...archetype, name: variable ?? object.name, objectName: object.name, isComponent };
}

/** It throws a `PackageError` where the object's own properties cannot be read. */
export function savedOver(
  game: UnrealGame,
  archetype: GameObject,
  { file, object }: FoundObject,
  depth = 0,
): GameObject {
  const { properties: saved } = readExport(
    file,
    object,
    (name) => archetype.values.has(name) || !BOOKKEEPING.test(name),
  );
  const variables = new Map<PackageObject, string>();
  const own = new Map(saved);
  for (const [name, property] of saved) {
    const held = property.type === 'reference' && property.object?.outer === object && property.object;
    if (held && name !== 'RootComponent' && !variables.has(held)) variables.set(held, name);
    if (STRUCTURE.includes(name)) own.delete(name);
  }

  const components = new Map(archetype.components.map((one) => [one.objectName, one]));
  for (const child of depth < DEEPEST_PART ? file.exportsIn(object) : []) {
    const [found, variable] = [{ file, object: child }, variables.get(child)];
    const base = components.get(child.name) ?? newPart(game, archetype, found, variable);
    if (base) components.set(child.name, savedPart(game, base, found, depth + 1));
  }
  // A variable that now holds another object, or none, no longer holds the one that it inherited.
  const isHeld = ({ name, objectName, isComponent }: GameObject): boolean =>
    isComponent || !saved.has(name) || objectIn(saved, name)?.name === objectName;
  const parts = [...components.values()].filter(isHeld);

  const values = new Map(overlayAll(archetype.values, own, layerOf(game, file.path, archetype.classes), archetype));
  // A path into the object itself means nothing anywhere else. Where it leads to a part, that part's values stand for it.
  for (const name of variables.values()) {
    const known = values.get(name);
    if (known) values.set(name, { ...known, isTunable: false });
  }
  for (const { name } of parts) if (values.get(name)?.about.type === 'reference') values.delete(name);
  const parent = objectIn(saved, 'AttachParent');
  return {
    ...archetype,
    values,
    components: parts,
    root: objectIn(saved, 'RootComponent')?.name ?? archetype.root,
    attachedTo: !saved.has('AttachParent')
      ? archetype.attachedTo
      : parent?.outer === object.outer
        ? parent?.name
        : parent?.path,
    socket: textIn(saved, 'AttachSocketName')?.replace(/^None$/, '') ?? archetype.socket,
  };
}

/**
 * An asset or a placed actor, with its components. It throws a `PackageError` where the object's own properties cannot be
 * read.
 */
export function instanceOf(game: UnrealGame, found: FoundObject): GameObject {
  const { name, class: type } = found.object;
  return savedOver(game, { ...game.defaultsOf(type?.path ?? ''), name, objectName: name }, found);
}
