import { dot, lerp, subtract, type Vector, ZERO } from '../math/vector';
import { BOUNDS, CORNERS, GROUP, LINKS, type Pieces, SOLID, TRIANGLE, withRoom } from './pieces';
import type { Bounds } from './shape';

// Most questions are about a step of a few cm, and many are asked in one place. So space is halved into cells, as questions
// come, and each remembers which pieces are near it. A question goes to the smallest cell that holds all of it.

/** cm. A cell lists what is within half of its own size from it. */
const SMALLEST = 48;
/** Of a cell's size: the largest group that stays closed, and the thickest slab. */
const CLOSED = 1.5;
const THICKEST = 0.5;
/** A cell with no more triangles is not halved. One with a solid is, since that slab is good only near where it was made. */
const FEW = 6;

/**
 * A cell's list is where it ends, and then runs of pieces that lie between two planes. Each run has the planes' normal, their
 * two offsets, where it ends, its bounds, and its pieces. These are in the order of the tree, so no answer depends on which cell gave it.
 */
export const RUN_BOUNDS = 6;
export const SLAB = 12;
const MOST_IN_A_RUN = 4;

/** A cell is where its list is, and where its eight children are. */
const CELL = 2;
const UNMADE = -1;
const WHOLE = 0;

const heightOf = (points: Float64Array, point: number, x: number, y: number, z: number): number =>
  (points[3 * point] as number) * x + (points[3 * point + 1] as number) * y + (points[3 * point + 2] as number) * z;

export class Cells {
  lists = new Float64Array(64);
  used = 0;
  private cells = new Int32Array(CELL);
  private cellsUsed = CELL;
  private readonly levels: number = 0;
  /** The root's least corner. */
  private readonly originX: number = 0.5;
  private readonly originY: number = 0.5;
  private readonly originZ: number = 0.5;
  /** The way to the last cell that was found, from which the next is seldom far: the cell at each level, and its place. */
  private readonly way = new Int32Array(32);
  private level = 0;
  private i = 0;
  private j = 0;
  private k = 0;

  /** All the pieces so far are the top of the tree, and `bounds` holds those that have an end. */
  constructor(
    private readonly pieces: Pieces,
    { min, max }: Bounds,
  ) {
    const extent = Math.max(SMALLEST, ...subtract(max, min));
    const center = min[0] <= max[0] ? lerp(min, max, 0.5) : ZERO;
    this.levels = Math.min(29, Math.ceil(Math.log2(extent / SMALLEST)) + 1);
    this.level = this.levels;
    const half = SMALLEST * 2 ** (this.levels - 1);
    this.originX = center[0] - half;
    this.originY = center[1] - half;
    this.originZ = center[2] - half;
    this.setUp(
      0,
      Array.from({ length: pieces.count }, (_, piece) => piece),
      center,
      0,
    );
  }

  /** Where the list is for a question that stays within `box`: the least X, Y and Z, and then the greatest. */
  around(box: Float64Array): number {
    const b = box as unknown as readonly [number, number, number, number, number, number];
    const x = ((b[0] + b[3]) * 0.5 - this.originX) * (1 / SMALLEST);
    const y = ((b[1] + b[4]) * 0.5 - this.originY) * (1 / SMALLEST);
    const z = ((b[2] + b[5]) * 0.5 - this.originZ) * (1 / SMALLEST);
    let needed = b[3] - b[0];
    if (b[4] - b[1] > needed) needed = b[4] - b[1];
    if (b[5] - b[2] > needed) needed = b[5] - b[2];
    needed *= 1 / SMALLEST;
    const count = 1 << this.levels;
    if (!(x >= 0 && y >= 0 && z >= 0 && x < count && y < count && z < count && needed < count)) {
      this.level = this.levels;
      return 0;
    }

    const i = x | 0;
    const j = y | 0;
    const k = z | 0;
    const lowest = 32 - Math.clz32(needed | 0);
    let level = Math.max(this.level, lowest, 32 - Math.clz32((i ^ this.i) | (j ^ this.j) | (k ^ this.k)));
    let cell = this.way[level] as number;
    while (level > lowest && this.cells[cell + 1] !== WHOLE) {
      level--;
      const parent = cell;
      cell =
        (this.cells[cell + 1] as number) +
        CELL * (((i >> level) & 1) | (((j >> level) & 1) << 1) | (((k >> level) & 1) << 2));
      if (this.cells[cell] === UNMADE) this.make(cell, parent, level, i, j, k);
      this.way[level] = cell;
    }
    this.level = level;
    this.i = i;
    this.j = j;
    this.k = k;
    return this.cells[cell] as number;
  }

  /**
   * How far the cell that was found last, with its `list`, shows a sphere's way through `points` to be clear. It takes
   * the segment to start from, which must start in that cell, and returns the first that needs a closer look.
   */
  skim(list: number, points: Float64Array, first: number, segments: number, reach: number): number {
    const { lists, level } = this;
    const size = SMALLEST * (1 << level);
    const room = level === this.levels ? Infinity : size - reach;
    const middleX = this.originX + ((this.i >> level) + 0.5) * size;
    const middleY = this.originY + ((this.j >> level) + 0.5) * size;
    const middleZ = this.originZ + ((this.k >> level) + 0.5) * size;
    let clear = first;
    for (let at = 3 * first + 3; clear < segments; at += 3, clear++) {
      const isInside =
        Math.abs((points[at] as number) - middleX) < room &&
        Math.abs((points[at + 1] as number) - middleY) < room &&
        Math.abs((points[at + 2] as number) - middleZ) < room;
      if (!isInside) break;
    }
    const last = (lists[list] as number) | 0;
    for (let run = list + 1; run < last && clear > first; run = (lists[run + 5] as number) | 0) {
      const x = lists[run] as number;
      const y = lists[run + 1] as number;
      const z = lists[run + 2] as number;
      const least = (lists[run + 3] as number) - reach;
      const most = (lists[run + 4] as number) + reach;
      let point = first;
      let height = heightOf(points, point, x, y, z);
      if (height > most) while (height > most && ++point <= clear) height = heightOf(points, point, x, y, z);
      else while (height < least && ++point <= clear) height = heightOf(points, point, x, y, z);
      clear = Math.max(first, point - 1);
    }
    return clear;
  }

  private make(cell: number, parent: number, level: number, i: number, j: number, k: number): void {
    const { pieces, lists } = this;
    const size = SMALLEST * 2 ** level;
    const x = this.originX + ((i >> level) + 0.5) * size;
    const y = this.originY + ((j >> level) + 0.5) * size;
    const z = this.originZ + ((k >> level) + 0.5) * size;
    const near: number[] = [];

    function gather(piece: number): void {
      const { bounds, links, planes } = pieces;
      const at = BOUNDS * piece;
      let largest = 0;
      for (let axis = 0; axis < 3; axis++) {
        const middle = axis === 0 ? x : axis === 1 ? y : z;
        const least = bounds[at + axis] as number;
        const most = bounds[at + 3 + axis] as number;
        if (least > middle + size || most < middle - size) return;
        if (most - least > largest) largest = most - least;
      }
      if (links[LINKS * piece] === TRIANGLE) {
        const plane = links[LINKS * piece + 1] as number;
        const a = planes[plane] as number;
        const b = planes[plane + 1] as number;
        const c = planes[plane + 2] as number;
        if (
          Math.abs(a * x + b * y + c * z - (planes[plane + 3] as number)) >
          size * (Math.abs(a) + Math.abs(b) + Math.abs(c))
        )
          return;
      } else if (links[LINKS * piece] === GROUP && largest > CLOSED * size) {
        pieces.open(piece);
        for (
          let part = pieces.links[LINKS * piece + 2] as number;
          part < (pieces.links[LINKS * piece + 3] as number);
          part++
        )
          gather(part);
        return;
      }
      near.push(piece);
    }

    const list = this.cells[parent] as number;
    for (let run = list + 1; run < (lists[list] as number); run = (lists[run + 5] as number) | 0)
      for (let at = run + SLAB; at < (lists[run + 5] as number); at++) gather((lists[at] as number) | 0);
    this.setUp(cell, near, [x, y, z], size);
  }

  private setUp(cell: number, near: readonly number[], center: Vector, size: number): void {
    const { links, bounds } = this.pieces;
    const isFew =
      near.length <= FEW &&
      near.every((piece) => links[LINKS * piece] === TRIANGLE || bounds[BOUNDS * piece] === -Infinity);
    this.cells = withRoom(this.cells, this.cellsUsed + 8 * CELL);
    this.cells[cell] = this.writeList(near, center, THICKEST * size);
    this.cells[cell + 1] = isFew ? WHOLE : this.cellsUsed;
    if (isFew) return;
    this.cells.fill(UNMADE, this.cellsUsed, this.cellsUsed + 8 * CELL);
    this.cellsUsed += 8 * CELL;
  }

  private writeList(near: readonly number[], center: Vector, thickest: number): number {
    const { pieces, used: list } = this;
    const { links, planes, bounds } = pieces;
    this.lists = withRoom(this.lists, list + 1 + (SLAB + 1) * near.length);
    const { lists } = this;
    let [end, run, lastSort] = [list + 1, 0, SOLID];

    function startRun(x: number, y: number, z: number, least: number, most: number): void {
      run = end;
      lists[end++] = x;
      lists[end++] = y;
      lists[end++] = z;
      lists[end++] = least;
      lists[end++] = most;
      lists.fill(Infinity, run + RUN_BOUNDS, run + RUN_BOUNDS + 3).fill(-Infinity, run + RUN_BOUNDS + 3, run + SLAB);
      end = run + SLAB;
    }

    /** Whether the present run's slab can take a triangle in too. */
    function widen(corners: number): boolean {
      let least = lists[run + 3] as number;
      let most = lists[run + 4] as number;
      for (let at = corners; at < corners + 9; at += 3) {
        const height =
          (lists[run] as number) * (planes[at] as number) +
          (lists[run + 1] as number) * (planes[at + 1] as number) +
          (lists[run + 2] as number) * (planes[at + 2] as number);
        if (height < least) least = height;
        if (height > most) most = height;
      }
      if (most - least > thickest) return false;
      lists[run + 3] = least;
      lists[run + 4] = most;
      return true;
    }

    for (const piece of near) {
      const sort = links[LINKS * piece] as number;
      const plane = links[LINKS * piece + 1] as number;
      if (sort === SOLID) {
        // All of a convex solid is behind any plane that touches it.
        const { distance, normal } = pieces.shapeOf(piece).separation(center);
        startRun(normal[0], normal[1], normal[2], -Infinity, dot(normal, center) - distance);
      } else if (sort === GROUP) {
        // Its slab is level, and is that of its bounds.
        if (lastSort !== GROUP || end - run - SLAB >= MOST_IN_A_RUN) startRun(0, 0, 1, Infinity, -Infinity);
        lists[run + 3] = Math.min(lists[run + 3] as number, bounds[BOUNDS * piece + 2] as number);
        lists[run + 4] = Math.max(lists[run + 4] as number, bounds[BOUNDS * piece + 5] as number);
      } else if (lastSort !== TRIANGLE || !widen(plane + CORNERS)) {
        const offset = planes[plane + 3] as number;
        startRun(planes[plane] as number, planes[plane + 1] as number, planes[plane + 2] as number, offset, offset);
      }
      for (let side = 0; side < BOUNDS; side++) {
        const [own, all] = [bounds[BOUNDS * piece + side] as number, lists[run + RUN_BOUNDS + side] as number];
        if (side < 3 ? own < all : own > all) lists[run + RUN_BOUNDS + side] = own;
      }
      lastSort = sort;
      lists[end++] = piece;
      lists[run + 5] = end;
    }
    lists[list] = end;
    this.used = end;
    return list;
  }
}
