import { greatest } from 'd3-array';
import { triangleNormal } from '../collision/shapes';
import { addScaled, cross, distance, dot, length, subtract, type Vector } from '../math/vector';

/** Of the points' size. A point that is less far outside a hull adds nothing to it. */
const OUTSIDE = 1e-5;
/** Of the same. Less is rounding, so the point lies in the face's plane. */
const IN_PLANE = 1e-10;

interface HullFace {
  readonly corners: readonly [number, number, number];
  readonly normal: Vector;
}

/** Three indices for each triangle around the points. Flat points give their outline, filled, and a line gives none. */
export function convexHull(points: readonly Vector[]): number[] {
  const at = (index: number): Vector => points[index] as Vector;
  const furthest = (measure: (point: Vector) => number): number =>
    greatest(points.keys(), (index) => measure(at(index))) ?? 0;
  const face = (...corners: [number, number, number]): HullFace => ({
    corners,
    normal: triangleNormal(at(corners[0]), at(corners[1]), at(corners[2])),
  });
  const above = ({ corners, normal }: HullFace, point: Vector): number => dot(normal, subtract(point, at(corners[0])));
  if (points.length < 3) return [];

  const a = furthest((point) => distance(point, at(0)));
  const b = furthest((point) => distance(point, at(a)));
  const size = distance(at(a), at(b));
  const offLine = (point: Vector): number => length(cross(subtract(point, at(a)), subtract(at(b), at(a)))) / size;
  const c = furthest(offLine);
  if (!(offLine(at(c)) > OUTSIDE * size)) return [];
  const base = face(a, b, c);
  const d = furthest((point) => Math.abs(above(base, point)));
  if (Math.abs(above(base, at(d))) <= OUTSIDE * size) {
    // A pyramid over flat points has their outline as its base.
    const apex = addScaled(at(a), base.normal, size);
    const corners = convexHull([...points, apex]);
    return corners.filter(
      (_, corner) => !corners.slice(corner - (corner % 3), corner - (corner % 3) + 3).includes(points.length),
    );
  }

  let faces = [base, face(a, c, b)];
  for (const index of [d, ...points.keys()]) {
    if (!faces.some((one) => above(one, at(index)) > OUTSIDE * size)) continue;
    const seen = new Set(faces.filter((one) => above(one, at(index)) > IN_PLANE * size));
    const edges = [...seen].flatMap(({ corners: [p, q, r] }) => [[p, q] as const, [q, r] as const, [r, p] as const]);
    const inner = new Set(edges.map(([from, to]) => to * points.length + from));
    const horizon = edges.filter(([from, to]) => !inner.has(from * points.length + to));
    faces = [...faces.filter((one) => !seen.has(one)), ...horizon.map(([from, to]) => face(from, to, index))];
  }
  return faces.flatMap(({ corners }) => corners);
}
