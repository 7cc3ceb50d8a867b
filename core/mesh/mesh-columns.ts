import { memoize } from '../memoize';
import { boundsOfNode, type Mesh, triangleCount } from './mesh';

// Most of a small query's walk is the way down from the root. Upright columns over the mesh each remember the stretch
// of the walk that holds their leaves, found on first use, so that a query can start there.

const TRIANGLES_PER_COLUMN = 4;
/** A query that covers more columns than this starts at the root. */
const MOST_COLUMNS = 48;

export interface Columns {
  readonly mesh: Mesh;
  readonly leastX: number;
  readonly leastY: number;
  readonly perCm: number;
  readonly countX: number;
  readonly countY: number;
  /** For each column, its first leaf and the node past its last. Both are 0 until it is first used. */
  readonly stretches: Int32Array;
}

/** The nodes from `start` up to `end`. It is filled in place. */
export interface Stretch {
  start: number;
  end: number;
}

export const columnsOf = memoize((mesh: Mesh): Columns => {
  const { min, max } = boundsOfNode(mesh);
  const [sizeX, sizeY] = [max[0] - min[0], max[1] - min[1]];
  const wanted = triangleCount(mesh) / TRIANGLES_PER_COLUMN;
  const perCm = 1 / (Math.max(Math.sqrt((sizeX * sizeY) / wanted), (sizeX + sizeY) / wanted) || 1);
  const [countX, countY] = [Math.floor(sizeX * perCm) + 1, Math.floor(sizeY * perCm) + 1];
  return {
    mesh,
    leastX: min[0],
    leastY: min[1],
    perCm,
    countX,
    countY,
    stretches: new Int32Array(2 * countX * countY),
  };
});

const placeOf = (along: number, count: number): number => (along > 0 ? (along < count ? along | 0 : count - 1) : 0);

function fill({ mesh, leastX, leastY, perCm, countX, countY, stretches }: Columns, x: number, y: number): void {
  const { boxes, past } = mesh;
  const xOf = (at: number): number => placeOf(((boxes[at] as number) - leastX) * perCm, countX);
  const yOf = (at: number): number => placeOf(((boxes[at] as number) - leastY) * perCm, countY);
  let [start, end] = [past.length, 0];
  for (let node = 0; node < past.length; ) {
    const at = 6 * node;
    const holds = xOf(at) <= x && x <= xOf(at + 3) && yOf(at + 1) <= y && y <= yOf(at + 4);
    if (holds && past[node] === node + 1) [start, end] = [Math.min(start, node), node + 1];
    node = holds ? node + 1 : (past[node] as number);
  }
  stretches.set([start, end], 2 * (y * countX + x));
}

/** Sets a stretch that holds every leaf within some bounds, which are the least X, Y and Z and then the greatest. */
export function findStretch(columns: Columns, bounds: Float64Array, stretch: Stretch): void {
  const { leastX, leastY, perCm, countX, countY, stretches } = columns;
  const firstX = placeOf(((bounds[0] as number) - leastX) * perCm, countX);
  const firstY = placeOf(((bounds[1] as number) - leastY) * perCm, countY);
  const lastX = placeOf(((bounds[3] as number) - leastX) * perCm, countX);
  const lastY = placeOf(((bounds[4] as number) - leastY) * perCm, countY);
  let start = columns.mesh.past.length;
  let end = 0;
  if ((lastX - firstX + 1) * (lastY - firstY + 1) > MOST_COLUMNS) {
    stretch.start = 0;
    stretch.end = start;
    return;
  }
  for (let y = firstY; y <= lastY; y++) {
    for (let x = firstX; x <= lastX; x++) {
      const at = 2 * (y * countX + x);
      if (stretches[at] === 0 && stretches[at + 1] === 0) fill(columns, x, y);
      start = Math.min(start, stretches[at] as number);
      end = Math.max(end, stretches[at + 1] as number);
    }
  }
  stretch.start = start;
  stretch.end = end;
}
