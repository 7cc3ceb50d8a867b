import { type Mesh, type Triangles, triangleCount } from './mesh';

// The triangles are sorted along a Morton curve, and the hierarchy is read off the sorted codes. Both take linear time.

const LEAF_SIZE = 4;
/** Of a code for each axis, and of one pass of the sort. */
const BITS = 10;
const CELLS = 2 ** BITS;
/** More triangles than this in one cell are sorted again, on a grid of their own. A sky dome leaves few cells for a house. */
const CROWD = 32;

/** Puts two zeros after each of ten bits. */
function spread(bits: number): number {
  let spaced = (bits | (bits << 16)) & 0x030000ff;
  spaced = (spaced | (spaced << 8)) & 0x0300f00f;
  spaced = (spaced | (spaced << 4)) & 0x030c30c3;
  return (spaced | (spaced << 2)) & 0x09249249;
}

/** Three times each triangle's centre, which sorts alike. */
function centresOf({ positions, indices }: Triangles): Float32Array {
  const centres = new Float32Array(indices.length);
  for (let at = 0; at < indices.length; at += 3) {
    const a = 3 * (indices[at] as number);
    const b = 3 * (indices[at + 1] as number);
    const c = 3 * (indices[at + 2] as number);
    for (let axis = 0; axis < 3; axis++) {
      centres[at + axis] =
        (positions[a + axis] as number) + (positions[b + axis] as number) + (positions[c + axis] as number);
    }
  }
  return centres;
}

/** Fills `codes` for the triangles in `order`, on a grid that just holds them. */
function encode(centres: Float32Array, order: Uint32Array, codes: Uint32Array): void {
  const least = Float64Array.of(Infinity, Infinity, Infinity);
  const greatest = least.map((value) => -value);
  for (let at = 0; at < order.length; at++) {
    for (let axis = 0; axis < 3; axis++) {
      const value = centres[3 * (order[at] as number) + axis] as number;
      if (value < (least[axis] as number)) least[axis] = value;
      if (value > (greatest[axis] as number)) greatest[axis] = value;
    }
  }
  const perCell = Math.max(...greatest.map((value, axis) => value - (least[axis] as number))) / (CELLS - 1) || 1;
  for (let at = 0; at < order.length; at++) {
    let code = 0;
    for (let axis = 0; axis < 3; axis++) {
      const cell = ((centres[3 * (order[at] as number) + axis] as number) - (least[axis] as number)) / perCell;
      code |= spread(Math.floor(cell)) << axis;
    }
    codes[at] = code;
  }
}

/** A radix sort of both arrays, by `codes`. */
function sortByCode(order: Uint32Array, codes: Uint32Array): void {
  const [spareOrder, spareCodes] = [new Uint32Array(order.length), new Uint32Array(codes.length)];
  for (let shift = 0; shift < 3 * BITS; shift += BITS) {
    const starts = new Uint32Array(CELLS + 1);
    for (let at = 0; at < codes.length; at++) (starts[(((codes[at] as number) >> shift) % CELLS) + 1] as number)++;
    for (let digit = 1; digit < CELLS; digit++) (starts[digit] as number) += starts[digit - 1] as number;
    for (let at = 0; at < codes.length; at++) {
      const to = (starts[((codes[at] as number) >> shift) % CELLS] as number)++;
      spareOrder[to] = order[at] as number;
      spareCodes[to] = codes[at] as number;
    }
    order.set(spareOrder);
    codes.set(spareCodes);
  }
}

/** Where the highest bit that differs among sorted codes turns to 1. */
function splitOf(codes: Uint32Array, from: number, to: number): number {
  const differing = (codes[from] as number) ^ (codes[to - 1] as number);
  if (differing === 0) return (from + to) >> 1;
  const bit = 1 << (31 - Math.clz32(differing));
  let [low, high] = [from, to - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((codes[middle] as number) & bit) high = middle;
    else low = middle + 1;
  }
  return low;
}

function buildTree(triangles: Triangles): Pick<Mesh, 'past' | 'first'> & { readonly order: Uint32Array } {
  const count = triangleCount(triangles);
  const centres = centresOf(triangles);
  const order = new Uint32Array(count).map((_, index) => index);
  const codes = new Uint32Array(count);
  const [past, first] = [new Uint32Array(2 * count), new Uint32Array(2 * count)];
  let nodes = 0;

  function addNode(from: number, to: number): void {
    const node = nodes++;
    first[node] = from;
    if (to - from > LEAF_SIZE) {
      if (codes[from] === codes[to - 1] && (node === 0 || to - from > CROWD)) {
        encode(centres, order.subarray(from, to), codes.subarray(from, to));
        sortByCode(order.subarray(from, to), codes.subarray(from, to));
      }
      const split = splitOf(codes, from, to);
      addNode(from, split);
      addNode(split, to);
    }
    past[node] = nodes;
  }

  addNode(0, count);
  first[nodes] = count;
  return { order, past: past.slice(0, nodes), first: first.slice(0, nodes + 1) };
}

/** From the last node to the first, so that children come before their parent. */
function boxesOf({ positions, indices, past, first }: Omit<Mesh, 'boxes'>): Float32Array {
  const boxes = new Float32Array(6 * past.length);
  for (let node = past.length - 1; node >= 0; node--) {
    const isLeaf = past[node] === node + 1;
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity;
      let greatest = -Infinity;
      if (isLeaf) {
        for (let at = 3 * (first[node] as number); at < 3 * (first[node + 1] as number); at++) {
          const value = positions[3 * (indices[at] as number) + axis] as number;
          if (value < least) least = value;
          if (value > greatest) greatest = value;
        }
      } else {
        const left = 6 * (node + 1) + axis;
        const right = 6 * (past[node + 1] as number) + axis;
        least = Math.min(boxes[left] as number, boxes[right] as number);
        greatest = Math.max(boxes[left + 3] as number, boxes[right + 3] as number);
      }
      boxes[6 * node + axis] = least;
      boxes[6 * node + axis + 3] = greatest;
    }
  }
  return boxes;
}

/** There must be at least one triangle. */
export function buildMesh(triangles: Triangles): Mesh {
  const { order, past, first } = buildTree(triangles);
  const indices = new Uint32Array(triangles.indices.length);
  const owners = new Uint32Array(order.length);
  for (let at = 0; at < order.length; at++) {
    const triangle = order[at] as number;
    owners[at] = triangles.owners[triangle] as number;
    for (let corner = 0; corner < 3; corner++)
      indices[3 * at + corner] = triangles.indices[3 * triangle + corner] as number;
  }
  // Spelled out: a spread gives each mesh a hidden class of its own, and every query then slows down.
  const { positions, colours, parts, nodes } = triangles;
  const boxes = boxesOf({ positions, colours, indices, owners, parts, past, first });
  return { positions, colours, indices, owners, parts, nodes, past, first, boxes };
}
