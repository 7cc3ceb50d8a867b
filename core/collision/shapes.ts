import { axesOf, type Rotator, toLocal, toWorld } from '../math/rotator';
import { clamp } from '../math/scalar';
import { add, cross, dot, mapVector, scale, subtract, UP, unit, type Vector } from '../math/vector';
import type { BoundedShape, Bounds, Separation, Shape } from './shape';

/** Everything below Z = 0. */
export const FLOOR: Shape = { name: 'the floor', separation: (point) => ({ distance: point[2], normal: UP }) };

export interface Box {
  readonly center: Vector;
  /** Full extents. */
  readonly size: Vector;
  readonly rotation: Rotator;
}

const beyond = (value: number, limit: number): number => value - clamp(value, -limit, limit);

export function boxShape(name: string, box: Box): BoundedShape {
  const axes = axesOf(box.rotation);
  const half = scale(box.size, 0.5);
  return {
    name,
    bounds: boundsOf(boxCorners(box)),
    separation(point) {
      // In plain numbers, since every sweep near a box comes here several times.
      const { forward, right, up } = axes;
      const x = point[0] - box.center[0];
      const y = point[1] - box.center[1];
      const z = point[2] - box.center[2];
      const ahead = beyond(x * forward[0] + y * forward[1] + z * forward[2], half[0]);
      const aside = beyond(x * right[0] + y * right[1] + z * right[2], half[1]);
      const above = beyond(x * up[0] + y * up[1] + z * up[2], half[2]);
      const distance = Math.sqrt(ahead * ahead + aside * aside + above * above);
      if (distance > 0)
        return { distance, normal: toWorld(axes, [ahead / distance, aside / distance, above / distance]) };

      const local = toLocal(axes, subtract(point, box.center));
      const depths = mapVector(local, (value, axis) => half[axis] - Math.abs(value));
      const depth = Math.min(...depths);
      const nearestFace = depths.lastIndexOf(depth);
      const wayOut = mapVector(local, (value, axis) => (axis === nearestFace ? Math.sign(value) || 1 : 0));
      return { distance: -depth, normal: toWorld(axes, wayOut) };
    },
  };
}

/** The eight corners. Bit 0 of a corner's index chooses the front, bit 1 the right and bit 2 the top. */
export function boxCorners({ center, size, rotation }: Box): Vector[] {
  const axes = axesOf(rotation);
  const corners = cornersOfBounds({ min: scale(size, -0.5), max: scale(size, 0.5) });
  return corners.map((corner) => add(center, toWorld(axes, corner)));
}

export const cornersOfBounds = ({ min, max }: Bounds): Vector[] =>
  Array.from({ length: 8 }, (_, corner) => mapVector(min, (least, axis) => ((corner >> axis) & 1 ? max[axis] : least)));

export function capsuleShape(name: string, bottom: Vector, top: Vector, radius: number): BoundedShape {
  return {
    name,
    bounds: boundsOf([bottom, top], radius),
    separation(point) {
      const { distance, normal } = segmentSeparation(bottom, top, point, [1, 0, 0]);
      return { distance: distance - radius, normal };
    },
  };
}

// What follows runs for every triangle near a sweep, so it is in plain numbers and builds only its result.

/** Whether a point is on the inner side of an edge, seen along the face's normal. */
function withinEdge(from: Vector, to: Vector, point: Vector, normal: Vector): boolean {
  const alongX = to[0] - from[0];
  const alongY = to[1] - from[1];
  const alongZ = to[2] - from[2];
  const x = point[0] - from[0];
  const y = point[1] - from[1];
  const z = point[2] - from[2];
  return (
    (alongY * z - alongZ * y) * normal[0] +
      (alongZ * x - alongX * z) * normal[1] +
      (alongX * y - alongY * x) * normal[2] >
    0
  );
}

export const triangleNormal = (a: Vector, b: Vector, c: Vector): Vector => unit(cross(subtract(b, a), subtract(c, a)));

const nearer = (a: Separation | null, b: Separation): Separation => (!a || b.distance < a.distance ? b : a);

export function triangleSeparation(
  a: Vector,
  b: Vector,
  c: Vector,
  point: Vector,
  normal = triangleNormal(a, b, c),
): Separation {
  // The nearest point is on the face, or else on an edge that the point is beyond.
  let nearest = withinEdge(a, b, point, normal) ? null : segmentSeparation(a, b, point, normal);
  if (!withinEdge(b, c, point, normal)) nearest = nearer(nearest, segmentSeparation(b, c, point, normal));
  if (!withinEdge(c, a, point, normal)) nearest = nearer(nearest, segmentSeparation(c, a, point, normal));
  if (nearest) return nearest;
  const height = dot(subtract(point, a), normal);
  return { distance: Math.abs(height), normal: height < 0 ? scale(normal, -1) : normal };
}

export class Face implements Shape {
  constructor(
    readonly name: string,
    private readonly a: Vector,
    private readonly b: Vector,
    private readonly c: Vector,
    readonly normal: Vector,
  ) {}

  separation(point: Vector): Separation {
    return triangleSeparation(this.a, this.b, this.c, point, this.normal);
  }
}

function segmentSeparation(from: Vector, to: Vector, point: Vector, normalOnSegment: Vector): Separation {
  const alongX = to[0] - from[0];
  const alongY = to[1] - from[1];
  const alongZ = to[2] - from[2];
  const ahead = (point[0] - from[0]) * alongX + (point[1] - from[1]) * alongY + (point[2] - from[2]) * alongZ;
  const fraction = ahead > 0 ? Math.min(1, ahead / (alongX * alongX + alongY * alongY + alongZ * alongZ)) : 0;
  const x = point[0] - (from[0] + alongX * fraction);
  const y = point[1] - (from[1] + alongY * fraction);
  const z = point[2] - (from[2] + alongZ * fraction);
  const distance = Math.sqrt(x * x + y * y + z * z);
  return { distance, normal: distance > 0 ? [x / distance, y / distance, z / distance] : normalOnSegment };
}

export function boundsOf(points: readonly Vector[], margin = 0): Bounds {
  let min: Vector = [Infinity, Infinity, Infinity];
  let max: Vector = [-Infinity, -Infinity, -Infinity];
  for (const point of points) {
    min = mapVector(min, (value, axis) => Math.min(value, point[axis] - margin));
    max = mapVector(max, (value, axis) => Math.max(value, point[axis] + margin));
  }
  return { min, max };
}
