import { greatest } from 'd3-array';
import { boundsOf } from '../collision/shapes';
import { add, cross, distance, dot, length, mapVector, subtract, type Vector } from '../math/vector';

/** Steps along each axis. On such a grid, doubles tell exactly which side of a plane a point is on, so no face folds over. */
const GRID = 2 ** 16;

interface HullFace {
  readonly corners: readonly [number, number, number];
  readonly normal: Vector;
}

function hullOnGrid(points: readonly Vector[]): HullFace[] {
  const at = (index: number): Vector => points[index] as Vector;
  const furthest = (measure: (index: number) => number): number => greatest(points.keys(), (one) => measure(one)) ?? 0;
  const face = (p: number, q: number, r: number): HullFace => ({
    corners: [p, q, r],
    normal: cross(subtract(at(q), at(p)), subtract(at(r), at(p))),
  });
  const above = ({ corners, normal }: HullFace, index: number): number =>
    dot(normal, subtract(at(index), at(corners[0])));

  const a = furthest((index) => distance(at(index), at(0)));
  const b = furthest((index) => distance(at(index), at(a)));
  const c = furthest((index) => length(face(a, b, index).normal));
  const base = face(a, b, c);
  if (length(base.normal) === 0) return [];
  const d = furthest((index) => Math.abs(above(base, index)));
  // A pyramid over flat points has their outline as its base.
  if (above(base, d) === 0)
    return hullOnGrid([...points, add(at(a), mapVector(base.normal, Math.sign))]).filter(
      ({ corners }) => !corners.includes(points.length),
    );

  let faces = [base, face(a, c, b)];
  for (const index of [d, ...points.keys()]) {
    const seen = new Set(faces.filter((one) => above(one, index) > 0));
    const edges = [...seen].flatMap(({ corners: [p, q, r] }) => [[p, q] as const, [q, r] as const, [r, p] as const]);
    const inner = new Set(edges.map(([from, to]) => to * points.length + from));
    const horizon = edges.filter(([from, to]) => !inner.has(from * points.length + to));
    faces = [...faces.filter((one) => !seen.has(one)), ...horizon.map(([from, to]) => face(from, to, index))];
  }
  return faces;
}

/** Three indices for each triangle around the points. Flat points give their outline, filled, and a line gives nothing. */
export function convexHull(points: readonly Vector[]): number[] {
  if (points.length < 3) return [];
  const { min, max } = boundsOf(points);
  const snapped = points.map((point) =>
    mapVector(point, (part, axis) => Math.round((GRID * (part - min[axis])) / (max[axis] - min[axis])) || 0),
  );
  return hullOnGrid(snapped).flatMap(({ corners }) => corners);
}
