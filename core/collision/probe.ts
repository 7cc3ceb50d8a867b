import { CLEAR_GAP, CONTACT_DISTANCE, GRAZING_COSINE } from '../math/tolerances';
import { type Arc, heightOf } from './arc';
import type { PlacedMesh } from './shape';
import { Face } from './shapes';
import type { Sweep } from './sweep';

export const MISSES = 0;
export const LANDS = 1;
export const MAY_TOUCH = 2;

/** One placed triangle and one sweep, in plain numbers that are filled in place. It tells most pairs apart without allocating. */
export class Probe {
  // A fraction as the first value keeps each of these stored as a double.
  private fromX = 0.5;
  private fromY = 0.5;
  private fromZ = 0.5;
  private deltaX = 0.5;
  private deltaY = 0.5;
  private deltaZ = 0.5;
  private radius = 0.5;
  /** The share of the sweep that is looked at. Landing on a face shortens it. */
  fraction = 0.5;
  private normalX = 0.5;
  private normalY = 0.5;
  private normalZ = 0.5;
  private offset = 0.5;
  /** X, Y and Z of each corner, and of the first again. */
  private readonly corners = new Float64Array(12);

  setSweep({ from, delta, radius }: Sweep): void {
    this.radius = radius;
    this.fromX = from[0];
    this.fromY = from[1];
    this.fromZ = from[2];
    this.deltaX = delta[0];
    this.deltaY = delta[1];
    this.deltaZ = delta[2];
    this.fraction = 1;
  }

  setSegment({ points, radius }: Arc, segment: number): void {
    this.radius = radius;
    const at = 3 * segment;
    this.fromX = points[at] as number;
    this.fromY = points[at + 1] as number;
    this.fromZ = points[at + 2] as number;
    this.deltaX = (points[at + 3] as number) - this.fromX;
    this.deltaY = (points[at + 4] as number) - this.fromY;
    this.deltaZ = (points[at + 5] as number) - this.fromZ;
    this.fraction = 1;
  }

  setTriangle({ positions, indices, frame }: PlacedMesh, triangle: number): void {
    const f = frame as unknown as Record<0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12, number>;
    const { corners } = this;
    for (let corner = 0; corner < 3; corner++) {
      const vertex = 3 * (indices[3 * triangle + corner] as number);
      const x = positions[vertex] as number;
      const y = positions[vertex + 1] as number;
      const z = positions[vertex + 2] as number;
      corners[3 * corner] = f[9] + (f[0] * x + f[3] * y + f[6] * z) * f[12];
      corners[3 * corner + 1] = f[10] + (f[1] * x + f[4] * y + f[7] * z) * f[12];
      corners[3 * corner + 2] = f[11] + (f[2] * x + f[5] * y + f[8] * z) * f[12];
    }
    const c = corners as unknown as Record<0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11, number>;
    c[9] = c[0];
    c[10] = c[1];
    c[11] = c[2];
    const x = (c[4] - c[1]) * (c[8] - c[2]) - (c[5] - c[2]) * (c[7] - c[1]);
    const y = (c[5] - c[2]) * (c[6] - c[0]) - (c[3] - c[0]) * (c[8] - c[2]);
    const z = (c[3] - c[0]) * (c[7] - c[1]) - (c[4] - c[1]) * (c[6] - c[0]);
    const twiceArea = Math.sqrt(x * x + y * y + z * z);
    // With its corners in a line, it is only its edges, and has no normal but what rounding would give it.
    const edge = Math.abs(c[3] - c[0]) + Math.abs(c[4] - c[1]) + Math.abs(c[5] - c[2]);
    const size = twiceArea > CONTACT_DISTANCE * edge ? twiceArea : Infinity;
    this.normalX = x / size;
    this.normalY = y / size;
    this.normalZ = z / size;
    this.offset = this.normalX * c[0] + this.normalY * c[1] + this.normalZ * c[2];
  }

  face(name: string): Face {
    const c = this.corners as unknown as Record<0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8, number>;
    return new Face(
      name,
      [c[0], c[1], c[2]],
      [c[3], c[4], c[5]],
      [c[6], c[7], c[8]],
      [this.normalX, this.normalY, this.normalZ],
    );
  }

  /** The first segment from `first` on that comes near the triangle's plane, or `end`. */
  nearPlane({ points, radius }: Arc, first: number, end: number): number {
    const { normalX, normalY, normalZ, offset } = this;
    const reach = radius + CLEAR_GAP;
    const start = heightOf(points, first, normalX, normalY, normalZ) - offset;
    const side = Math.sign(start);
    let segment = first;
    if (side * start > reach)
      while (segment < end && side * (heightOf(points, segment + 1, normalX, normalY, normalZ) - offset) > reach)
        segment++;
    return segment;
  }

  /** It misses if it is never near the triangle's plane, or is beyond one edge while it is. It may touch at an edge, or from the start. */
  meet(): typeof MISSES | typeof LANDS | typeof MAY_TOUCH {
    const { fromX, fromY, fromZ, deltaX, deltaY, deltaZ, normalX, normalY, normalZ, radius, fraction, corners } = this;
    const reach = radius + CLEAR_GAP;
    const before = fromX * normalX + fromY * normalY + fromZ * normalZ - this.offset;
    const rise = deltaX * normalX + deltaY * normalY + deltaZ * normalZ;
    const height = Math.abs(before);
    const closing = before > 0 ? -rise : rise;
    const nearest = closing > 0 ? height - closing * fraction : height;
    if (nearest > reach) return MISSES;

    // As in `sweepShape`, it stops just short.
    const lands = (height - radius - CONTACT_DISTANCE / 2) / closing;
    const enters = height > reach ? (height - reach) / closing : 0;
    // The square of the sphere's widest section in the plane.
    const section = nearest > 0 ? reach * reach - nearest * nearest : reach * reach;
    let isOnFace =
      height > reach &&
      lands <= fraction &&
      closing * closing > GRAZING_COSINE * GRAZING_COSINE * (deltaX * deltaX + deltaY * deltaY + deltaZ * deltaZ);
    for (let at = 0; at < 9; at += 3) {
      const x = corners[at] as number;
      const y = corners[at + 1] as number;
      const z = corners[at + 2] as number;
      const alongX = (corners[at + 3] as number) - x;
      const alongY = (corners[at + 4] as number) - y;
      const alongZ = (corners[at + 5] as number) - z;
      const outX = alongY * normalZ - alongZ * normalY;
      const outY = alongZ * normalX - alongX * normalZ;
      const outZ = alongX * normalY - alongY * normalX;
      const beyond = (fromX - x) * outX + (fromY - y) * outY + (fromZ - z) * outZ;
      const leaving = deltaX * outX + deltaY * outY + deltaZ * outZ;
      const least = beyond + leaving * (leaving > 0 ? enters : fraction);
      if (least > 0 && least * least > section * (outX * outX + outY * outY + outZ * outZ)) return MISSES;
      if (!(beyond + leaving * lands < 0)) isOnFace = false;
    }
    if (!isOnFace) return MAY_TOUCH;
    this.fraction = lands;
    return LANDS;
  }
}
