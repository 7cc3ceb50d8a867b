import { type Json, own } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import { type PropertyJson, readProperties } from '../../document/classes/property';
import type { LeafField } from '../../fields/field';
import { packageOf } from '../../fields/object-path';
import { checkValue, fromForeign, toStored } from '../../fields/values';
import { type GameAsset, onlyOverrides, readGameAsset } from '../game/asset';
import { configMember, nameIn } from '../game/config';
import { ENGINE_CLASSES } from '../game/engine-classes';
import type { UnrealGame } from '../game/game';
import { type GameObject, rootOf } from '../game/object';
import { type GameProperty, isRigidBody, propertiesOf } from '../game/properties';
import { listed } from '../game/scan';
import { describeSource, type GameValues, unknownBecause } from '../game/value';
import { tryReading } from '../packages/bytes';
import { textIn } from '../packages/property';
import { readExport } from '../packages/read-properties';
import { mergedOrder } from '../table/source';

// The half of a pull that needs the game's files. What it gives is plain data, so the other half can run in the page.

export interface PullRequest {
  /** Of packages. */
  readonly paths: readonly string[];
  /** Those of all the packages and the classes that were pulled before. */
  readonly known: readonly string[];
}

export interface PulledProperty {
  readonly path: readonly string[];
  /** With its default, where that is known. */
  readonly declaration: PropertyJson;
  /** What it is known by, whatever it is called, and then what it may have been known by before. */
  readonly ids: readonly [string, ...string[]];
  /** Of one of the engine's own that a preview may use, such as `ProjectileMovementComponent.InitialSpeed`. */
  readonly role?: string;
  /** Its class cannot all be read, so its default may be missing, and its type only what a saved value shows. */
  readonly isUndeclared?: true;
}

/** `value` is as an asset's file would hold it. Without a `source`, it is saved in the asset's own package. */
export type PulledValue = { readonly value: Json; readonly source?: string } | { readonly unknown: string };

export interface ReadObject {
  /** Its name in its table. */
  readonly row?: string;
  /** By the dotted path of a property. */
  readonly values: Readonly<Record<string, PulledValue>>;
  /** By component, why it may have values beyond these. An empty name stands for the whole object. */
  readonly gaps: Readonly<Record<string, string>>;
}

export interface ReadPackage {
  readonly path: string;
  /** The paths that were asked for and led here. A parent that only came with its variant has none. */
  readonly askedAs: readonly string[];
  readonly name: string;
  readonly isTable: boolean;
  /** A table's Import Key Field, where it has one: the key that names its rows in JSON. */
  readonly keyField?: string;
  readonly classPath: string;
  /** The kind that it looks like. */
  readonly previewAs: string | null;
  /** The package that it is a variant of. */
  readonly parent?: string;
  readonly properties: readonly PulledProperty[];
  readonly objects: readonly ReadObject[];
}

export interface GameReading {
  /** cm/s², downward. */
  readonly gravity: number;
  /** A parent comes before its variants. */
  readonly packages: readonly ReadPackage[];
  readonly unread: readonly { readonly path: string; readonly reason: string }[];
  /** From each `known` path that the game no longer has, to where it went. Null where nothing says. */
  readonly moved: Readonly<Record<string, string | null>>;
}

export const dotted = ({ path }: { readonly path: readonly string[] }): string => path.join('.');

/** Why an object may have a value at this path that was not read. */
export const gapAt = ({ gaps }: ReadObject, [first = '']: readonly string[]): string | undefined =>
  own(gaps, '') ?? own(gaps, first);

export const fieldOf = (name: string, declaration: PropertyJson): LeafField =>
  own(readProperties({ properties: { [name]: declaration as Json } }).value, name) as LeafField;

/** The game checks a limit only as a value is typed, so a saved one can lie outside it. It still bounds the slider. */
export function withoutLimits({ min, max, item, properties, ...rest }: PropertyJson): PropertyJson {
  const members = Object.entries(properties ?? {}).map(([name, member]) => [name, withoutLimits(member)]);
  return {
    ...(min !== undefined && max !== undefined && min < max && { slider: [min, max] }),
    ...rest,
    ...(item && { item: withoutLimits(item) }),
    ...(properties && { properties: Object.fromEntries(members) }),
  };
}

export function storedAs(field: LeafField, value: Json): Result<Json> {
  const exact = checkValue(field, value);
  const read = exact.ok ? exact : fromForeign(field, value);
  return read.ok ? succeed(toStored(field, read.value)) : read;
}

/** A formula reads only numbers, and the preview needs these axis by axis. */
function withAxesApart(property: GameProperty): GameProperty[] {
  const { path, declaration, value, declaredBy = '' } = property;
  if (!ENGINE_CLASSES.has(declaredBy) || !/^(RelativeScale3D|Velocity|BoxExtent)$/.test(path.at(-1) ?? ''))
    return [property];
  return ['X', 'Y', 'Z'].map((axis) => ({
    ...property,
    path: [...path, axis],
    declaration: { ...declaration, type: 'number', label: axis },
    value: own((value ?? {}) as Record<string, Json>, axis),
  }));
}

/** A table goes back whole, so it needs even the columns that nobody tunes. */
const pulledOf = (object: GameObject, isRow: boolean): GameProperty[] =>
  propertiesOf(object)
    .filter(({ isTunable }) => isTunable || isRow)
    .flatMap(withAxesApart);

function guidPath(object: GameObject, path: readonly string[]): string {
  let [holder, values]: [GameObject | undefined, GameValues | undefined] = [object, object.values];
  const steps = path.map((name) => {
    holder = holder?.components.find((one) => one.name === name);
    const value = values?.get(name);
    values = holder?.values ?? value?.members;
    return (holder ?? value)?.guid ?? name;
  });
  return steps.join('.');
}

/** From each name that the game's C++ now has, to those that it had. */
function formerNamesIn({ config }: UnrealGame): (name: string) => string[] {
  const pairs = (config.get('CoreRedirects')?.get('PropertyRedirects') ?? []).map((redirect) =>
    ['OldName', 'NewName'].map((part) => nameIn(configMember(redirect, part) ?? '')),
  );
  return (name) => pairs.flatMap(([from = '', to]) => (to === name ? from : []));
}

/** The component whose physics move the actor: its root, unless only another simulates. */
function bodyOf(actor: GameObject): GameObject | undefined {
  const root = rootOf(actor);
  return root && isRigidBody(root) ? root : (actor.components.find(isRigidBody) ?? root);
}

/** Only the root collides as an actor moves, so the shape of any other component has no role. */
function roleOf({ path, declaredBy = '', component }: GameProperty, actor: GameObject, body: GameObject | undefined) {
  const isOfShape = /^(Scene|Sphere|Capsule|Box)Component$/.test(declaredBy);
  const counts = isOfShape ? component === rootOf(actor) : declaredBy !== 'PrimitiveComponent' || component === body;
  return ENGINE_CLASSES.has(declaredBy) && counts
    ? [declaredBy, ...path.slice(component ? 1 : 0)].join('.')
    : undefined;
}

function keyFieldOf(game: UnrealGame, path: string): string | undefined {
  const read = tryReading(() => {
    const { file, object } = game.find(path);
    return textIn(readExport(file, object).properties, 'ImportKeyField');
  });
  return read.ok ? read.value : undefined;
}

function readPackage(game: UnrealGame, asset: GameAsset): Omit<ReadPackage, 'askedAs' | 'parent'> {
  const { path, name, sort, object, defaults, rows } = asset;
  const isTable = sort === 'table';
  const keyField = isTable && keyFieldOf(game, path);
  const read = (one: GameObject) => ({
    object: one,
    found: new Map(pulledOf(one, isTable).map((p) => [dotted(p), p])),
  });
  const objects = (isTable ? [...rows.values()] : [object]).map(read);
  const usual = read(sort === 'blueprint' ? object : defaults);
  const all = [...objects, usual];
  const keys = mergedOrder([usual, ...objects].map(({ found }) => found.keys()));
  const structs = new Set(
    all.flatMap(({ found }) =>
      [...found.values()].flatMap((one) => one.path.map((_, at) => one.path.slice(0, at).join('.'))),
    ),
  );
  const [formerNames, body] = [formerNamesIn(game), bodyOf(object)];

  const columns = keys
    .filter((key) => !structs.has(key))
    .map((key) => {
      // Where nothing declares a property, only a saved value shows its type.
      const holder =
        all.find(({ found }) => found.get(key)?.value !== undefined) ?? all.find(({ found }) => found.has(key));
      const property = holder?.found.get(key) as GameProperty;
      const field = fieldOf(key, withoutLimits(property.declaration));
      const given = usual.found.get(key)?.value;
      const start = given === undefined ? undefined : storedAs(field, given);
      const role = roleOf(property, object, body);
      const before = property.path.flatMap((step, at) =>
        formerNames(step).map((old) => property.path.with(at, old).join('.')),
      );
      const id = guidPath(holder?.object ?? object, property.path);
      const isUndeclared =
        (property.component ?? object).gap !== undefined && (!start?.ok || (!property.declaredBy && id === key));
      const described: PulledProperty = {
        path: property.path,
        declaration: { ...property.declaration, ...(start?.ok && { default: start.value }) },
        ids: [id, ...before],
        ...(role && { role }),
        ...(isUndeclared && { isUndeclared }),
      };
      return { key, field, described };
    });

  function readValueOf({ value, source }: GameProperty, field: LeafField): PulledValue {
    const stored = value === undefined ? undefined : storedAs(field, value);
    const from = stored?.ok === false ? unknownBecause(stored.error) : source;
    if (!stored?.ok) return { unknown: from.from === 'unknown' ? from.reason : describeSource(from) };
    return {
      value: stored.value,
      ...((from.from !== 'package' || from.path !== path) && { source: describeSource(from) }),
    };
  }

  return {
    path,
    name,
    isTable,
    ...(keyField && { keyField }),
    classPath: object.classes[0] ?? asset.class,
    previewAs: listed(game, asset).previewAs,
    properties: columns.map(({ described }) => described),
    objects: objects.map(({ object: one, found }) => ({
      ...(isTable && { row: one.name }),
      values: Object.fromEntries(
        columns.flatMap(({ key, field }) => {
          const property = found.get(key);
          return property ? [[key, readValueOf(property, field)]] : [];
        }),
      ),
      gaps: Object.fromEntries(
        [{ ...one, name: '' }, ...one.components].flatMap(({ name, gap }) => (gap ? [[name, gap]] : [])),
      ),
    })),
  };
}

/** A variant shares its parent's class, and would show its parent's value wherever it had none. */
const canInherit = (child: Pick<ReadPackage, 'objects'>, parent: ReadPackage): boolean =>
  Object.entries(parent.objects[0]?.values ?? {}).every(([key, inherited]) => {
    const value = own(child.objects[0]?.values ?? {}, key);
    return value !== undefined && ('value' in value || 'unknown' in inherited);
  });

function whereNow(game: UnrealGame, path: string): string | null {
  if (!path.startsWith('/') || path.startsWith('/Script/')) return game.redirects.type(path);
  const now = presentPath(game, path);
  return game.fileOf(now) === undefined ? null : now === packageOf(path) ? path : now;
}

/** Where a package is, after any rename that left a redirector. */
function presentPath(game: UnrealGame, path: string): string {
  const found = tryReading(() => game.find(packageOf(path)));
  return found.ok ? found.value.file.path : packageOf(path);
}

export function readForPull(game: UnrealGame, { paths, known }: PullRequest): GameReading {
  const packages = new Map<string, ReadPackage>();
  const unread: GameReading['unread'][number][] = [];

  /** It, after each parent that it is a variant of. */
  function lineOf(asset: GameAsset): ReadPackage[] {
    const read = { ...readPackage(game, asset), askedAs: [] };
    const parent = asset.parent !== undefined && onlyOverrides(asset) ? readGameAsset(game, asset.parent) : undefined;
    const above = parent?.ok ? lineOf(parent.value) : [];
    const last = above.at(-1);
    return last && canInherit(read, last)
      ? [...above, { ...read, parent: last.path, classPath: last.classPath }]
      : [read];
  }

  for (const path of new Set(paths.map(packageOf))) {
    const asset = readGameAsset(game, presentPath(game, path));
    const line = !asset.ok ? asset : asset.value.sort === 'level' ? fail('It is a map.') : succeed(lineOf(asset.value));
    if (!line.ok) unread.push({ path, reason: line.error });
    for (const one of line.ok ? line.value : []) {
      const askedAs = [
        ...(packages.get(one.path)?.askedAs ?? []),
        ...(line.ok && one === line.value.at(-1) ? [path] : []),
      ];
      packages.set(one.path, { ...one, askedAs });
    }
  }
  return {
    gravity: game.gravity,
    packages: [...packages.values()],
    unread,
    moved: Object.fromEntries(
      known.flatMap((path) => (whereNow(game, path) === path ? [] : [[path, whereNow(game, path)]])),
    ),
  };
}
