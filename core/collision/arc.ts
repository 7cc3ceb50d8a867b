import { CLEAR_GAP } from '../math/tolerances';
import { dot, subtract, type Vector } from '../math/vector';
import type { Shape } from './shape';
import { sweepShape } from './sweep';

/** A sphere's way through the air, as straight segments from point to point. */
export interface Arc {
  /** X, Y and Z of each point in turn. */
  readonly points: Float64Array;
  /** s, at each point. */
  readonly times: Float64Array;
  readonly segments: number;
  readonly radius: number;
  /** cm/s². Null where it is no parabola, because of drag or a limit on its speed. */
  readonly acceleration: Vector | null;
}

export const pointOf = (points: Float64Array, point: number): Vector => [
  points[3 * point] as number,
  points[3 * point + 1] as number,
  points[3 * point + 2] as number,
];

export const heightOf = (points: Float64Array, point: number, x: number, y: number, z: number): number =>
  (points[3 * point] as number) * x + (points[3 * point + 1] as number) * y + (points[3 * point + 2] as number) * z;

/** cm. The length of its last segment. The first may be only the end of a tick. */
export function strideOf({ points, segments }: Arc): number {
  let squared = 0;
  for (let at = 3 * segments; at < 3 * segments + 3; at++)
    squared += ((points[at] as number) - (points[at - 3] as number)) ** 2;
  return Math.sqrt(squared);
}

/** Whether one segment touches a shape, or all but does. */
export function touches(shape: Shape, { points, radius }: Arc, segment: number): boolean {
  const from = pointOf(points, segment);
  const delta = subtract(pointOf(points, segment + 1), from);
  return sweepShape(shape, { from, delta, radius: radius + CLEAR_GAP }) !== null;
}

/** The first segment from `first` on that touches a solid, or `end`. All of a convex solid is behind any plane that touches it. */
export function firstTouching(solid: Shape, arc: Arc, first: number, end: number): number {
  const { points } = arc;
  for (let segment = first; segment < end; ) {
    const [start, from] = [segment, pointOf(points, segment)];
    const { distance: apart, normal } = solid.separation(from);
    const gap = apart - arc.radius - CLEAR_GAP;
    const plane = dot(normal, from) - gap;
    while (gap > 0 && segment < end && heightOf(points, segment + 1, normal[0], normal[1], normal[2]) > plane)
      segment++;
    if (segment === start && touches(solid, arc, segment++)) return start;
  }
  return end;
}
