import type { PathPoint } from '#core/flight/trace';
import { distance, lerp, type Vector } from '#core/math/vector';
import { circleAround, type Segment, segmentsAlong } from '../../scene/Lines';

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

export const ringAround = (center: Vector, radius: number): Segment[] =>
  segmentsAlong(circleAround(center, radius, RING_PIECES));
