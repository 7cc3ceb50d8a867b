import type { Result } from '../../base/result';
import { packageOf } from '../../fields/object-path';
import { damaged, PackageError, tryReading } from '../packages/bytes';
import type { Package } from '../packages/package';
import { textIn } from '../packages/property';
import { readTable } from '../packages/read-properties';
import { blueprintDefaults } from './blueprint';
import { nameIn } from './config';
import { isEngines } from './engine-classes';
import { destinationOf, type FoundObject, type UnrealGame } from './game';
import { instanceOf } from './instance';
import { classNameOf, type GameObject, NO_OBJECT } from './object';
import { overlay } from './overlay';
import { propertiesOf } from './properties';
import { layerOf, structAt } from './user-types';
import { type GameValue, sizeOf } from './value';

export type AssetSort = 'blueprint' | 'dataAsset' | 'table' | 'level';

/** What one package holds. */
export interface GameAsset {
  /** Of its package, such as `/Game/Grenades/BP_Frag`. */
  readonly path: string;
  readonly name: string;
  readonly sort: AssetSort;
  /** Such as `BP_Frag_C`. A table's is its row struct, and a level's is `World`. */
  readonly class: string;
  /** The release that last saved it, such as `5.6`. */
  readonly engine: string;
  /** A Blueprint's default object, or the data asset. A table's is its `defaults`. */
  readonly object: GameObject;
  /** What it would be had it saved nothing: a Blueprint's parent class, a data asset's class, or a row of defaults. */
  readonly defaults: GameObject;
  /** The package of a Blueprint's parent, where that is a Blueprint too. */
  readonly parent?: string;
  /** A table's rows, by name and in order. */
  readonly rows: ReadonlyMap<string, GameObject>;
}

export const isBlueprintClass = (className: string): boolean => /^(GameplayAbility)?Blueprint$/.test(className);

const redirectorReason = (destination: string): string =>
  `It is a redirector, left behind when its asset moved to ${packageOf(destination)}.`;

/** A row of this struct. */
function rowOf(struct: string, { members = new Map(), extras, source, typeName }: GameValue): GameObject {
  const gap = source.from === 'unknown' ? source.reason : undefined;
  return { ...NO_OBJECT, classes: [typeName ?? struct], values: members, extras, gap };
}

function tableOf(
  game: UnrealGame,
  { file, object }: FoundObject,
  mostRows: number,
): Pick<GameAsset, 'defaults' | 'rows'> {
  const { properties, rows } = readTable(file, object, mostRows);
  const path = textIn(properties, 'RowStruct') ?? damaged('it has no row struct');
  const [struct, layer] = [structAt(game, path), { ...layerOf(game, file.path), isWhole: true }];
  layer.count(rows.size * sizeOf(struct));
  const made = [...rows].map(([name, members]) => {
    const row = rowOf(path, overlay(struct, { type: 'struct', members }, layer));
    return [name, { ...row, name, objectName: name }] as const;
  });
  return { defaults: rowOf(path, struct), rows: new Map(made) };
}

/** It throws a `PackageError` where the package cannot be read, or holds nothing of these sorts. */
export function assetIn(game: UnrealGame, file: Package, mostRows = Infinity): GameAsset {
  const { path, engine } = file;
  const name = nameIn(path);
  const top = file.exportsIn(undefined);
  // A file that was renamed outside Unreal keeps its asset's old name.
  const object =
    top.find((one) => one.name.toLowerCase() === name.toLowerCase()) ??
    top.find((one) => one.isAsset && one.className !== 'MetaData') ??
    damaged('it holds no asset');
  const [found, basics] = [
    { file, object },
    { path, name, engine, rows: new Map() },
  ];
  const classPath = object.class?.path ?? '';

  if (object.className === 'ObjectRedirector') throw new PackageError(redirectorReason(destinationOf(found)));
  if (object.className === 'World')
    return { ...basics, sort: 'level', class: 'World', object: NO_OBJECT, defaults: NO_OBJECT };
  if (object.className === 'DataTable') {
    const table = tableOf(game, found, mostRows);
    return { ...basics, ...table, sort: 'table', class: classNameOf(table.defaults), object: table.defaults };
  }
  if (isBlueprintClass(object.className)) {
    const type = top.find((one) => one.name === `${object.name}_C`) ?? damaged('it has no class');
    const defaults = game.defaultsOf(type.parent?.path ?? damaged('its class has no parent'));
    const [parent = ''] = defaults.classes;
    const made = blueprintDefaults(game, { file, object: type });
    return {
      ...basics,
      sort: 'blueprint',
      class: type.name,
      object: made,
      defaults,
      parent: parent.endsWith('_C') ? packageOf(parent) : undefined,
    };
  }
  if (isEngines(classPath))
    throw new PackageError(`It is Unreal’s own ${object.className}, and holds none of the game’s values.`);
  const made = instanceOf(game, found);
  return {
    ...basics,
    sort: 'dataAsset',
    class: classNameOf(made),
    object: made,
    defaults: game.defaultsOf(classPath),
  };
}

/** By the path of its package. */
export const readGameAsset = (game: UnrealGame, path: string): Result<GameAsset> =>
  tryReading(() => assetIn(game, game.open(packageOf(path))));

/** A Blueprint that adds no property and no component to its parent Blueprint, and so is a variant of it. */
export function onlyOverrides({ parent, object, defaults }: GameAsset): boolean {
  const keysOf = (one: GameObject): string[] =>
    propertiesOf(one).flatMap(({ path, isTunable }) => (isTunable ? path.join('.') : []));
  const inherited = new Set(keysOf(defaults));
  return parent !== undefined && keysOf(object).every((key) => inherited.has(key));
}
