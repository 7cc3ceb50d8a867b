import type { Route } from '../collision/route';
import { CLEAR_GAP } from '../tolerances';
import type { Mesh } from './mesh';
import { type Columns, firstLegOver, UNKNOWN } from './mesh-columns';

/** Deeper than any hierarchy that the builder makes. Past it, a node keeps its parent's segments. */
const MAX_DEPTH = 256;

// Scratch. For each open node: where it ends, and the first and last segment that come near it.
const openUntil = new Uint32Array(MAX_DEPTH);
const firstSegments = new Int32Array(MAX_DEPTH);
const lastSegments = new Int32Array(MAX_DEPTH);

/** The first of these segments that comes near a triangle's plane, or else `last + 1`. */
function firstLegNear(
  { positions, indices }: Mesh,
  triangle: number,
  points: Float64Array,
  reach: number,
  first: number,
  last: number,
): number {
  const a = 3 * (indices[3 * triangle] as number);
  const b = 3 * (indices[3 * triangle + 1] as number);
  const c = 3 * (indices[3 * triangle + 2] as number);
  const x = positions[a] as number;
  const y = positions[a + 1] as number;
  const z = positions[a + 2] as number;
  const firstX = (positions[b] as number) - x;
  const firstY = (positions[b + 1] as number) - y;
  const firstZ = (positions[b + 2] as number) - z;
  const secondX = (positions[c] as number) - x;
  const secondY = (positions[c + 1] as number) - y;
  const secondZ = (positions[c + 2] as number) - z;
  const normalX = firstY * secondZ - firstZ * secondY;
  const normalY = firstZ * secondX - firstX * secondZ;
  const normalZ = firstX * secondY - firstY * secondX;
  const slab = reach * Math.sqrt(normalX * normalX + normalY * normalY + normalZ * normalZ);
  const plane = x * normalX + y * normalY + z * normalZ;

  let before = 0;
  for (let point = first; point <= last + 1; point++) {
    const at = 3 * point;
    const height =
      (points[at] as number) * normalX +
      (points[at + 1] as number) * normalY +
      (points[at + 2] as number) * normalZ -
      plane;
    if (point > first && !(before > slab && height > slab) && !(before < -slab && height < -slab)) return point - 1;
    before = height;
  }
  return last + 1;
}

export function clearLegsOfMesh(columns: Columns, route: Route, segments: number): number {
  const clear = firstLegOver(columns, route.points, segments, route.radius + CLEAR_GAP);
  return clear === UNKNOWN ? walk(columns.mesh, route, segments) : clear;
}

/** Walks the hierarchy once for a whole route. Each node narrows the run of segments that its children need look at. */
function walk(mesh: Mesh, { points, bounds, radius }: Route, segments: number): number {
  const { boxes, past, first: triangles } = mesh;
  const reach = radius + CLEAR_GAP;
  const leastX = bounds[0] as number;
  const leastY = bounds[1] as number;
  const leastZ = bounds[2] as number;
  const greatestX = bounds[3] as number;
  const greatestY = bounds[4] as number;
  const greatestZ = bounds[5] as number;
  let clear = segments;
  let depth = 0;
  openUntil[0] = past.length;
  firstSegments[0] = 0;
  lastSegments[0] = segments - 1;

  for (let node = 0; node < past.length && clear > 0; ) {
    const after = past[node] as number;
    const box = 6 * node;
    if (
      (boxes[box] as number) > greatestX ||
      (boxes[box + 3] as number) < leastX ||
      (boxes[box + 1] as number) > greatestY ||
      (boxes[box + 4] as number) < leastY ||
      (boxes[box + 5] as number) < leastZ ||
      (boxes[box + 2] as number) > greatestZ
    ) {
      node = after;
      continue;
    }
    while (node >= (openUntil[depth] as number)) depth--;
    let first = firstSegments[depth] as number;
    let last = Math.min(lastSegments[depth] as number, clear - 1);
    // A segment is dropped from either end while both of its points are beyond one face.
    for (let axis = 2; axis >= 0 && first <= last; axis--) {
      const least = (boxes[box + axis] as number) - reach;
      const greatest = (boxes[box + 3 + axis] as number) + reach;
      const start = points[3 * first + axis] as number;
      if (start > greatest) while (first <= last && (points[3 * first + 3 + axis] as number) > greatest) first++;
      else if (start < least) while (first <= last && (points[3 * first + 3 + axis] as number) < least) first++;
      const end = points[3 * last + 3 + axis] as number;
      if (end > greatest) while (first <= last && (points[3 * last + axis] as number) > greatest) last--;
      else if (end < least) while (first <= last && (points[3 * last + axis] as number) < least) last--;
    }

    if (first > last) {
      node = after;
    } else if (after === node + 1) {
      for (
        let triangle = triangles[node] as number;
        triangle < (triangles[after] as number) && first <= last;
        triangle++
      ) {
        const near = firstLegNear(mesh, triangle, points, reach, first, last);
        if (near <= last) clear = near;
        last = Math.min(last, clear - 1);
      }
      node = after;
    } else {
      if (depth < MAX_DEPTH - 1) {
        depth++;
        openUntil[depth] = after;
        firstSegments[depth] = first;
        lastSegments[depth] = last;
      }
      node++;
    }
  }
  return clear;
}
