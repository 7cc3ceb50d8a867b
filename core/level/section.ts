import { type Box, boxCorners } from '../collision/shapes';
import { axesOf, toLocal } from '../math/rotator';
import { lerp, subtract, type Vector } from '../math/vector';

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

/** The outline that the upright plane of a side view cuts from a box. It is empty where the plane misses. */
export function sectionOf(box: Box, view: (point: Vector) => Vector): SidePoint[] {
  const corners = boxCorners(box).map(view);
  const outline = BOX_EDGES.flatMap(([from, to]): SidePoint[] => {
    const [a, b] = [corners[from], corners[to]];
    if (!a || !b || a[1] > 0 === b[1] > 0) return [];
    const [along, , height] = lerp(a, b, a[1] / (a[1] - b[1]));
    return [[along, height]];
  });
  const mean = (axis: 0 | 1): number => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length;
  const [middleAlong, middleHeight] = [mean(0), mean(1)];
  const bearing = ([along, height]: SidePoint): number => Math.atan2(height - middleHeight, along - middleAlong);
  return outline.sort((a, b) => bearing(a) - bearing(b));
}
