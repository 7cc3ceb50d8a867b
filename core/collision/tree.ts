import { mapVector, type Vector, ZERO } from '../math/vector';
import type { Bounds } from './shape';

/**
 * A bounding volume hierarchy over numbered items: a mesh's triangles, or a level's solids and meshes. It is one flat array,
 * so it can be sent to a worker. A node is four slots, and the root comes first. A slot is the middle of a box, half of
 * its size, and its content: the number of a node, or an item's number with its bits flipped, or 0 for nothing.
 */
export type Tree = Float32Array;

export const SLOT = 7;
export const NODE = 4 * SLOT;

/** cm. The usual size of an item: the geometric mean, over a sample, of its longest side. */
export function grainOf(tree: Tree): number {
  const stride = SLOT * (1 + 2 * Math.floor(tree.length / SLOT / 2000));
  let [sum, count] = [0, 0];
  for (let slot = 0; slot < tree.length; slot += stride) {
    if ((tree[slot + 6] as number) >= 0) continue;
    sum += Math.log(1 + 2 * Math.max(tree[slot + 3] as number, tree[slot + 4] as number, tree[slot + 5] as number));
    count++;
  }
  return count > 0 ? Math.exp(sum / count) : Infinity;
}

/** In order, every item whose box `enters` accepts, along with all of the boxes above it. */
export function itemsWhere(tree: Tree, enters: (bounds: Bounds) => boolean, node = 0, found: number[] = []): number[] {
  for (let slot = NODE * node; slot < NODE * (node + 1); slot += SLOT) {
    const content = tree[slot + 6] as number;
    const corner = (side: number): Vector =>
      mapVector(ZERO, (_, axis) => (tree[slot + axis] as number) + side * (tree[slot + 3 + axis] as number));
    if (content === 0 || !enters({ min: corner(-1), max: corner(1) })) continue;
    if (content < 0) found.push(~content);
    else itemsWhere(tree, enters, content, found);
  }
  return found;
}
