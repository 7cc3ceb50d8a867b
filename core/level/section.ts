import { type Box, boundsOf, boxCorners, cornersOfBounds } from '../collision/shapes';
import { itemsWhere } from '../collision/tree';
import { axesOf, toLocal } from '../math/rotator';
import { lerp, subtract, type Vector } from '../math/vector';
import { cornersOf, type Mesh } from '../mesh/mesh';
import { type Placement, placer } from '../mesh/placement';

/** Along a heading, and world Z. */
export type SidePoint = readonly [along: number, height: number];

/** The twelve edges of a box, as pairs of indices into `boxCorners`. */
export const BOX_EDGES: readonly (readonly [number, number])[] = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
  [1, 2, 4].filter((bit) => !(corner & bit)).map((bit) => [corner, corner | bit] as const),
);

/** Maps the world to (along the heading, right of it, world Z), measured from the ground under `origin`. */
export function sideView(origin: Vector, yaw: number): (point: Vector) => Vector {
  const axes = axesOf([0, yaw, 0]);
  return (point) => toLocal(axes, subtract(point, [origin[0], origin[1], 0]));
}

/** Where an edge goes through the plane, if it does. */
function crossing(a: Vector | undefined, b: Vector | undefined): SidePoint[] {
  if (!a || !b || a[1] > 0 === b[1] > 0) return [];
  const [along, , height] = lerp(a, b, a[1] / (a[1] - b[1]));
  return [[along, height]];
}

/** The outline that the upright plane of a side view cuts from a box. It is empty where the plane misses. */
export function sectionOf(box: Box, view: (point: Vector) => Vector): SidePoint[] {
  const corners = boxCorners(box).map(view);
  const outline = BOX_EDGES.flatMap(([from, to]) => crossing(corners[from], corners[to]));
  const mean = (axis: 0 | 1): number => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length;
  const [middleAlong, middleHeight] = [mean(0), mean(1)];
  const bearing = ([along, height]: SidePoint): number => Math.atan2(height - middleHeight, along - middleAlong);
  return outline.sort((a, b) => bearing(a) - bearing(b));
}

/** The lines that the same plane cuts from a mesh, between two distances along it. */
export function sectionOfMesh(
  placed: Placement & { readonly mesh: Mesh },
  view: (point: Vector) => Vector,
  [nearest, furthest]: readonly [number, number],
): (readonly [SidePoint, SidePoint])[] {
  const place = placer(placed);
  const seen = (point: Vector): Vector => view(place(point));
  const crossed = itemsWhere(placed.mesh.tree, (bounds) => {
    const { min, max } = boundsOf(cornersOfBounds(bounds).map(seen));
    return min[1] <= 0 && max[1] >= 0 && min[0] <= furthest && max[0] >= nearest;
  });
  return crossed.flatMap((triangle) => {
    const [a, b, c] = cornersOf(placed.mesh, triangle).map(seen);
    const [from, to] = [...crossing(a, b), ...crossing(b, c), ...crossing(c, a)];
    return from && to ? [[from, to] as const] : [];
  });
}
