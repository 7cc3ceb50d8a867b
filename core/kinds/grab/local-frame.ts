import type { Collider, RigidBody, World } from '@dimforge/rapier3d-compat';
import type { Level } from '../../level/level';
import type { Pose } from '../../math/quaternion';
import { add, distance, subtract, type Vector } from '../../math/vector';
import { fromXyz, fromXyzw, toXyz } from './engine';
import { addLevel, LEVEL_REACH, MESH_REACH } from './physics-level';

// Rapier has single precision, which 10 km out is coarser than half a millimetre. So it runs in a frame whose origin
// follows the held object. Everything outside Rapier is in world coordinates.

/** cm. The origin moves once the held object is this far from it, well before the level's triangles run out. */
const RECENTER_DISTANCE = (2 / 3) * MESH_REACH;
/** cm. A body further from the origin than this is near the edge of the level that was built, so it is frozen. */
const ACTIVE_DISTANCE = (3 / 4) * LEVEL_REACH;

/** Puts each body at its position in the world, and builds the level around `start`. */
export function createLocalFrame(
  world: World,
  level: Level,
  start: Vector,
  bodies: readonly { readonly rigid: RigidBody; readonly position: Vector }[],
) {
  let origin = start;
  let solids: Collider[] = [];
  /** The exact position of each body that is too far off to simulate. */
  const frozen = new Map<RigidBody, Vector>();
  const positionOf = (rigid: RigidBody): Vector => frozen.get(rigid) ?? add(origin, fromXyz(rigid.translation()));

  function center(point: Vector, placed: typeof bodies): void {
    origin = point;
    frozen.clear();
    for (const { rigid, position } of placed) {
      const active = distance(position, origin) <= ACTIVE_DISTANCE;
      if (!active) frozen.set(rigid, position);
      rigid.setTranslation(toXyz(subtract(position, origin)), false);
      rigid.setEnabled(active);
    }
    for (const solid of solids) world.removeCollider(solid, false);
    const visited = placed.flatMap(({ rigid, position }) =>
      rigid.isDynamic() && !frozen.has(rigid) ? [position] : [],
    );
    solids = addLevel(world, level, origin, visited);
  }

  center(start, bodies);
  return {
    toLocal: (point: Vector) => subtract(point, origin),
    /** In world coordinates. */
    poseOf: (rigid: RigidBody): Pose => ({ position: positionOf(rigid), rotation: fromXyzw(rigid.rotation()) }),
    /** Moves the origin to the held object if that has gone far, and builds the level around it again. True if it did. */
    follow(held: Vector): boolean {
      if (distance(held, origin) <= RECENTER_DISTANCE) return false;
      center(
        held,
        bodies.map(({ rigid }) => ({ rigid, position: positionOf(rigid) })),
      );
      return true;
    },
  };
}

export type LocalFrame = ReturnType<typeof createLocalFrame>;
