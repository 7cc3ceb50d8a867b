import type { Vector } from '../math/vector';
import { CLEAR_GAP } from '../tolerances';
import type { Shape } from './shape';

/** A sphere's way through several points, as a question: how much of it is surely free? It is filled in place. */
export interface Route {
  /** X, Y and Z of each point. */
  readonly points: Float64Array;
  /** The least X, Y and Z that the sphere reaches, and then the greatest. */
  readonly bounds: Float64Array;
  radius: number;
}

export const createRoute = (segments: number): Route => ({
  points: new Float64Array(3 * (segments + 1)),
  bounds: new Float64Array(6),
  radius: 0,
});

export const pointOf = ({ points }: Route, index: number): Vector => [
  points[3 * index] as number,
  points[3 * index + 1] as number,
  points[3 * index + 2] as number,
];

/** Sets the bounds to hold the first `segments` segments. */
export function boundRoute({ points, bounds, radius }: Route, segments: number): void {
  for (let axis = 0; axis < 3; axis++) {
    let least = points[axis] as number;
    let greatest = least;
    for (let at = 3 + axis; at < 3 * segments + 3; at += 3) {
      const value = points[at] as number;
      if (value < least) least = value;
      else if (value > greatest) greatest = value;
    }
    bounds[axis] = least - radius - CLEAR_GAP;
    bounds[axis + 3] = greatest + radius + CLEAR_GAP;
  }
}

/** How many segments, up to `segments`, are surely clear of a shape. All that lies beyond a plane that touches a convex shape is. */
export function clearLegsOf(shape: Shape, route: Route, segments: number): number {
  const { points, radius } = route;
  let clear = 0;
  while (clear < segments) {
    const from = pointOf(route, clear);
    const { distance, normal } = shape.separation(from);
    if (distance <= radius + CLEAR_GAP) return clear;
    const least = normal[0] * from[0] + normal[1] * from[1] + normal[2] * from[2] - distance + radius + CLEAR_GAP;

    const before = clear;
    for (let at = 3 * clear + 3; clear < segments; at += 3, clear++) {
      if (
        normal[0] * (points[at] as number) +
          normal[1] * (points[at + 1] as number) +
          normal[2] * (points[at + 2] as number) <=
        least
      )
        break;
    }
    if (clear === before) return clear;
  }
  return clear;
}
