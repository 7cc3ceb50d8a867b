import { buildTree } from '../collision/build-tree';
import type { Mesh, Triangles } from './mesh';

/** For each triangle, the least X, Y and Z, and then the greatest. */
function boxesOf({ positions, indices }: Triangles): Float64Array {
  const boxes = new Float64Array(2 * indices.length);
  for (let at = 0; at < indices.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[3 * (indices[at] as number) + axis] as number;
      const b = positions[3 * (indices[at + 1] as number) + axis] as number;
      const c = positions[3 * (indices[at + 2] as number) + axis] as number;
      boxes[2 * at + axis] = Math.min(a, b, c);
      boxes[2 * at + 3 + axis] = Math.max(a, b, c);
    }
  }
  return boxes;
}

/** There must be at least one triangle. They are put in the tree's order, so that neighbours are close in memory too. */
export function buildMesh(triangles: Triangles): Mesh {
  const { tree, order, bounds } = buildTree(boxesOf(triangles));
  const indices = triangles.indices.map(
    (_, at) => triangles.indices[3 * (order[(at / 3) | 0] as number) + (at % 3)] as number,
  );
  const owners = order.map((triangle) => triangles.owners[triangle] as number);
  // Spelled out: a spread gives each mesh a hidden class of its own, and every query then slows down.
  const { positions, colours, parts, nodes } = triangles;
  return { positions, colours, indices, owners, parts, nodes, tree, bounds };
}
