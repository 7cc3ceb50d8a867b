import { median, sort, sum } from 'd3-array';
import { LIMITS } from '../../base/limits';
import type { Bounds } from '../../collision/shape';
import { createWorld, type World } from '../../collision/world';
import type { LevelStart } from '../../kinds/capabilities';
import { CHARACTER, findRoom, groundBelow, standAt } from '../../level/character';
import { toRotator } from '../../math/quaternion';
import { axesOf } from '../../math/rotator';
import { roundTo } from '../../math/scalar';
import { addScaled, distance, mapVector, roundVector, scale, UP, type Vector, ZERO } from '../../math/vector';
import { buildMesh } from '../../mesh/build-mesh';
import { placeMesh } from '../../mesh/placement';
import { type ActorMesh, boundsOfPositions } from './level-mesh';
import type { ScaledPose } from './transform';

/** cm. How far ahead a dummy stands where nothing is in the way. */
const AHEAD = 1000;
const MOST_TRIED = 10;

const isBeside = ({ min, max }: Bounds, spot: Vector): boolean =>
  ([0, 1] as const).every((axis) => spot[axis] > min[axis] - 2 * AHEAD && spot[axis] < max[axis] + 2 * AHEAD);

function worldOfMeshes(meshes: readonly ActorMesh[]): World {
  const positions = new Float32Array(sum(meshes, (mesh) => mesh.positions.length));
  const indices = new Uint32Array(sum(meshes, (mesh) => mesh.indices.length));
  let [number, corner] = [0, 0];
  for (const mesh of meshes) {
    positions.set(mesh.positions, number);
    for (const index of mesh.indices) indices[corner++] = number / 3 + index;
    number += mesh.positions.length;
  }
  const all = { positions, indices, colours: null, owners: new Uint32Array(corner / 3), parts: [] };
  return createWorld(
    corner > 0 ? [placeMesh(buildMesh(all), '', { position: ZERO, rotation: ZERO, scale: 1 })] : [],
    [],
  );
}

/** Room to stand among the actors in the middle of the map: at the foot of one if there is ground there, or else on top. */
function spotAmong(bounds: readonly Bounds[], around: (spots: readonly Vector[]) => World): Vector {
  const ends = (end: keyof Bounds): Vector[] =>
    bounds.map((one) => [(one.min[0] + one.max[0]) / 2, (one.min[1] + one.max[1]) / 2, one[end][2]]);
  const middle = mapVector(ZERO, (_, axis) => median(ends('min'), (foot) => foot[axis]) ?? 0);
  const nearest = (points: Vector[]): Vector[] => sort(points, (point) => distance(point, middle)).slice(0, MOST_TRIED);
  const tried = [...nearest(ends('min')), ...nearest(ends('max'))];
  const world = around(tried);
  const spots = tried.map((point) => findRoom(world, point, 0, []));
  return spots.find((spot) => groundBelow(world, spot) !== null) ?? addScaled(middle, UP, CHARACTER.halfHeight);
}

/**
 * Where a player is once they have dropped from the first player start that has ground below it. In a map with no player
 * start, they stand among its actors.
 */
export function startIn(
  meshes: readonly ActorMesh[],
  starts: readonly ScaledPose[],
): { start: LevelStart; hasGround: boolean } {
  const bounds = meshes.map(({ positions }) => boundsOfPositions(positions));
  /** Only what is above, below or beside these spots. A large map's whole world would cost more than reading it. */
  const around = (spots: readonly Vector[]): World =>
    worldOfMeshes(meshes.filter((_, at) => spots.some((spot) => isBeside(bounds[at] as Bounds, spot))));
  const usable = starts.filter(({ position, rotation }) =>
    [...position, ...rotation].every((part) => Math.abs(part) < LIMITS.coordinate - 2 * AHEAD),
  );
  const spots = usable.length > 0 ? usable.map(({ position }) => position) : [spotAmong(bounds, around)];
  const world = around(spots);
  const chosen = usable.find(({ position }) => groundBelow(world, position) !== null) ?? usable[0];
  const spot = chosen?.position ?? (spots[0] as Vector);
  const ground = groundBelow(world, spot);
  const center: Vector = ground === null ? spot : [spot[0], spot[1], ground + CHARACTER.halfHeight];
  const yaw = chosen ? roundTo(toRotator(chosen.rotation)[1], 0.1) : 0;
  const delta = scale(axesOf([0, yaw, 0]).forward, AHEAD);
  const clear = world.sweep({ from: center, delta, radius: CHARACTER.radius })?.fraction ?? 1;
  const [eye, ahead] = [
    addScaled(center, UP, CHARACTER.eyesAboveCenter),
    standAt(world, addScaled(center, delta, 0.9 * clear)),
  ];
  return {
    start: { eye: roundVector(eye, 0.1), yaw, ahead: roundVector(ahead, 0.1) },
    hasGround: ground !== null,
  };
}
