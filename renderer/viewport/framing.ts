import { boundsOf } from '#core/collision/shapes';
import { type Axes, toLocal, toWorld } from '#core/math/rotator';
import { distance, lerp, subtract, type Vector } from '#core/math/vector';

/** cm. A throw that goes nowhere still gets a view with some room in it. */
const MIN_MARGIN = 60;
/** Of the points' size, where that is less: a figure needs no such room. */
const MARGIN_SHARE = 0.08;

function marginFor(points: readonly Vector[]): number {
  const { min, max } = boundsOf(points);
  return Math.min(MIN_MARGIN, MARGIN_SHARE * distance(min, max)) || MIN_MARGIN;
}

/**
 * The nearest place from which a camera with these axes sees every point, and a point for it to orbit.
 * `spread` is the tangent of half the usable field of view, across and up.
 */
export function fitPerspective(
  points: readonly Vector[],
  axes: Axes,
  spread: readonly [number, number],
): { eye: Vector; target: Vector } {
  const local = points.map((point) => toLocal(axes, point));
  const margin = marginFor(points);
  // Slide each side of the frustum in until it touches a point: opposite sides then meet at the camera.
  const enclose = (axis: 1 | 2, tangent: number): { depth: number; middle: number } => {
    const reach = (sign: number): number =>
      local.reduce((most, point) => Math.max(most, sign * point[axis] - tangent * point[0]), -Infinity) + margin;
    const [high, low] = [reach(1), reach(-1)];
    return { depth: -(high + low) / (2 * tangent), middle: (high - low) / 2 };
  };
  const [across, up] = [enclose(1, spread[0]), enclose(2, spread[1])];
  const { min, max } = boundsOf(local);
  return {
    eye: toWorld(axes, [Math.min(across.depth, up.depth), across.middle, up.middle]),
    target: toWorld(axes, [(min[0] + max[0]) / 2, across.middle, up.middle]),
  };
}

/** The middle of the points, and how wide and high they are as a camera with these axes sees them. */
export function fitOrthographic(
  points: readonly Vector[],
  axes: Axes,
): { target: Vector; width: number; height: number } {
  const { min, max } = boundsOf(
    points.map((point) => toLocal(axes, point)),
    marginFor(points),
  );
  const [, width, height] = subtract(max, min);
  return { target: toWorld(axes, lerp(min, max, 0.5)), width, height };
}
