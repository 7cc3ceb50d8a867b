import type { Collider, ColliderDesc, World } from '@dimforge/rapier3d-compat';
import { boundsOf, cornersOfBounds } from '../../collision/shapes';
import { itemsWhere } from '../../collision/tree';
import { type Level, meshesIn } from '../../level/level';
import { fromRotator, inverse, rotate } from '../../math/quaternion';
import { AXES, lerp, mapVector, scale, subtract, type Vector, ZERO } from '../../math/vector';
import { cornersOf } from '../../mesh/mesh';
import { placer } from '../../mesh/placement';
import { engine, toXyzw, withSurface } from './engine';

// The part of a level that lies around a point, as Rapier colliders whose coordinates are relative to that point.

/** cm. Solids are cut off this far from the origin, since single precision cannot place the face of a huge one. */
export const LEVEL_REACH = 20_000;
/** cm. Each grab builds its world anew, and so takes only the triangles that lie this near to some body. */
export const MESH_REACH = 1500;
/** cm. The floor is a slab this thick. */
const FLOOR_DEPTH = 1000;

type SolidBox = Pick<Level['boxes'][number], 'center' | 'size' | 'rotation'>;

/** Null if none of it is within reach. */
function boxNear(box: SolidBox, origin: Vector): ColliderDesc | null {
  const rotation = fromRotator(box.rotation);
  const middle = rotate(inverse(rotation), subtract(box.center, origin));
  const min = mapVector(middle, (value, axis) => Math.max(value - box.size[axis] / 2, -LEVEL_REACH));
  const max = mapVector(middle, (value, axis) => Math.min(value + box.size[axis] / 2, LEVEL_REACH));
  if (AXES.some((axis) => min[axis] > max[axis])) return null;
  return engine()
    .ColliderDesc.cuboid(...scale(subtract(max, min), 0.5))
    .setTranslation(...rotate(rotation, lerp(min, max, 0.5)))
    .setRotation(toXyzw(rotation));
}

/** The part of a convex polygon on the origin's side of one face of the reach. */
function clipped(polygon: readonly Vector[], axis: 0 | 1 | 2, side: number): Vector[] {
  return polygon.flatMap((from, index) => {
    const to = polygon[(index + 1) % polygon.length] ?? from;
    const [start, end] = [side * from[axis] - LEVEL_REACH, side * to[axis] - LEVEL_REACH];
    return [...(start <= 0 ? [from] : []), ...(start * end < 0 ? [lerp(from, to, start / (start - end))] : [])];
  });
}

/** The corners of the triangles that cover what is within reach of one. */
function withinReach(triangle: readonly Vector[]): readonly Vector[] {
  if (triangle.every((corner) => corner.every((value) => Math.abs(value) <= LEVEL_REACH))) return triangle;
  const [first = ZERO, ...others] = AXES.reduce((rest, axis) => clipped(clipped(rest, axis, 1), axis, -1), triangle);
  return others.slice(1).flatMap((corner, index) => [first, others[index] ?? corner, corner]);
}

/** Null if no triangle is near a body. */
function meshNear(
  placed: ReturnType<typeof meshesIn>[number],
  origin: Vector,
  bodies: readonly Vector[],
): ColliderDesc | null {
  const place = placer({ ...placed, position: subtract(placed.position, origin) });
  const points = bodies.map((body) => subtract(body, origin));
  const near = itemsWhere(placed.mesh.tree, (bounds) => {
    const { min, max } = boundsOf(cornersOfBounds(bounds).map(place), MESH_REACH);
    return points.some((point) => AXES.every((axis) => min[axis] <= point[axis] && point[axis] <= max[axis]));
  });
  // Rapier's result depends on their order, which must not follow the shape of the tree.
  const vertexOf = (triangle: number, corner: number): number => placed.mesh.indices[3 * triangle + corner] as number;
  near.sort(
    (a, b) => vertexOf(a, 0) - vertexOf(b, 0) || vertexOf(a, 1) - vertexOf(b, 1) || vertexOf(a, 2) - vertexOf(b, 2),
  );
  const corners = near.flatMap((triangle) => withinReach(cornersOf(placed.mesh, triangle).map(place)));
  if (corners.length === 0) return null;
  return engine().ColliderDesc.trimesh(Float32Array.from(corners.flat()), Uint32Array.from(corners.keys()));
}

/** `origin` and the positions of the `bodies` that can meet the level are in world coordinates. */
export function addLevel(world: World, level: Level, origin: Vector, bodies: readonly Vector[]): Collider[] {
  const slab: SolidBox = {
    center: [origin[0], origin[1], -FLOOR_DEPTH / 2],
    size: [2 * LEVEL_REACH, 2 * LEVEL_REACH, FLOOR_DEPTH],
    rotation: ZERO,
  };
  return [
    ...[...(level.floor ? [slab] : []), ...level.boxes].map((box) => boxNear(box, origin)),
    ...meshesIn(level).map((placed) => meshNear(placed, origin, bodies)),
  ].flatMap((solid) => (solid ? [world.createCollider(withSurface(solid))] : []));
}
