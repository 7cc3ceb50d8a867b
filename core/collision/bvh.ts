import { AXES, subtract } from '../math/vector';
import { CONTACT_DISTANCE } from '../tolerances';
import type { BoundedShape, Bounds } from './shape';
import { boundsOf } from './shapes';
import type { Sweep } from './sweep';

const SHAPES_PER_LEAF = 2;

/** A bounding volume hierarchy: a branch has children, a leaf has shapes. */
export interface Bvh {
  readonly bounds: Bounds;
  readonly children: readonly Bvh[];
  readonly shapes: readonly BoundedShape[];
}

/** Halves the shapes along their longest axis, so that the depth is logarithmic whatever their layout. */
export function buildBvh(shapes: readonly BoundedShape[]): Bvh {
  const bounds = boundsOf(shapes.flatMap((shape) => [shape.bounds.min, shape.bounds.max]));
  if (shapes.length <= SHAPES_PER_LEAF) return { bounds, children: [], shapes };

  const [depth, width, height] = subtract(bounds.max, bounds.min);
  const axis = depth >= width && depth >= height ? 0 : width >= height ? 1 : 2;
  const place = ({ bounds: { min, max } }: BoundedShape): number => min[axis] + max[axis];
  const sorted = shapes.toSorted((a, b) => place(a) - place(b));
  const middle = sorted.length >> 1;
  return { bounds, children: [buildBvh(sorted.slice(0, middle)), buildBvh(sorted.slice(middle))], shapes: [] };
}

/**
 * Calls `visit` with each shape that the sweep might touch. It returns the fraction of the sweep that still matters,
 * so that whatever lies behind a hit is never opened.
 */
export function visitAlong(
  node: Bvh,
  sweep: Sweep,
  maxFraction: number,
  visit: (shape: BoundedShape, maxFraction: number) => number,
): number {
  if (!crosses(node.bounds, sweep, maxFraction)) return maxFraction;
  let reach = maxFraction;
  for (const shape of node.shapes) reach = visit(shape, reach);
  for (const child of node.children) reach = visitAlong(child, sweep, reach, visit);
  return reach;
}

function crosses({ min, max }: Bounds, { from, delta, radius }: Sweep, maxFraction: number): boolean {
  const margin = radius + CONTACT_DISTANCE;
  let enter = 0;
  let leave = maxFraction;
  for (const axis of AXES) {
    const low = min[axis] - margin - from[axis];
    const high = max[axis] + margin - from[axis];
    const travel = delta[axis];
    if (travel === 0) {
      if (low > 0 || high < 0) return false;
    } else {
      enter = Math.max(enter, (travel > 0 ? low : high) / travel);
      leave = Math.min(leave, (travel > 0 ? high : low) / travel);
      if (enter > leave) return false;
    }
  }
  return true;
}
