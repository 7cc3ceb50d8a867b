import { extent, least, max, sum } from 'd3-array';
import { LIMITS } from '../../base/limits';
import { createWorld, type World } from '../../collision/world';
import type { LevelStart } from '../../kinds/capabilities';
import { CHARACTER, findRoom, groundBelow, standAt } from '../../level/character';
import { toRotator } from '../../math/quaternion';
import { axesOf } from '../../math/rotator';
import { roundTo } from '../../math/scalar';
import { AXES, addScaled, roundVector, scale, UP, type Vector, ZERO } from '../../math/vector';
import { buildMesh } from '../../mesh/build-mesh';
import { placeMesh } from '../../mesh/placement';
import type { ActorMesh } from './level-mesh';
import type { Transform } from './transform';

/** cm. How far ahead a dummy stands where nothing is in the way. */
const AHEAD = 1000;

type Span = [least: number, most: number];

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

/** The middle of the top of one of the widest actors. Of a floor and its roof, it is the floor. */
function likelyGround(meshes: readonly ActorMesh[]): Vector {
  const tops = meshes.map(({ positions }) => {
    const [x, y, z] = AXES.map((axis) => extent(positions.filter((_, at) => at % 3 === axis))) as [Span, Span, Span];
    return { area: (x[1] - x[0]) * (y[1] - y[0]), middle: [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2, z[1]] as const };
  });
  const widest = max(tops, ({ area }) => area) ?? 0;
  return (
    least(
      tops.filter(({ area }) => area >= widest / 2),
      ({ middle }) => middle[2],
    )?.middle ?? ZERO
  );
}

/**
 * Where a player is once they have dropped from the first player start that has ground below it. In a map with no player
 * start, they stand on what looks most like its ground.
 */
export function startIn(
  meshes: readonly ActorMesh[],
  starts: readonly Transform[],
): { start: LevelStart; hasGround: boolean } {
  const world = worldOfMeshes(meshes);
  const usable = starts.filter(({ position, rotation }) =>
    [...position, ...rotation].every((part) => Math.abs(part) < LIMITS.coordinate - 2 * AHEAD),
  );
  const chosen = usable.find(({ position }) => groundBelow(world, position) !== null) ?? usable[0];
  const spot = chosen?.position ?? findRoom(world, likelyGround(meshes), 0, []);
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
