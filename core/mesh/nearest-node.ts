import type { Mesh, Node } from '@gltf-transform/core';
import { groupBy } from '../base/group-by';
import { memoize } from '../base/memoize';
import { buildTree } from '../collision/build-tree';
import type { Bounds } from '../collision/shape';
import { boundsOf, cornersOfBounds } from '../collision/shapes';
import { nearestItems } from '../collision/tree';
import { distance, length, mapVector, type Vector, ZERO } from '../math/vector';
import { transformed } from './matrix';

/** m. A collider is modelled by eye, so distances that differ by less say nothing. */
const SLACK = 0.01;

const ownCornersOf = memoize((mesh: Mesh): Vector[] => {
  const sources = mesh.listPrimitives().flatMap((primitive) => primitive.getAttribute('POSITION') ?? []);
  const ends = sources.flatMap((source) => [source.getMinNormalized([]), source.getMaxNormalized([])]);
  return cornersOfBounds(boundsOf(ends.map(([x = 0, y = 0, z = 0]): Vector => [x, y, z])));
});

/** In the file's own metres and axes. A node that is at no finite place is reported when it is loaded. */
const placeOf = memoize((node: Node): { bounds: Bounds; origin: Vector; middle: Vector } => {
  const [matrix, mesh] = [node.getWorldMatrix(), node.getMesh()];
  const bounds = boundsOf((mesh ? ownCornersOf(mesh) : []).map((corner) => transformed(matrix, corner)));
  const middle = mapVector(bounds.min, (least, axis) => (least + bounds.max[axis]) / 2);
  return middle.every((value) => Number.isFinite(Math.fround(value)))
    ? { bounds, middle, origin: transformed(matrix, ZERO) }
    : { bounds: { min: ZERO, max: ZERO }, middle: ZERO, origin: ZERO };
});

function nearestBy(point: 'origin' | 'middle', to: Node, nodes: readonly Node[]): Node[] {
  const distances = nodes.map((node) => distance(placeOf(node)[point], placeOf(to)[point]));
  const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
  return nodes.filter((_, index) => (distances[index] as number) <= least + SLACK);
}

/** A collider may stand a little off its mesh. One that is further away than either is large belongs to something else. */
export function isBeside(collider: Node, node: Node): boolean {
  const [a, b] = [placeOf(collider).bounds, placeOf(node).bounds];
  const gap = mapVector(a.min, (least, axis) => Math.max(0, least - b.max[axis], b.min[axis] - a.max[axis]));
  return length(gap) <= Math.max(distance(a.min, a.max), distance(b.min, b.max));
}

/**
 * Finds which of some nodes a collider lies on: by the gap between their boxes, then by their origins, which a collider
 * shares with its mesh, and then by their middles, since an export may have put every origin at zero. A tie goes to the first.
 */
export function nearestAmong(nodes: readonly Node[]): (collider: Node) => Node | undefined {
  if (nodes.length < 2) return () => nodes[0];
  const places = [...groupBy(nodes, (node) => JSON.stringify(placeOf(node))).values()];
  const distinct = places.flatMap((alike) => alike.slice(0, 1));
  const boxes = distinct.map((node) => placeOf(node).bounds).flatMap(({ min, max }) => [...min, ...max]);
  const { tree, order } = buildTree(Float64Array.from(boxes));
  return (collider) => {
    const nearest = nearestItems(tree, placeOf(collider).bounds, SLACK)
      .map((item) => order[item] as number)
      .sort((a, b) => a - b)
      .map((index) => distinct[index] as Node);
    return nearestBy('middle', collider, nearestBy('origin', collider, nearest))[0];
  };
}
