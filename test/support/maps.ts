import { posix } from 'node:path';
import { objectOf } from './games';
import {
  type ExportPlan,
  list,
  type Members,
  type Out,
  type PackagePlan,
  ref,
  rotator,
  string,
  struct,
  vector,
} from './package-writer';

// Maps, their actors and static meshes, as plans for `gameContents`.

export const CUBE = '/Engine/BasicShapes/Cube';

type Triple = readonly [number, number, number];

export const at = (location: Triple, rotation?: Triple, scale?: Triple): Members => ({
  RelativeLocation: vector(...location),
  ...(rotation && { RelativeRotation: rotator(...rotation) }),
  ...(scale && { RelativeScale3D: vector(...scale) }),
});

export const body = (members: Members): Members => ({ BodyInstance: struct('BodyInstance', members) });

export const shows = (mesh: string): Members => ({ StaticMesh: ref(objectOf(mesh)) });

export interface PartPlan extends Pick<ExportPlan, 'class' | 'after'> {
  readonly values?: Members;
  /** A component of the same actor, or `Actor.Component` of another. */
  readonly parent?: string;
}

export interface ActorPlan {
  readonly class: string;
  readonly values?: Members;
  /** By the names of their objects. The first is its root. */
  readonly parts?: Readonly<Record<string, PartPlan>>;
}

export const meshActor = (mesh: string, values: Members = {}, parent?: string): ActorPlan => ({
  class: 'StaticMeshActor',
  parts: { StaticMeshComponent0: { class: 'StaticMeshComponent', values: { ...shows(mesh), ...values }, parent } },
});

export const playerStart = (location: Triple, yaw = 0): ActorPlan => ({
  class: 'PlayerStart',
  parts: { CollisionCapsule: { class: 'CapsuleComponent', values: at(location, [0, yaw, 0]) } },
});

/** What an instanced mesh writes after its properties, with some odd bytes first, as baked lighting leaves. */
export const instances =
  (...places: Triple[]) =>
  (out: Out) => {
    out.zeros(11).int32(out.apart((matrix) => matrix.real(...Array(16).fill(0))).length, places.length);
    for (const place of places) out.real(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...place, 1);
  };

const levelOf = (map: string): string => `${objectOf(map)}:PersistentLevel`;

/** `prefix` starts the ids of its package's actors. */
function actorExports(
  prefix: string,
  others: string,
  name: string,
  { parts = {}, values, ...actor }: ActorPlan,
): ExportPlan[] {
  const [id, [root]] = [prefix + name, Object.keys(parts)];
  return [
    {
      id,
      class: actor.class,
      properties: { ActorLabel: string(name), ...(root && { RootComponent: ref(`${id}.${root}`) }), ...values },
    },
    ...Object.entries(parts).map(([key, { parent, values, ...part }]) => ({
      ...part,
      id: `${id}.${key}`,
      properties: {
        ...values,
        ...(parent && { AttachParent: ref(parent.includes('.') ? others + parent : `${id}.${parent}`) }),
      },
    })),
  ];
}

export interface MapPlan {
  readonly isPartitioned?: boolean;
  /** By class, what says how each sub-level is streamed. */
  readonly streams?: readonly (readonly [className: string, values: Members])[];
  readonly settings?: Members;
}

/** Its own package, and under World Partition, one for each actor. */
export function mapOf(path: string, actors: Readonly<Record<string, ActorPlan>>, plan: MapPlan = {}): PackagePlan[] {
  const { isPartitioned = false, streams = [], settings } = plan;
  const name = posix.basename(path);
  const level = `${name}.PersistentLevel`;
  const own: PackagePlan = {
    path,
    exports: [
      { id: name, class: 'World' },
      {
        id: level,
        class: 'Level',
        properties: { bUseExternalActors: isPartitioned, WorldSettings: ref(`${level}.Settings`) },
      },
      { id: `${level}.Settings`, class: 'WorldSettings', properties: settings },
      ...streams.map(([type, properties], index) => ({ id: `${name}.Stream${index}`, class: type, properties })),
      ...Object.entries(isPartitioned ? {} : actors).flatMap(([key, one]) =>
        actorExports(`${level}.`, `${level}.`, key, one),
      ),
    ],
  };
  const external = Object.entries(isPartitioned ? actors : {}).map(([key, one], index): PackagePlan => {
    const [actor, ...parts] = actorExports('', `${levelOf(path)}.`, key, one);
    return {
      path: `${path.replace(/^\/[^/]+/, '$&/__ExternalActors__')}/${index % 15}/${index % 97}/ACTOR${index}`,
      exports: [{ ...actor, outer: levelOf(path) }, ...parts],
    };
  });
  return [own, ...external];
}

/** `shapes` is by the list of `AggGeom`, such as `BoxElems`. */
export function staticMesh(
  path: string,
  shapes: Readonly<Record<string, Members[]>>,
  setup: Members = {},
  sockets: Members[] = [],
): PackagePlan {
  const name = posix.basename(path);
  const lists = Object.entries(shapes).map(([key, all]) => [key, list(...all.map((one) => struct('KShapeElem', one)))]);
  return {
    path,
    exports: [
      { id: name, class: 'StaticMesh' },
      {
        id: `${name}.Body`,
        class: 'BodySetup',
        properties: { AggGeom: struct('KAggregateGeom', Object.fromEntries(lists)), ...setup },
      },
      ...sockets.map((properties, index) => ({ id: `${name}.Socket${index}`, class: 'StaticMeshSocket', properties })),
    ],
  };
}

export const hull = (...corners: Triple[]): Members => ({
  VertexData: list(...corners.map((corner) => vector(...corner))),
});
