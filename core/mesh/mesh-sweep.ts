import type { Sweep } from '../collision/sweep';
import { CLEAR_GAP, CONTACT_DISTANCE, GRAZING_COSINE } from '../tolerances';
import type { Mesh } from './mesh';
import { type Columns, firstLegOver, found, UNKNOWN } from './mesh-columns';

// Which triangles a sweep touches, or may touch. It runs for every step near a mesh, so it is in plain numbers.

// Scratch.
const segment = new Float64Array(6);

/** The answer to the last question. It is filled in place. */
export interface Nearby {
  /** The first triangle that is met on its face, or -1. */
  face: number;
  /** Of the sweep, up to that face. */
  fraction: number;
  /** The first `count` of these may be touched sooner, at an edge or from the start. */
  readonly others: number[];
  count: number;
}

const nearby: Nearby = { face: -1, fraction: 0.5, others: [], count: 0 };

/** In radii. A sweep that is shorter than this fills its own bounds well enough for them to be the whole test. */
const SHORT = 16;

/** Whether the sweep's line passes through a node's box, before the face that it has met. */
function crosses(boxes: Float32Array, at: number, { from, delta, radius }: Sweep): boolean {
  const reach = radius + CLEAR_GAP;
  let enters = 0;
  let leaves = nearby.fraction;
  for (let axis = 0; axis < 3; axis++) {
    const along = delta[axis] as number;
    // With no motion along an axis, the sweep's bounds have said all that there is to say.
    if (along === 0) continue;
    const toLeast = ((boxes[at + axis] as number) - reach - (from[axis] as number)) / along;
    const toGreatest = ((boxes[at + 3 + axis] as number) + reach - (from[axis] as number)) / along;
    const near = along > 0 ? toLeast : toGreatest;
    const far = along > 0 ? toGreatest : toLeast;
    if (near > enters) enters = near;
    if (far < leaves) leaves = far;
  }
  return enters <= leaves;
}

function walk(mesh: Mesh, sweep: Sweep): void {
  const { boxes, past, first } = mesh;
  const { from, delta, radius } = sweep;
  const reach = radius + CLEAR_GAP;
  const x = +delta[0];
  const y = +delta[1];
  const z = +delta[2];
  const leastX = from[0] + Math.min(x, 0) - reach;
  const leastY = from[1] + Math.min(y, 0) - reach;
  const leastZ = from[2] + Math.min(z, 0) - reach;
  const greatestX = from[0] + Math.max(x, 0) + reach;
  const greatestY = from[1] + Math.max(y, 0) + reach;
  const greatestZ = from[2] + Math.max(z, 0) + reach;
  const isLong = x * x + y * y + z * z > SHORT * SHORT * reach * reach;

  for (let node = 0; node < past.length; ) {
    const at = 6 * node;
    const after = past[node] as number;
    if (
      (boxes[at] as number) > greatestX ||
      (boxes[at + 3] as number) < leastX ||
      (boxes[at + 1] as number) > greatestY ||
      (boxes[at + 4] as number) < leastY ||
      (boxes[at + 5] as number) < leastZ ||
      (boxes[at + 2] as number) > greatestZ ||
      (isLong && !crosses(boxes, at, sweep))
    ) {
      node = after;
      continue;
    }
    if (after === node + 1) {
      for (let triangle = first[node] as number; triangle < (first[after] as number); triangle++)
        if (mayTouch(mesh, triangle, sweep)) nearby.others[nearby.count++] = triangle;
    }
    node++;
  }
}

export function trianglesNear(columns: Columns, sweep: Sweep): Nearby {
  const { mesh } = columns;
  const { from, delta, radius } = sweep;
  for (let axis = 0; axis < 3; axis++) {
    segment[axis] = from[axis] as number;
    segment[axis + 3] = (from[axis] as number) + (delta[axis] as number);
  }
  nearby.face = -1;
  nearby.fraction = 1;
  nearby.count = 0;
  if (firstLegOver(columns, segment, 1, radius + CLEAR_GAP) === UNKNOWN) walk(mesh, sweep);
  else {
    for (let at = 0; at < found.count; at++) {
      const triangle = found.triangles[at] as number;
      if (mayTouch(mesh, triangle, sweep)) nearby.others[nearby.count++] = triangle;
    }
  }

  // A face that was found late rules out most of those that came before it.
  if (nearby.face >= 0) {
    const { others, count } = nearby;
    nearby.count = 0;
    for (let at = 0; at < count; at++)
      if (mayTouch(mesh, others[at] as number, sweep)) others[nearby.count++] = others[at] as number;
  }
  return nearby;
}

/**
 * Whether a triangle needs a closer look. It does not if the sweep is never near its plane, or is beyond one edge
 * while it is, or meets its face, which is then noted.
 */
function mayTouch({ positions, indices }: Mesh, triangle: number, { from, delta, radius }: Sweep): boolean {
  const maxFraction = nearby.fraction;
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

  const reach = radius + CLEAR_GAP;
  const size = Math.sqrt(normalX * normalX + normalY * normalY + normalZ * normalZ);
  const slab = reach * size;
  const fromX = from[0] - x;
  const fromY = from[1] - y;
  const fromZ = from[2] - z;
  const deltaX = +delta[0];
  const deltaY = +delta[1];
  const deltaZ = +delta[2];
  const before = fromX * normalX + fromY * normalY + fromZ * normalZ;
  const rise = deltaX * normalX + deltaY * normalY + deltaZ * normalZ;
  const height = Math.abs(before);
  const closing = before > 0 ? -rise : rise;
  if (height > slab && height - closing * maxFraction > slab) return false;

  const enters = height > slab ? (height - slab) / closing : 0;
  // As in `sweepShape`, it stops just short.
  const lands = (height - (radius + CONTACT_DISTANCE / 2) * size) / closing;
  let onFace =
    height > slab &&
    lands <= maxFraction &&
    closing > GRAZING_COSINE * size * Math.sqrt(deltaX * deltaX + deltaY * deltaY + deltaZ * deltaZ);
  for (let edge = 0; edge < 3; edge++) {
    const alongX = edge === 0 ? firstX : edge === 1 ? -secondX : secondX - firstX;
    const alongY = edge === 0 ? firstY : edge === 1 ? -secondY : secondY - firstY;
    const alongZ = edge === 0 ? firstZ : edge === 1 ? -secondZ : secondZ - firstZ;
    const outX = alongY * normalZ - alongZ * normalY;
    const outY = alongZ * normalX - alongX * normalZ;
    const outZ = alongX * normalY - alongY * normalX;
    const beyond = fromX * outX + fromY * outY + fromZ * outZ - (edge === 2 ? size * size : 0);
    const leaving = deltaX * outX + deltaY * outY + deltaZ * outZ;
    const least = beyond + leaving * (leaving > 0 ? enters : maxFraction);
    if (least > 0 && least * least > slab * slab * (alongX * alongX + alongY * alongY + alongZ * alongZ)) return false;
    if (!(beyond + leaving * lands < 0)) onFace = false;
  }
  if (!onFace) return true;
  if (nearby.face < 0 || lands < maxFraction) {
    nearby.face = triangle;
    nearby.fraction = lands;
  }
  return false;
}
