import { range } from 'd3-array';
import type { PathPoint } from '#core/flight/trace';
import { axesOf } from '#core/math/rotator';
import { addScaled, distance, lerp, type Vector } from '#core/math/vector';
import { type Segment, segmentsAlong } from '../../scene/Lines';

/** cm. What leaves from the eyes is drawn from this far out, or it would fill the view. */
export const NEAR_EYE = 70;

export function trailSegments(path: readonly PathPoint[]): Segment[] {
  const points = path.map(({ position }) => position);
  const [start] = points;
  const first = start ? points.findIndex((point) => distance(point, start) > NEAR_EYE) : -1;
  const [near, far] = [points[first - 1], points[first]];
  if (!start || !near || !far) return [];
  const share = (NEAR_EYE - distance(near, start)) / (distance(far, start) - distance(near, start));
  return segmentsAlong([lerp(near, far, share), ...points.slice(first)]);
}

const RING_PIECES = 48;

/** A level circle. */
export const ringAround = (center: Vector, radius: number): Segment[] =>
  segmentsAlong(
    range(RING_PIECES + 1).map((piece) =>
      addScaled(center, axesOf([0, (360 * piece) / RING_PIECES, 0]).forward, radius),
    ),
  );
