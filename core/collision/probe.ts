import { CLEAR_GAP, CONTACT_DISTANCE, GRAZING_COSINE } from '../tolerances';
import { type Cells, RUN_BOUNDS, SLAB } from './cells';
import { BOUNDS, GROUP, LINKS, type Pieces, SOLID } from './pieces';

/** In radii. A sweep that is shorter than this fills its own bounds well enough for them to be the whole test. */
const SHORT = 16;

/**
 * Finds what a moving sphere touches or may touch. Every question to a world is this one walk. It runs for each tick of
 * each flight, so it is in plain numbers, and a world fills its one probe in place.
 */
export class Probe {
  fromX = 0.5;
  fromY = 0.5;
  fromZ = 0.5;
  deltaX = 0.5;
  deltaY = 0.5;
  deltaZ = 0.5;
  radius = 0.5;
  /** The first triangle that is met on its face, or -1, and the share of the sweep up to there. */
  face = -1;
  fraction = 0.5;
  /** The first `count` of these may be touched sooner: a solid, or a triangle at an edge or from the start. */
  readonly others: number[] = [];
  count = 0;
  /** Of the cell that it looked in. */
  list = 0;
  private readonly box = new Float64Array(6);

  constructor(
    readonly pieces: Pieces,
    readonly cells: Cells,
  ) {}

  /** Returns whether it found anything. */
  search(): boolean {
    const { box, fromX, fromY, fromZ } = this;
    const reach = this.radius + CLEAR_GAP;
    const toX = fromX + this.deltaX;
    const toY = fromY + this.deltaY;
    const toZ = fromZ + this.deltaZ;
    box[0] = Math.min(fromX, toX) - reach;
    box[1] = Math.min(fromY, toY) - reach;
    box[2] = Math.min(fromZ, toZ) - reach;
    box[3] = Math.max(fromX, toX) + reach;
    box[4] = Math.max(fromY, toY) + reach;
    box[5] = Math.max(fromZ, toZ) + reach;
    this.face = -1;
    this.fraction = 1;
    this.count = 0;

    const list = this.cells.around(box);
    this.list = list;
    const { lists } = this.cells;
    const last = (lists[list] as number) | 0;
    for (let run = list + 1; run < last; ) {
      const x = lists[run] as number;
      const y = lists[run + 1] as number;
      const z = lists[run + 2] as number;
      const least = (lists[run + 3] as number) - reach;
      const most = (lists[run + 4] as number) + reach;
      const end = (lists[run + 5] as number) | 0;
      const before = fromX * x + fromY * y + fromZ * z;
      const after = toX * x + toY * y + toZ * z;
      if (
        !(before > most && after > most) &&
        !(before < least && after < least) &&
        this.overlaps(lists, run + RUN_BOUNDS)
      )
        for (let at = run + SLAB; at < end; at++) {
          const piece = (lists[at] as number) | 0;
          if (this.overlaps(this.pieces.bounds, BOUNDS * piece)) this.consider(piece);
        }
      run = end;
    }

    // A face that was found late rules out most of those that came before it.
    const { others, count } = this;
    if (this.face >= 0 && count > 0) {
      this.count = 0;
      for (let at = 0; at < count; at++) this.consider(others[at] as number);
    }
    return this.face >= 0 || this.count > 0;
  }

  private overlaps(bounds: Float64Array, at: number): boolean {
    const { box } = this;
    return (
      (bounds[at] as number) <= (box[3] as number) &&
      (bounds[at + 3] as number) >= (box[0] as number) &&
      (bounds[at + 1] as number) <= (box[4] as number) &&
      (bounds[at + 4] as number) >= (box[1] as number) &&
      (bounds[at + 2] as number) <= (box[5] as number) &&
      (bounds[at + 5] as number) >= (box[2] as number)
    );
  }

  private consider(piece: number): void {
    const { pieces } = this;
    const sort = pieces.links[LINKS * piece];
    if (sort !== GROUP) {
      if (sort === SOLID ? this.crosses(piece) : this.mayTouch(piece)) this.others[this.count++] = piece;
    } else if (this.crosses(piece)) {
      pieces.open(piece);
      const end = pieces.links[LINKS * piece + 3] as number;
      for (let part = pieces.links[LINKS * piece + 2] as number; part < end; part++)
        if (this.overlaps(pieces.bounds, BOUNDS * part)) this.consider(part);
    }
  }

  /** Whether the sweep's line passes through a piece's bounds, before the face that it has met. */
  private crosses(piece: number): boolean {
    const { deltaX, deltaY, deltaZ } = this;
    const reach = this.radius + CLEAR_GAP;
    if (deltaX * deltaX + deltaY * deltaY + deltaZ * deltaZ < SHORT * SHORT * reach * reach) return true;
    const { bounds } = this.pieces;
    let enters = 0;
    let leaves = this.fraction;
    for (let axis = 0; axis < 3; axis++) {
      const along = axis === 0 ? deltaX : axis === 1 ? deltaY : deltaZ;
      // With no motion along an axis, the sweep's bounds have said all that there is to say.
      if (along === 0) continue;
      const from = axis === 0 ? this.fromX : axis === 1 ? this.fromY : this.fromZ;
      const toLeast = ((bounds[BOUNDS * piece + axis] as number) - reach - from) / along;
      const toGreatest = ((bounds[BOUNDS * piece + 3 + axis] as number) + reach - from) / along;
      const near = along > 0 ? toLeast : toGreatest;
      const far = along > 0 ? toGreatest : toLeast;
      if (near > enters) enters = near;
      if (far < leaves) leaves = far;
    }
    return enters <= leaves;
  }

  /**
   * Whether a triangle needs a closer look. It does not if the sweep is never near its plane, or is beyond one edge
   * while it is, or meets its face, which is then noted.
   */
  private mayTouch(triangle: number): boolean {
    const { planes, links } = this.pieces;
    const plane = links[LINKS * triangle + 1] as number;
    const { fromX, fromY, fromZ, deltaX, deltaY, deltaZ, radius, fraction } = this;
    const reach = radius + CLEAR_GAP;
    const normalX = planes[plane] as number;
    const normalY = planes[plane + 1] as number;
    const normalZ = planes[plane + 2] as number;
    const before = fromX * normalX + fromY * normalY + fromZ * normalZ - (planes[plane + 3] as number);
    const rise = deltaX * normalX + deltaY * normalY + deltaZ * normalZ;
    const height = Math.abs(before);
    const closing = before > 0 ? -rise : rise;
    const nearest = closing > 0 ? height - closing * fraction : height;
    if (nearest > reach) return false;

    // As in `sweepShape`, it stops just short.
    const lands = (height - radius - CONTACT_DISTANCE / 2) / closing;
    const enters = height > reach ? (height - reach) / closing : 0;
    // The sphere's section in the plane is no wider than this.
    const width = nearest > 0 ? reach * reach - nearest * nearest : reach * reach;
    let isOnFace =
      height > reach &&
      lands <= fraction &&
      closing * closing > GRAZING_COSINE * GRAZING_COSINE * (deltaX * deltaX + deltaY * deltaY + deltaZ * deltaZ);
    for (let at = plane + 4; at < plane + 16; at += 4) {
      const outX = planes[at] as number;
      const outY = planes[at + 1] as number;
      const outZ = planes[at + 2] as number;
      const beyond = fromX * outX + fromY * outY + fromZ * outZ - (planes[at + 3] as number);
      const leaving = deltaX * outX + deltaY * outY + deltaZ * outZ;
      const least = beyond + leaving * (leaving > 0 ? enters : fraction);
      if (least > 0 && least * least > width) return false;
      if (!(beyond + leaving * lands < 0)) isOnFace = false;
    }
    if (!isOnFace) return true;
    if (this.face < 0 || lands < fraction) {
      this.face = triangle;
      this.fraction = lands;
    }
    return false;
  }
}
