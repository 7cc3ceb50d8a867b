import { range } from 'd3-array';
import { memoize } from '../../base/memoize';
import { cornersOfBounds } from '../../collision/shapes';
import { compose, type Pose, place } from '../../math/quaternion';
import { clamp } from '../../math/scalar';
import { mapVector, type Vector } from '../../math/vector';
import { convexHull } from '../../mesh/convex-hull';
import { type ScaledPose, stretched, transformPoint } from './transform';

// The shapes of simple collision, and the triangles of each where a transform has put it.

/** cm, in the frame of its mesh or component. A capsule's `length` is between the centres of its two ends. */
export type SimpleShape =
  | { readonly type: 'box'; readonly pose: Pose; readonly size: Vector }
  | { readonly type: 'sphere'; readonly pose: Pose; readonly radius: number }
  | { readonly type: 'capsule'; readonly pose: Pose; readonly radius: number; readonly length: number }
  | { readonly type: 'hull'; readonly points: readonly Vector[] };

export interface ShapeSurface {
  /** Three indices of `vertices` for each triangle. */
  readonly corners: readonly number[];
  /** They are made on demand, since a map may have more than can be kept. */
  vertices(): Vector[];
}

/** cm. A round shape gets enough sides to be this near the truth, between these two numbers of them. */
const FACETS = { error: 0.5, least: 12, most: 48 };

const UNIT_BOX = cornersOfBounds({ min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] });
const BOX_CORNERS = convexHull(UNIT_BOX);

const hullOf = memoize(convexHull);

export const ring = (sides: number, radius: number, z: number): Vector[] =>
  range(sides).map((side) => [
    radius * Math.cos((2 * Math.PI * side) / sides),
    radius * Math.sin((2 * Math.PI * side) / sides),
    z,
  ]);

const lofts = new Map<number, number[]>();

/** The triangles of a capsule: rings from each pole to its waist, each joined to the next. */
function loftOf(sides: number): number[] {
  const bands = sides / 2 + 1;
  const corners =
    lofts.get(sides) ??
    range(bands * sides).flatMap((a) => {
      const [b, band] = [a - (a % sides) + ((a + 1) % sides), Math.floor(a / sides)];
      // At a pole, one triangle of each pair has no area.
      return [...(band > 0 ? [a, b, b + sides] : []), ...(band < bands - 1 ? [a, b + sides, a + sides] : [])];
    });
  lofts.set(sides, corners);
  return corners;
}

function capsuleAt(pose: Pose, radius: number, length: number): ShapeSurface {
  const needed = Math.PI / Math.acos(Math.max(0, 1 - FACETS.error / radius));
  const sides = clamp(4 * Math.ceil(needed / 4), FACETS.least, FACETS.most);
  const steps = sides / 4;
  return {
    corners: radius > 0 ? loftOf(sides) : [],
    vertices: () =>
      [-1, 1].flatMap((end) =>
        range(steps + 1).flatMap((step) => {
          const rise = (Math.PI / 2) * (step / steps - Number(end < 0));
          const points = ring(sides, radius * Math.cos(rise), radius * Math.sin(rise) + (end * length) / 2);
          return points.map((point) => place(pose, point));
        }),
      ),
  };
}

/**
 * Only a hull follows an uneven scale exactly. Any other shape keeps its form and its turn: the scale moves its centre,
 * and sizes it along its own axes.
 */
export function surfaceOf(shape: SimpleShape, transform: ScaledPose): ShapeSurface {
  if (shape.type === 'hull')
    return {
      corners: hullOf(shape.points),
      vertices: () => shape.points.map((point) => transformPoint(transform, point)),
    };
  const pose = compose(transform, { ...shape.pose, position: stretched(shape.pose.position, transform.scale) });
  const size = mapVector(transform.scale, Math.abs);
  if (shape.type === 'box') {
    const sides = stretched(shape.size, size);
    return { corners: BOX_CORNERS, vertices: () => UNIT_BOX.map((corner) => place(pose, stretched(corner, sides))) };
  }
  if (shape.type === 'sphere') return capsuleAt(pose, shape.radius * Math.min(...size), 0);
  const height = (shape.length + 2 * shape.radius) * size[2];
  const radius = Math.min(shape.radius * Math.max(size[0], size[1]), height / 2);
  return capsuleAt(pose, radius, height - 2 * radius);
}
