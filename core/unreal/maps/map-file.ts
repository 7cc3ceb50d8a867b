import { packageOf } from '../../fields/object-path';
import { nameIn } from '../game/config';
import type { FoundObject, UnrealGame } from '../game/game';
import { damaged, PackageError, tryReading } from '../packages/bytes';
import type { Package, PackageExport } from '../packages/package';
import { itemsIn, membersOf } from '../packages/property';
import { readExport } from '../packages/read-properties';
import { type MapActor, readActor } from './actors';
import { type ScaledPose, transformIn, transformOf } from './transform';

// One map as it is saved: its own actors, those that World Partition keeps apart, and the maps that it streams in.

export interface SubLevel {
  readonly path: string;
  readonly transform: ScaledPose;
  /** Otherwise a Blueprint or C++ loads it, if and when it chooses. */
  readonly isThereAtStart: boolean;
}

export interface MapFile {
  /** Of its package, after any redirector. */
  readonly path: string;
  readonly actors: readonly MapActor[];
  readonly subLevels: readonly SubLevel[];
  /** Where its origin is, as a level instance of it has it. */
  readonly pivot: ScaledPose;
  /** cm/s², downward, where its World Settings override the game's. */
  readonly gravity?: number;
}

const valuesOf = (file: Package, object: PackageExport) => membersOf(readExport(file, object).properties);

/** A file that was renamed outside Unreal keeps its map's old name. */
export function findMap(game: UnrealGame, path: string): FoundObject {
  const file = game.open(game.redirects.package(packageOf(path)));
  const world = file.exportsIn(undefined).find(({ className }) => className === 'World');
  const found = world ? { file, object: world } : game.find(packageOf(path));
  if (found.object.className !== 'World') throw new PackageError('It is not a map.');
  return found;
}

function subLevelOf(file: Package, streaming: PackageExport): SubLevel {
  const { properties } = readExport(file, streaming);
  const { WorldAsset, LevelTransform, bInitiallyLoaded, bInitiallyVisible } = membersOf(properties);
  return {
    path: packageOf(String(WorldAsset)),
    transform: transformIn(LevelTransform),
    isThereAtStart:
      streaming.className === 'LevelStreamingAlwaysLoaded' ||
      (bInitiallyLoaded === true && bInitiallyVisible === true) ||
      // Volumes bring it in as the player comes near.
      itemsIn(properties, 'EditorStreamingVolumes').length > 0,
  };
}

/** Each is two folders below its map's. Any deeper is of a map in a folder that has this one's name. */
function* externalPackages(game: UnrealGame, map: string) {
  const folder = map.replace(/^\/[^/]+/, '$&/__ExternalActors__');
  for (const found of game.packagesUnder(folder))
    if (found.path.slice(folder.length).split('/').length <= 4) yield found;
}

/** The data layers that a `WorldDataLayers` actor turns on as play starts. */
const activeLayersIn = ({ file, object }: FoundObject): string[] =>
  file
    .exportsIn(object)
    .map((layer) => valuesOf(file, layer))
    .flatMap(({ DataLayerAsset, InitialRuntimeState }) =>
      String(InitialRuntimeState).endsWith('Activated') ? String(DataLayerAsset) : [],
    );

/** Any other layer only sorts actors in the editor. */
const isRuntimeLayer = (game: UnrealGame, path: string): boolean =>
  game.memo.of(`layer ${path}`, () => {
    const read = tryReading(() => {
      const { file, object } = game.find(path);
      return String(valuesOf(file, object).DataLayerType).endsWith('Runtime');
    });
    return read.ok && read.value;
  });

/** It throws a `PackageError` where the map's own package cannot be read. */
export function readMapFile(game: UnrealGame, path: string): MapFile {
  const { file, object: world } = findMap(game, path);
  const parts = file.exportsIn(world);
  const level = parts.find(({ className }) => className === 'Level') ?? damaged('it has no level');
  const { properties } = readExport(file, level, (name) => name === 'bUseExternalActors' || name === 'WorldSettings');
  const { bUseExternalActors, WorldSettings: settingsPath } = membersOf(properties);
  const [actors, active]: [MapActor[], Set<string>] = [[], new Set()];

  function take(found: FoundObject): void {
    if (found.object.className === 'WorldDataLayers') for (const layer of activeLayersIn(found)) active.add(layer);
    const actor = readActor(game, found);
    if (actor) actors.push(actor);
  }
  for (const object of file.exportsIn(level)) take({ file, object });
  for (const external of bUseExternalActors ? externalPackages(game, file.path) : []) {
    const read = tryReading(() => {
      const held = game.open(external.path, external.file);
      for (const object of held.exports) if (object.outer?.name === level.name) take({ file: held, object });
    });
    if (!read.ok)
      actors.push({
        label: nameIn(external.path),
        components: new Map(),
        layers: [],
        lack: `Its package cannot be read. ${read.error}`,
      });
  }

  function asPlayStarts(actor: MapActor): MapActor {
    const layers = actor.layers.filter((layer) => isRuntimeLayer(game, layer));
    if (layers.length === 0 || layers.some((layer) => active.has(layer))) return actor;
    const matters = actor.shows !== undefined || [...actor.components.values()].some(({ solid }) => solid);
    const lack = `Its data layer, ${nameIn(layers[0] ?? '')}, is off when play starts.`;
    return { ...actor, isPlayerStart: false, ...(matters && { lack }) };
  }
  const settings = file.exportsIn(level).find((one) => one.path === settingsPath);
  const { bGlobalGravitySet, GlobalGravityZ = 0, LevelInstancePivotOffset } = settings ? valuesOf(file, settings) : {};
  return {
    path: file.path,
    actors: actors.map(asPlayStarts),
    subLevels: parts.flatMap((part) => (part.className.startsWith('LevelStreaming') ? subLevelOf(file, part) : [])),
    pivot: transformOf(LevelInstancePivotOffset),
    gravity: bGlobalGravitySet === true ? 0 - Number(GlobalGravityZ) : undefined,
  };
}
