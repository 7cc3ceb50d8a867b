import { boundsOf } from '#core/collision/shapes';
import type { Rotator } from '#core/math/rotator';
import { type Axes, toLocal, toWorld } from '#core/math/rotator';
import { distance, lerp, subtract, type Vector } from '#core/math/vector';

/** cm. A throw that goes nowhere still gets a view with some room in it. */
const MIN_MARGIN = 60;
/** Of the points' size, where that is less: a figure needs no such room. */
const MARGIN_SHARE = 0.02;

function marginFor(points: readonly Vector[]): number {
  const { min, max } = boundsOf(points);
  return Math.min(MIN_MARGIN, MARGIN_SHARE * distance(min, max)) || MIN_MARGIN;
}

/** The tangents of the angles from a camera's axis to the edges of the part of its picture that may be filled. */
export interface FieldOfView {
  readonly across: number;
  readonly up: number;
  readonly down: number;
}

/** The nearest place from which a camera with these axes sees every point, and a point for it to orbit. */
export function fitPerspective(
  points: readonly Vector[],
  axes: Axes,
  spread: FieldOfView,
): { eye: Vector; target: Vector } {
  const local = points.map((point) => toLocal(axes, point));
  const margin = marginFor(points);
  // Slide each side of the frustum in until it touches a point: opposite sides then meet at the camera.
  function enclose(axis: 1 | 2, highTangent: number, lowTangent: number) {
    const reach = (sign: number, tangent: number): number =>
      local.reduce((most, point) => Math.max(most, sign * point[axis] - tangent * point[0]), -Infinity) + margin;
    const [high, low] = [reach(1, highTangent), reach(-1, lowTangent)];
    return {
      depth: -(high + low) / (highTangent + lowTangent),
      middleAt: (depth: number) => (high - low + (highTangent - lowTangent) * depth) / 2,
    };
  }
  const [across, up] = [enclose(1, spread.across, spread.across), enclose(2, spread.up, spread.down)];
  const depth = Math.min(across.depth, up.depth);
  const { min, max } = boundsOf(local);
  const at = (forward: number): Vector => toWorld(axes, [forward, across.middleAt(depth), up.middleAt(depth)]);
  return { eye: at(depth), target: at((min[0] + max[0]) / 2) };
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

/** Degrees to add to the pitch and the yaw of the view that a scenario likes best, in order of preference. */
const OTHER_SIDES = [0, -25, 20, -50, 105, 130, 165, -90].flatMap((yaw) =>
  [0, -14, -28].map((pitch) => [pitch, yaw] as const),
);
const STEEPEST = -65;
/** Each step down the list must show this much more of the action to be chosen. */
const RELUCTANCE = 0.015;

export interface Prospect {
  /** The share of the action that is hidden, from 0 to 1. */
  readonly hidden: number;
  /** How far back the camera must stand to hold it all. */
  readonly distance: number;
}

/** The rotation near a preferred one that hides the least, without making the action much smaller. */
export function sideThatSees(preferred: Rotator, prospectFrom: (rotation: Rotator) => Prospect): Rotator {
  const first = prospectFrom(preferred);
  if (first.hidden === 0) return preferred;
  const sides = OTHER_SIDES.map(([down, round], place) => {
    const rotation: Rotator = [Math.max(STEEPEST, preferred[0] + down), preferred[1] + round, 0];
    const { hidden, distance } = prospectFrom(rotation);
    return { rotation, cost: hidden + Math.log(distance / first.distance) + RELUCTANCE * place };
  });
  return sides.reduce((best, side) => (side.cost < best.cost ? side : best)).rotation;
}
