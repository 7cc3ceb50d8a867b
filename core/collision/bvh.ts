import { lerp, scale, subtract } from '../math/vector';
import { CONTACT_DISTANCE } from '../tolerances';
import type { Route } from './route';
import type { BoundedShape } from './shape';
import { boundsOf } from './shapes';
import type { Sweep } from './sweep';

/** A node of a bounding volume hierarchy. Its nodes are chained in the order of a walk, which so needs no stack. */
export interface Bvh {
  readonly centerX: number;
  readonly centerY: number;
  readonly centerZ: number;
  /** Half of the bounds' size. */
  readonly extentX: number;
  readonly extentY: number;
  readonly extentZ: number;
  /** A leaf's. */
  readonly shape: BoundedShape | null;
  /** Where the walk goes if it enters these bounds, and where if it passes them by. */
  readonly into: Bvh | null;
  readonly past: Bvh | null;
}

/** Halves the shapes along their longest axis, so that the depth is logarithmic whatever their layout. */
export function buildBvh(shapes: readonly BoundedShape[], past: Bvh | null = null): Bvh | null {
  const [first] = shapes;
  if (!first) return past;
  const { min, max } = boundsOf(
    shapes.flatMap((shape) => [shape.bounds.min, shape.bounds.max]),
    CONTACT_DISTANCE,
  );
  const [centerX, centerY, centerZ] = lerp(min, max, 0.5);
  const [extentX, extentY, extentZ] = scale(subtract(max, min), 0.5);
  const node = (shape: BoundedShape | null, into: Bvh | null): Bvh => ({
    centerX,
    centerY,
    centerZ,
    extentX,
    extentY,
    extentZ,
    shape,
    into,
    past,
  });
  if (shapes.length === 1) return node(first, past);

  const axis = extentX >= extentY && extentX >= extentZ ? 0 : extentY >= extentZ ? 1 : 2;
  const place = ({ bounds }: BoundedShape): number => bounds.min[axis] + bounds.max[axis];
  const sorted = shapes.toSorted((a, b) => place(a) - place(b));
  const middle = sorted.length >> 1;
  return node(null, buildBvh(sorted.slice(0, middle), buildBvh(sorted.slice(middle), past)));
}

/**
 * Walks from `start` to the next leaf whose bounds the sweep crosses, up to `maxFraction` of it. Go on from that
 * leaf's `past`, with a smaller fraction after a hit, so that whatever lies behind is never opened.
 */
export function nextLeaf(start: Bvh | null, { from, delta, radius }: Sweep, maxFraction: number): Bvh | null {
  // The sweep as a middle and a half, for the separating axis test of a segment and a box. It needs no division.
  const halfX = (delta[0] * maxFraction) / 2;
  const halfY = (delta[1] * maxFraction) / 2;
  const halfZ = (delta[2] * maxFraction) / 2;
  const middleX = from[0] + halfX;
  const middleY = from[1] + halfY;
  const middleZ = from[2] + halfZ;
  const spanX = Math.abs(halfX);
  const spanY = Math.abs(halfY);
  const spanZ = Math.abs(halfZ);

  let node = start;
  while (node) {
    const reachX = node.extentX + radius;
    const reachY = node.extentY + radius;
    const reachZ = node.extentZ + radius;
    const awayX = middleX - node.centerX;
    const awayY = middleY - node.centerY;
    const awayZ = middleZ - node.centerZ;
    const apart =
      Math.abs(awayX) > reachX + spanX ||
      Math.abs(awayY) > reachY + spanY ||
      Math.abs(awayZ) > reachZ + spanZ ||
      Math.abs(awayY * halfZ - awayZ * halfY) > reachY * spanZ + reachZ * spanY ||
      Math.abs(awayZ * halfX - awayX * halfZ) > reachZ * spanX + reachX * spanZ ||
      Math.abs(awayX * halfY - awayY * halfX) > reachX * spanY + reachY * spanX;
    if (!apart && node.shape) return node;
    node = apart ? node.past : node.into;
  }
  return null;
}

/** As `nextLeaf`, for the leaves that overlap a route's bounds. */
export function nextLeafNear(start: Bvh | null, { bounds }: Route): Bvh | null {
  let node = start;
  while (node) {
    const apart =
      node.centerX + node.extentX < (bounds[0] as number) ||
      node.centerX - node.extentX > (bounds[3] as number) ||
      node.centerY + node.extentY < (bounds[1] as number) ||
      node.centerY - node.extentY > (bounds[4] as number) ||
      node.centerZ + node.extentZ < (bounds[2] as number) ||
      node.centerZ - node.extentZ > (bounds[5] as number);
    if (!apart && node.shape) return node;
    node = apart ? node.past : node.into;
  }
  return null;
}
