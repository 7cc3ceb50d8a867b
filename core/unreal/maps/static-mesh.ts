import { isList, type JsonObject } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import { packageOf } from '../../fields/object-path';
import { AT_ORIGIN, type Pose } from '../../math/quaternion';
import { nameIn } from '../game/config';
import type { UnrealGame } from '../game/game';
import { overlayAll } from '../game/overlay';
import { layerOf } from '../game/user-types';
import { plain } from '../game/value';
import { damaged, tryReading } from '../packages/bytes';
import { membersOf, type Properties, structIn, structsIn, textIn } from '../packages/property';
import { readExport } from '../packages/read-properties';
import { answersQueries, bodyBlocks } from './blocking';
import { ring, type SimpleShape } from './simple-shapes';
import { rotationIn, type ScaledPose, transformIn, transformOf, transformPoint, vectorIn } from './transform';

/** What a level needs of a static mesh. */
export interface MeshCollision {
  readonly shapes: readonly SimpleShape[];
  /** Why some or all of its collision is not among those. */
  readonly lack?: string;
  /** For a component that takes the mesh's own collision settings. */
  readonly blocks?: boolean;
  /** By name, in lower case. */
  readonly sockets: ReadonlyMap<string, ScaledPose>;
}

/** The time to wrap a hull grows with the square of its corners. Unreal's own tools make at most a few hundred. */
const MOST_HULL_CORNERS = 4096;

/** They are not in the project. Each is 100 cm across, around its origin. */
const BASIC_SHAPES: ReadonlyMap<string, SimpleShape> = new Map(
  Object.entries<SimpleShape>({
    Cube: { type: 'box', pose: AT_ORIGIN, size: [100, 100, 100] },
    Plane: { type: 'box', pose: AT_ORIGIN, size: [100, 100, 0] },
    Sphere: { type: 'sphere', pose: AT_ORIGIN, radius: 50 },
    Cylinder: { type: 'hull', points: [...ring(32, 50, -50), ...ring(32, 50, 50)] },
    Cone: { type: 'hull', points: [...ring(32, 50, -50), [0, 0, 50]] },
  }).map(([name, shape]) => [`/Engine/BasicShapes/${name}`, shape]),
);

/** The top of the floor that a new map has. Real maps show its width and its height, and not its thickness. */
const TEMPLATE_FLOOR: SimpleShape = { type: 'box', pose: AT_ORIGIN, size: [1000, 1000, 0] };
const ENGINE_MESHES = new Map([...BASIC_SHAPES, ['/Engine/MapTemplates/SM_Template_Map_Floor', TEMPLATE_FLOOR]]);

const poseIn = ({ Center, Rotation }: JsonObject): Pose => ({
  position: vectorIn(Center),
  rotation: rotationIn(Rotation),
});

function hullIn({ VertexData: corners, Transform: placed }: JsonObject): SimpleShape {
  if (!isList(corners) || corners.length > MOST_HULL_CORNERS) damaged('one of its convex hulls cannot be read');
  const transform = transformIn(placed);
  return { type: 'hull', points: corners.map((corner) => transformPoint(transform, vectorIn(corner))) };
}

/** By the list of `AggGeom` that holds them. */
const SHAPES: Readonly<Record<string, (element: JsonObject) => SimpleShape>> = {
  BoxElems: (box) => ({ type: 'box', pose: poseIn(box), size: vectorIn(box, 1) }),
  SphereElems: (sphere) => ({ type: 'sphere', pose: poseIn(sphere), radius: Number(sphere.Radius ?? 1) }),
  SphylElems: (capsule) => ({
    type: 'capsule',
    pose: poseIn(capsule),
    radius: Number(capsule.Radius ?? 1),
    length: Number(capsule.Length ?? 1),
  }),
  ConvexElems: hullIn,
};

function isComplex({ config }: UnrealGame, body: Properties): boolean {
  const flag = textIn(body, 'CollisionTraceFlag') ?? 'CTF_UseDefault';
  const usual = config.get('/Script/Engine.PhysicsSettings')?.get('DefaultShapeComplexity')?.at(-1) ?? '';
  return (flag.endsWith('CTF_UseDefault') ? usual : flag).endsWith('CTF_UseComplexAsSimple');
}

function shapesIn(game: UnrealGame, body: Properties): Pick<MeshCollision, 'shapes' | 'lack'> {
  if (isComplex(game, body)) return { shapes: [], lack: 'Its mesh uses complex collision as simple.' };
  const geometry =
    structIn(body, 'AggGeom') ?? (body.has('AggGeom') ? damaged('its collision cannot be read') : new Map());
  const lists = [...geometry.keys()].filter((name) => name.endsWith('Elems'));
  const elementsIn = (list: string): JsonObject[] =>
    structsIn(geometry, list)
      .map((element) =>
        [...element.values()].some(({ type }) => type === 'unread')
          ? damaged('one of its shapes cannot be read')
          : membersOf(element),
      )
      .filter(({ CollisionEnabled }) => answersQueries(CollisionEnabled));
  const shapes = Object.entries(SHAPES).flatMap(([list, shapeOf]) => elementsIn(list).map(shapeOf));
  if (lists.some((list) => !Object.hasOwn(SHAPES, list) && structsIn(geometry, list).length > 0))
    return { shapes, lack: 'Its mesh has collision that is not a box, a sphere, a capsule or a convex hull.' };
  return lists.some((list) => structsIn(geometry, list).length > 0)
    ? { shapes }
    : { shapes, lack: 'Its mesh has no simple collision, so a projectile passes through it in the game too.' };
}

function readMesh(game: UnrealGame, path: string): MeshCollision {
  const { file, object } = game.find(path);
  if (object.className !== 'StaticMesh') damaged('it is not a static mesh');
  const parts = (className: string): Properties[] =>
    file.exportsIn(object).flatMap((part) => (part.className === className ? readExport(file, part).properties : []));
  const [body = new Map()] = parts('BodySetup');
  const settings = overlayAll(
    new Map([['CollisionProfileName', plain('text', 'BlockAll')]]),
    structIn(body, 'DefaultInstance') ?? new Map(),
    layerOf(game, file.path),
    { extras: 'kept' },
  );
  const sockets = parts('StaticMeshSocket')
    .map(membersOf)
    .map(
      (one) =>
        [
          String(one.SocketName).toLowerCase(),
          transformOf(one.RelativeLocation, one.RelativeRotation, one.RelativeScale),
        ] as const,
    );
  return {
    ...shapesIn(game, body),
    blocks: bodyBlocks(game.config, settings, () => 'BlockAll'),
    sockets: new Map(sockets),
  };
}

/** Each mesh is read once, however often it is placed. */
export const meshCollisionAt = (game: UnrealGame, path: string): Result<MeshCollision> =>
  game.memo.of(`collision ${path}`, () => {
    const basic = ENGINE_MESHES.get(packageOf(path));
    if (basic) return succeed({ shapes: [basic], blocks: true, sockets: new Map() });
    if (path.startsWith('/Engine/'))
      return fail(`Its mesh, ${nameIn(path)}, is the engine’s, and is not in the project.`);
    const read = tryReading(() => readMesh(game, path));
    return read.ok ? read : fail(`Its mesh, ${packageOf(path)}, cannot be read. ${read.error}`);
  });
