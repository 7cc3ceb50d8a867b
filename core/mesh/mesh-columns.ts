import { triangleNormal } from '../collision/shapes';
import { addScaled, dot, UP, unit, type Vector, ZERO } from '../math/vector';
import { memoize } from '../memoize';
import { boundsOfNode, cornersOf, type Mesh, triangleCount, trianglesWhere } from './mesh';

// A short step need not walk the hierarchy. Upright columns over the mesh each list their triangles, on first use,
// under a roof: a plane that lies on top of them all. Over open ground, most steps are settled by that one plane.

const TRIANGLES_PER_COLUMN = 2;
/** A step that covers more columns than this, or a column with more triangles, is left to the hierarchy. */
const MOST_COLUMNS = 9;
const MOST_TRIANGLES = 48;

/** A list starts with its roof's normal and height, and where it ends. */
const HEAD = 5;
/** Then, for each triangle: its least and greatest X, the same of Y, its plane, and its number. */
const ENTRY = 9;
const UNFILLED = 0;
const CROWDED = -1;

export interface Columns {
  readonly mesh: Mesh;
  readonly leastX: number;
  readonly leastY: number;
  readonly perCm: number;
  readonly countX: number;
  readonly countY: number;
  /** For each column, where its list is. */
  readonly starts: Int32Array;
  lists: Float64Array;
  used: number;
}

export const columnsOf = memoize((mesh: Mesh): Columns => {
  const { min, max } = boundsOfNode(mesh);
  const [sizeX, sizeY] = [max[0] - min[0], max[1] - min[1]];
  const wanted = triangleCount(mesh) / TRIANGLES_PER_COLUMN;
  const perCm = 1 / (Math.max(Math.sqrt((sizeX * sizeY) / wanted), (sizeX + sizeY) / wanted) || 1);
  const [countX, countY] = [Math.floor(sizeX * perCm) + 1, Math.floor(sizeY * perCm) + 1];
  const starts = new Int32Array(countX * countY);
  return {
    mesh,
    leastX: min[0],
    leastY: min[1],
    perCm,
    countX,
    countY,
    starts,
    lists: new Float64Array(1024),
    used: 1,
  };
});

const placeOf = (along: number, count: number): number => (along > 0 ? (along < count ? along | 0 : count - 1) : 0);

/** Makes a column's list, and returns where it is. */
function fill(columns: Columns, x: number, y: number): number {
  const { mesh, leastX, leastY, perCm, countX, countY, used } = columns;
  const holds = (fromX: number, toX: number, fromY: number, toY: number): boolean =>
    placeOf((fromX - leastX) * perCm, countX) <= x &&
    placeOf((toX - leastX) * perCm, countX) >= x &&
    placeOf((fromY - leastY) * perCm, countY) <= y &&
    placeOf((toY - leastY) * perCm, countY) >= y;
  const entries: number[] = [];
  const corners: Vector[] = [];
  let upward = ZERO;
  for (const triangle of trianglesWhere(mesh, ({ min, max }) => holds(min[0], max[0], min[1], max[1]))) {
    const [a, b, c] = cornersOf(mesh, triangle);
    const [fromX, toX] = [Math.min(a[0], b[0], c[0]), Math.max(a[0], b[0], c[0])];
    const [fromY, toY] = [Math.min(a[1], b[1], c[1]), Math.max(a[1], b[1], c[1])];
    if (!holds(fromX, toX, fromY, toY)) continue;
    if (entries.length === ENTRY * MOST_TRIANGLES) return CROWDED;
    const normal = triangleNormal(a, b, c);
    entries.push(fromX, toX, fromY, toY, normal[0], normal[1], normal[2], dot(normal, a), triangle);
    corners.push(a, b, c);
    upward = addScaled(upward, normal, normal[2]);
  }

  const roof = upward[2] > 0 ? unit(upward) : UP;
  const height = corners.reduce((most, corner) => Math.max(most, dot(roof, corner)), -Infinity);
  columns.used += HEAD + entries.length;
  if (columns.used > columns.lists.length) {
    const longer = new Float64Array(2 * columns.used);
    longer.set(columns.lists);
    columns.lists = longer;
  }
  columns.lists.set([...roof, height, columns.used, ...entries], used);
  return used;
}

/** What `firstLegOver` found for the segment that it returned: the first `count` of these, in order. It is filled in place. */
export const found = { triangles: new Int32Array(MOST_COLUMNS * MOST_TRIANGLES), count: 0 };

/** A triangle is listed in each column that it reaches. */
function note(triangle: number): void {
  const { triangles, count } = found;
  let at = count;
  while (at > 0 && (triangles[at - 1] as number) > triangle) at--;
  if (at > 0 && triangles[at - 1] === triangle) return;
  for (let later = count; later > at; later--) triangles[later] = triangles[later - 1] as number;
  triangles[at] = triangle;
  found.count++;
}

export const UNKNOWN = -1;

/** The first segment through `points` that may come within `reach` of a triangle, or else `segments`, or `UNKNOWN`. */
export function firstLegOver(columns: Columns, points: Float64Array, segments: number, reach: number): number {
  const { leastX, leastY, perCm, countX, countY, starts } = columns;
  const top = (columns.mesh.boxes[5] as number) + reach;
  found.count = 0;
  for (let segment = 0; segment < segments; segment++) {
    const fromZ = points[3 * segment + 2] as number;
    const toZ = points[3 * segment + 5] as number;
    if (fromZ > top && toZ > top) continue;
    const fromX = points[3 * segment] as number;
    const fromY = points[3 * segment + 1] as number;
    const toX = points[3 * segment + 3] as number;
    const toY = points[3 * segment + 4] as number;
    const lowX = Math.min(fromX, toX) - reach;
    const highX = Math.max(fromX, toX) + reach;
    const lowY = Math.min(fromY, toY) - reach;
    const highY = Math.max(fromY, toY) + reach;
    const firstX = placeOf((lowX - leastX) * perCm, countX);
    const lastX = placeOf((highX - leastX) * perCm, countX);
    const firstY = placeOf((lowY - leastY) * perCm, countY);
    const lastY = placeOf((highY - leastY) * perCm, countY);
    if ((lastX - firstX + 1) * (lastY - firstY + 1) > MOST_COLUMNS) return UNKNOWN;

    for (let y = firstY; y <= lastY; y++) {
      for (let x = firstX; x <= lastX; x++) {
        if (starts[y * countX + x] === UNFILLED) starts[y * countX + x] = fill(columns, x, y);
        const start = starts[y * countX + x] as number;
        if (start === CROWDED) return UNKNOWN;
        const { lists } = columns;
        const roofX = lists[start] as number;
        const roofY = lists[start + 1] as number;
        const roofZ = lists[start + 2] as number;
        const roof = (lists[start + 3] as number) + reach;
        if (fromX * roofX + fromY * roofY + fromZ * roofZ > roof && toX * roofX + toY * roofY + toZ * roofZ > roof)
          continue;

        const end = (lists[start + 4] as number) | 0;
        for (let at = start + HEAD; at < end; at += ENTRY) {
          if ((lists[at] as number) > highX || (lists[at + 1] as number) < lowX) continue;
          if ((lists[at + 2] as number) > highY || (lists[at + 3] as number) < lowY) continue;
          const normalX = lists[at + 4] as number;
          const normalY = lists[at + 5] as number;
          const normalZ = lists[at + 6] as number;
          const before = fromX * normalX + fromY * normalY + fromZ * normalZ - (lists[at + 7] as number);
          const after = toX * normalX + toY * normalY + toZ * normalZ - (lists[at + 7] as number);
          if (!(before > reach && after > reach) && !(before < -reach && after < -reach))
            note((lists[at + 8] as number) | 0);
        }
      }
    }
    if (found.count > 0) return segment;
  }
  return segments;
}
