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

/** Every item whose box is the nearest to these bounds, or is no more than `slack` further. Boxes that touch are 0 apart. */
export function nearestItems(tree: Tree, { min, max }: Bounds, slack: number): number[] {
  const found: { item: number; gap: number }[] = [];
  let least = Infinity;

  function gapTo(slot: number): number {
    const along = (axis: 0 | 1 | 2): number => {
      const [middle, half] = [tree[slot + axis] as number, tree[slot + 3 + axis] as number];
      return Math.max(0, middle - half - max[axis], min[axis] - middle - half);
    };
    return Math.hypot(along(0), along(1), along(2));
  }

  function visit(node: number): void {
    const children = [0, 1, 2, 3]
      .map((child) => NODE * node + SLOT * child)
      .map((slot) => ({ content: tree[slot + 6] as number, gap: gapTo(slot) }))
      .filter(({ content }) => content !== 0);
    for (const { content, gap } of children.sort((a, b) => a.gap - b.gap)) {
      if (gap > least + slack) return;
      if (content > 0) visit(content);
      else {
        found.push({ item: ~content, gap });
        least = Math.min(least, gap);
      }
    }
  }

  visit(0);
  return found.filter(({ gap }) => gap <= least + slack).map(({ item }) => item);
}
