import { mapVector, type Vector, ZERO } from '../math/vector';
import type { Bounds } from './shape';
import { NODE, SLOT, type Tree } from './tree';

/** Where to split is chosen among so many even places, from a sample of the items. A few are split in the middle. */
const BINS = 8;
const SAMPLE = 61;
const FEW = 24;
/** Below so many nodes, items are just halved, so that no layout makes a tree deep. */
const DEEPEST_SPLIT = 32;

// A box here is six numbers: the least X, Y and Z, and then the greatest.

function empty(boxes: Float64Array, box: number): void {
  for (let at = 6 * box; at < 6 * box + 3; at++) {
    boxes[at] = Infinity;
    boxes[at + 3] = -Infinity;
  }
}

function include(boxes: Float64Array, box: number, others: Float64Array, other: number): void {
  for (let axis = 0, at = 6 * box, from = 6 * other; axis < 3; axis++, at++, from++) {
    if ((others[from] as number) < (boxes[at] as number)) boxes[at] = others[from] as number;
    if ((others[from + 3] as number) > (boxes[at + 3] as number)) boxes[at + 3] = others[from + 3] as number;
  }
}

function areaOf(boxes: Float64Array, box: number): number {
  const x = (boxes[6 * box + 3] as number) - (boxes[6 * box] as number);
  const y = (boxes[6 * box + 4] as number) - (boxes[6 * box + 1] as number);
  const z = (boxes[6 * box + 5] as number) - (boxes[6 * box + 2] as number);
  return x * y + y * z + z * x;
}

const middleOf = (boxes: Float64Array, box: number, axis: number): number =>
  ((boxes[6 * box + axis] as number) + (boxes[6 * box + 3 + axis] as number)) / 2;

// Scratch: a box and a count for each bin, and one box more for sums.
const SUM = BINS;
const bins = new Float64Array(6 * (BINS + 1));
const counts = new Uint32Array(BINS);
const costs = new Float64Array(BINS);

/** The axis on which some items are most spread, their least place there, and the spread. */
function spreadOf(
  boxes: Float64Array,
  from: number,
  to: number,
  stride: number,
): [axis: number, least: number, spread: number] {
  let widest: [number, number, number] = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let most = -Infinity;
    for (let item = from; item < to; item += stride) {
      const middle = middleOf(boxes, item, axis);
      if (middle < least) least = middle;
      if (middle > most) most = middle;
    }
    if (most - least > widest[2]) widest = [axis, least, most - least];
  }
  return widest;
}

/** The first bin of the second part. A sweep meets a box about as often as its area says, so the best has the least area times items. */
function bestSplit(): number {
  empty(bins, SUM);
  for (let bin = 0, count = 0; bin < BINS; bin++) {
    include(bins, SUM, bins, bin);
    count += counts[bin] as number;
    costs[bin] = areaOf(bins, SUM) * count;
  }
  empty(bins, SUM);
  let best = 0;
  let least = Infinity;
  for (let bin = BINS - 1, count = 0; bin > 0; bin--) {
    include(bins, SUM, bins, bin);
    count += counts[bin] as number;
    const cost = areaOf(bins, SUM) * count + (costs[bin - 1] as number);
    if (cost >= least) continue;
    best = bin;
    least = cost;
  }
  return best;
}

function swap(numbers: Float64Array | Uint32Array, a: number, b: number): void {
  const first = numbers[a] as number;
  numbers[a] = numbers[b] as number;
  numbers[b] = first;
}

/** Reorders some items into two parts, and returns where the second starts. */
function split(boxes: Float64Array, order: Uint32Array, from: number, to: number): number {
  const stride = Math.ceil((to - from) / SAMPLE);
  const [axis, least, spread] = spreadOf(boxes, from, to, stride);
  const perBin = spread / (BINS - 0.01);
  if (!(perBin > 1e-6)) return (from + to) >> 1;

  let best = BINS / 2;
  if (to - from > FEW) {
    for (let bin = 0; bin < BINS; bin++) empty(bins, bin);
    counts.fill(0);
    for (let item = from; item < to; item += stride) {
      const bin = ((middleOf(boxes, item, axis) - least) / perBin) | 0;
      include(bins, bin, boxes, item);
      (counts[bin] as number)++;
    }
    best = bestSplit();
  }
  const border = least + best * perBin;
  for (let low = from, high = to - 1; ; low++, high--) {
    while (middleOf(boxes, low, axis) < border) low++;
    while (middleOf(boxes, high, axis) >= border) high--;
    if (low > high) return low;
    swap(order, low, high);
    for (let side = 0; side < 6; side++) swap(boxes, 6 * low + side, 6 * high + side);
  }
}

/** Single precision must not make a box smaller. */
function fillSlot(tree: Tree, slot: number, boxes: Float64Array, box: number, content: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const middle = Math.fround(middleOf(boxes, box, axis));
    const half = Math.max((boxes[6 * box + 3 + axis] as number) - middle, middle - (boxes[6 * box + axis] as number));
    tree[slot + axis] = middle;
    tree[slot + 3 + axis] = half * (1 + 2 ** -22);
  }
  tree[slot + 6] = content;
}

export interface Built {
  readonly tree: Tree;
  /** For each item of the tree, its number among the boxes that were given. */
  readonly order: Uint32Array;
  readonly bounds: Bounds;
}

/** It reorders `boxes`. */
export function buildTree(boxes: Float64Array): Built {
  const order = new Uint32Array(boxes.length / 6).map((_, item) => item);
  const tree = new Float32Array(NODE * Math.max(1, order.length));
  let nodes = 0;
  /** The box of the node that is being made at each depth. */
  const around = new Float64Array(6 * 2 * DEEPEST_SPLIT);

  /** Where each of a node's parts starts, and where the last ends. The largest is split until there are four. */
  function partsOf(from: number, to: number, depth: number): number[] {
    const ends = [from, to];
    while (ends.length <= Math.min(4, to - from)) {
      let [part, size] = [0, 0];
      for (let other = 0; other < ends.length - 1; other++) {
        const items = (ends[other + 1] as number) - (ends[other] as number);
        if (items > size) [part, size] = [other, items];
      }
      // A part that fits one node stays whole, unless this node has room for each of its items.
      if (size <= 4 && ends.length - 2 + size > 4) break;
      const start = ends[part] as number;
      const isHalved = size <= 4 || depth > DEEPEST_SPLIT;
      for (let at = ends.length; at > part + 1; at--) ends[at] = ends[at - 1] as number;
      ends[part + 1] = isHalved ? start + (size >> 1) : split(boxes, order, start, start + size);
    }
    return ends;
  }

  function addNode(from: number, to: number, depth: number): void {
    const [node, ends] = [nodes++, partsOf(from, to, depth)];
    empty(around, depth);
    for (let part = 0; part < ends.length - 1 && from < to; part++) {
      const start = ends[part] as number;
      const isItem = ends[part + 1] === start + 1;
      const content = isItem ? ~start : nodes;
      if (!isItem) addNode(start, ends[part + 1] as number, depth + 1);
      fillSlot(tree, NODE * node + SLOT * part, isItem ? boxes : around, isItem ? start : depth + 1, content);
      include(around, depth, isItem ? boxes : around, isItem ? start : depth + 1);
    }
  }

  addNode(0, order.length, 0);
  const corner = (at: number): Vector => mapVector(ZERO, (_, axis) => around[at + axis] as number);
  return { tree: tree.slice(0, NODE * nodes), order, bounds: { min: corner(0), max: corner(3) } };
}
