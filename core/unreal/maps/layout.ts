import { LIMITS } from '../../base/limits';
import type { Result } from '../../base/result';
import { packageOf } from '../../fields/object-path';
import { nameIn } from '../game/config';
import type { UnrealGame } from '../game/game';
import { PackageError, tryReading } from '../packages/bytes';
import { componentPlaces } from './actors';
import { type MapFile, readMapFile } from './map-file';
import type { SimpleShape } from './simple-shapes';
import { attached, IDENTITY, type ScaledPose } from './transform';

// Everything that blocks in a map, in its sub-levels and in its level instances, each in its place.

/** An actor, by its label. One in a level instance has that instance's label in front, as in `House/Door`. */
export interface Labelled {
  readonly label: string;
}

export interface PlacedShapes {
  readonly actor: Labelled;
  readonly shapes: readonly SimpleShape[];
  readonly transform: ScaledPose;
}

export interface Omission {
  readonly actor: string;
  /** A sentence about the actor. */
  readonly reason: string;
}

export interface MapLayout extends Pick<MapFile, 'path' | 'gravity'> {
  readonly placed: readonly PlacedShapes[];
  readonly leftOut: readonly Omission[];
  /** Its player starts, with the map's own first. */
  readonly starts: readonly ScaledPose[];
}

/** Real level instances are a few deep. More is a loop. */
const DEEPEST_INSTANCE = 16;
const NO_PLACE = 'Its place is unknown, or that of what it is attached to.';
const NOT_LOADED = 'It is a sub-level that the game loads during play. Pull it as a level of its own.';

/** It throws a `PackageError` where the map itself cannot be read. */
export function layOutMap(game: UnrealGame, path: string): MapLayout {
  const [placed, leftOut, starts]: [PlacedShapes[], Omission[], ScaledPose[]] = [[], [], []];
  const files = new Map<string, Result<MapFile>>();
  let work = 0;

  /** Maps that hold one another many times over could multiply past any memory. */
  function count(more: number): void {
    work += more;
    if (work > LIMITS.mapParts)
      throw new PackageError(
        `It has more actors and instances than the limit of ${LIMITS.mapParts.toLocaleString('en-US')}.`,
      );
  }

  function inner(label: string, held: string, within: readonly string[]): MapFile | undefined {
    const read = files.get(held) ?? tryReading(() => readMapFile(game, held));
    files.set(held, read);
    if (read.ok && !within.includes(read.value.path) && within.length < DEEPEST_INSTANCE) return read.value;
    leftOut.push({
      actor: label,
      reason: `Its map, ${held}, cannot be read. ${read.ok ? 'It holds itself.' : read.error}`,
    });
    return undefined;
  }

  /** Unreal streams only the sub-levels of the map that is open, so this leaves those to its caller. */
  function add(map: MapFile, frame: ScaledPose, prefix: string, outer: readonly string[]): void {
    count(map.actors.length);
    const placeInMap = componentPlaces(game, map.actors);
    const placeOf = (key = ''): ScaledPose | undefined => {
      const found = placeInMap(key);
      return found && frame !== IDENTITY ? attached(frame, found) : found;
    };
    const within = [...outer, map.path];
    const instances: (() => void)[] = [];

    for (const { label: own, components, root, isPlayerStart, shows, lack } of map.actors) {
      const actor = { label: prefix + own };
      const omit = (reason: string): void => void leftOut.push({ actor: actor.label, reason });
      if (lack) {
        omit(lack);
        continue;
      }
      for (const [key, { solid }] of components) {
        if (solid?.lack) omit(solid.lack);
        if (!solid || solid.shapes.length === 0) continue;
        const [transform, { shapes, copies }] = [placeOf(key), solid];
        count(copies.length * shapes.length);
        if (!transform) omit(NO_PLACE);
        else
          for (const copy of copies)
            placed.push({ actor, shapes, transform: copy === IDENTITY ? transform : attached(transform, copy) });
      }
      const origin = (isPlayerStart || shows) && placeOf(root);
      if (isPlayerStart && origin) starts.push(origin);
      const shown = shows && inner(actor.label, packageOf(shows), within);
      if (shown && origin) instances.push(() => add(shown, attached(origin, shown.pivot), `${actor.label}/`, within));
      else if (shown) omit(NO_PLACE);
    }
    for (const addInstance of instances) addInstance();
  }

  const map = readMapFile(game, path);
  add(map, IDENTITY, '', []);
  for (const { path: held, transform, isThereAtStart } of map.subLevels) {
    const subLevel = isThereAtStart && inner(nameIn(held), held, [map.path]);
    if (subLevel) add(subLevel, transform, '', [map.path]);
    else if (!isThereAtStart) leftOut.push({ actor: nameIn(held), reason: NOT_LOADED });
  }
  return { path: map.path, gravity: map.gravity, placed, leftOut, starts };
}
