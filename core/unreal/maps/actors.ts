import { isList } from '../../base/json';
import type { FoundObject, UnrealGame } from '../game/game';
import { instanceOf } from '../game/instance';
import { type GameObject, isA } from '../game/object';
import { knownValue } from '../game/value';
import { tryReading } from '../packages/bytes';
import { textIn } from '../packages/property';
import { readExport } from '../packages/read-properties';
import { type ComponentSolid, solidOf } from './solids';
import { meshCollisionAt } from './static-mesh';
import { attached, IDENTITY, type ScaledPose, transformOf } from './transform';

// A map's actors, each cut down to what a level needs, and where their components are once all are attached.

interface MapComponent {
  /** To its parent, or else to its map. Absent where it is unknown. */
  readonly relative?: ScaledPose;
  /** The parts of that which are to the map, whatever its parent. */
  readonly absolute: readonly (keyof ScaledPose)[];
  /** Such as `Wall_3.StaticMeshComponent0`. */
  readonly parent?: string;
  readonly socket?: string;
  /** The path of its static mesh, whose sockets its children may be attached to. */
  readonly mesh?: string;
  readonly solid?: ComponentSolid;
}

export interface MapActor {
  /** As the outliner shows it. */
  readonly label: string;
  /** By a key such as a component's `parent`. */
  readonly components: ReadonlyMap<string, MapComponent>;
  readonly root?: string;
  readonly isPlayerStart?: boolean;
  /** The path of the map that a level instance shows. */
  readonly shows?: string;
  /** The paths of its data layers. */
  readonly layers: readonly string[];
  /** Why all of it is left out. */
  readonly lack?: string;
}

/** What a level holds beside its actors, and actors that have no collision of their own. */
const IGNORED =
  /^(Model|Polys|ModelComponent|LevelScriptBlueprint|ActorFolder|ObjectRedirector|WorldSettings|WorldDataLayers|WorldPartition(HLOD|MiniMap)|LODActor|RecastNavMesh|CameraActor|CineCameraActor)$/;

const ABSOLUTE = [
  ['bAbsoluteLocation', 'position'],
  ['bAbsoluteRotation', 'rotation'],
  ['bAbsoluteScale', 'scale'],
] as const;

/** A component of a class that is not modelled has only what was saved, and is otherwise where its parent is. */
function relativeOf({ values }: GameObject, actor: GameObject): ScaledPose | undefined {
  const names = ['RelativeLocation', 'RelativeRotation', 'RelativeScale3D'];
  const parts = names.map((name) => knownValue(values, name));
  const isUnknown = names.some((name, at) => parts[at] === undefined && (values.has(name) || actor.gap !== undefined));
  return isUnknown ? undefined : transformOf(...parts);
}

function whyLeftOut(game: UnrealGame, { file, object }: FoundObject): string | undefined {
  const type = game.defaultsOf(object.class?.path ?? '');
  if (/^Landscape(StreamingProxy)?$/.test(object.className)) return 'It is a landscape.';
  if (isA(type, 'BlockingVolume')) return 'It is a blocking volume, which is a brush.';
  // The builder brush, which every map has, neither adds nor subtracts.
  const isBuilt =
    object.className === 'Brush' &&
    /_(Add|Subtract)$/.test(textIn(readExport(file, object).properties, 'BrushType') ?? '');
  return isBuilt ? 'It is a brush.' : undefined;
}

const labelOf = ({ file, object }: FoundObject): string =>
  textIn(readExport(file, object, (name) => name === 'ActorLabel').properties, 'ActorLabel') || object.name;

function actorOf(game: UnrealGame, saved: FoundObject): MapActor {
  const lack = whyLeftOut(game, saved);
  if (lack) return { label: labelOf(saved), components: new Map(), layers: [], lack };
  const actor = instanceOf(game, saved);
  const value = (name: string) => knownValue(actor.values, name);
  const keyOf = (name: string): string =>
    name.startsWith('/') ? name.replace(/^.*?:[^.]*\./, '') : `${actor.objectName}.${name}`;
  const isInGame = value('bIsEditorOnlyActor') !== true;
  const collides = isInGame && value('bActorEnableCollision') !== false && !isA(actor, 'PlayerStart');

  const components = actor.components.map((component): [string, MapComponent] => {
    const { values, objectName, attachedTo, socket } = component;
    const mesh = knownValue(values, 'StaticMesh');
    // C++ may attach a component in a way that is not followed here.
    const isAstray = attachedTo === undefined && actor.root !== undefined && objectName !== actor.root;
    return [
      keyOf(objectName),
      {
        relative: isAstray ? undefined : relativeOf(component, actor),
        absolute: ABSOLUTE.flatMap(([flag, part]) => (knownValue(values, flag) === true ? part : [])),
        parent: attachedTo && keyOf(attachedTo),
        socket,
        mesh: typeof mesh === 'string' ? mesh : undefined,
        solid: collides ? solidOf(game, { actor, saved, component }) : undefined,
      },
    ];
  });
  const [layers, world] = [value('DataLayerAssets'), value('WorldAsset')];
  const isPawn = isA(actor, 'Pawn') && components.some(([, { solid }]) => solid);
  // A packed level holds its meshes itself.
  const isInstance = isInGame && isA(actor, 'LevelInstance') && !isA(actor, 'PackedLevelActor');
  return {
    label: String(value('ActorLabel') || actor.name),
    components: new Map(components),
    root: actor.root && keyOf(actor.root),
    isPlayerStart: isA(actor, 'PlayerStart'),
    shows: isInstance && typeof world === 'string' && world !== 'None' ? world : undefined,
    layers: isList(layers) ? layers.map(String) : [],
    lack: isPawn ? 'It is a pawn, and moves. A dummy can stand for it.' : undefined,
  };
}

/** One that cannot be read costs only itself. Undefined for what is no actor. */
export function readActor(game: UnrealGame, saved: FoundObject): MapActor | undefined {
  if (IGNORED.test(saved.object.className)) return undefined;
  const read = tryReading(() => actorOf(game, saved));
  return read.ok
    ? read.value
    : { label: saved.object.name, components: new Map(), layers: [], lack: `It cannot be read. ${read.error}` };
}

/** Real chains are a few components long. More is a loop. */
const DEEPEST_ATTACHMENT = 256;

/** Finds a component's place in its map. That is undefined where its own or any parent's is unknown. */
export function componentPlaces(
  game: UnrealGame,
  actors: readonly MapActor[],
): (key: string) => ScaledPose | undefined {
  const components = new Map(actors.flatMap((actor) => [...actor.components]));
  const places = new Map<string, ScaledPose | undefined>();

  /** A name that the mesh lacks is its origin. A bone, or the end of a spring arm, is not read. */
  function socketOf(parent: string, name: string | undefined): ScaledPose | undefined {
    if (!name) return IDENTITY;
    const path = components.get(parent)?.mesh;
    const mesh = path === undefined ? undefined : meshCollisionAt(game, path);
    return mesh?.ok ? (mesh.value.sockets.get(name.toLowerCase()) ?? IDENTITY) : undefined;
  }

  function workOut(key: string, depth: number): ScaledPose | undefined {
    const { relative, parent, socket, absolute = [] } = components.get(key) ?? {};
    if (!relative || parent === undefined) return relative;
    const [base, offset] = [placeOf(parent, depth + 1), socketOf(parent, socket)];
    if (!base || !offset) return undefined;
    const placed = attached(offset === IDENTITY ? base : attached(base, offset), relative);
    return { ...placed, ...Object.fromEntries(absolute.map((part) => [part, relative[part]])) };
  }

  function placeOf(key: string, depth = 0): ScaledPose | undefined {
    if (!places.has(key)) places.set(key, depth > DEEPEST_ATTACHMENT ? undefined : workOut(key, depth));
    return places.get(key);
  }
  return placeOf;
}
