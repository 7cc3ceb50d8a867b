import type { Bounds } from '../collision/shape';
import type { Vector } from '../math/vector';

/** Triangles in Unreal's axes and centimetres. */
export interface Triangles {
  /** X, Y and Z of each vertex. */
  readonly positions: Float32Array;
  /** For each vertex, linear red, green and blue, and whether the file gives it a colour. Null if it gives none. */
  readonly colours: Uint16Array | null;
  /** Three vertices for each triangle. */
  readonly indices: Uint32Array;
  /** For each triangle, which of the `parts` it belongs to. */
  readonly owners: Uint32Array;
  /** A solid of the file. `convex` marks a `UCX_` companion, whose `name` is that of what it stands for. */
  readonly parts: readonly { readonly name: string; readonly convex: boolean; readonly node?: string }[];
  /** Every node of the file that has triangles, solid or not. */
  readonly nodes?: readonly MeshNode[];
}

export interface MeshNode {
  readonly name: string;
  readonly role: 'solid' | 'collider' | 'replaced' | 'lod';
  /** For a collider, the name of the node that it stands for. Null if there is none. */
  readonly standsFor?: string | null;
  readonly triangles: number;
  /** cm, in the file's own frame. Null where it has no corner that is a number, or was too large to look at. */
  readonly bounds: Bounds | null;
  /** Why it could not be loaded, as the end of a sentence that names it. */
  readonly fault?: string;
}

/**
 * Triangles under a bounding volume hierarchy, in flat arrays that can be sent to a worker. Nodes are in the order of
 * a walk: the next one is a node's first child, or for a leaf, the node past it.
 */
export interface Mesh extends Triangles {
  /** For each node, the least X, Y and Z and then the greatest. */
  readonly boxes: Float32Array;
  /** For each node, where the walk goes if it passes that node by. */
  readonly past: Uint32Array;
  /** For each node, its first triangle. One more entry closes the last. */
  readonly first: Uint32Array;
}

/** Values with a `mesh` field get this beside it, once the file has been loaded. */
export interface WithMesh {
  readonly mesh?: Mesh;
}

export const isMesh = (value: unknown): value is Mesh =>
  typeof value === 'object' && value !== null && 'past' in value && value.past instanceof Uint32Array;

export const triangleCount = ({ indices }: Pick<Triangles, 'indices'>): number => indices.length / 3;

const vectorAt = (numbers: Float32Array, at: number): Vector => [
  numbers[at] as number,
  numbers[at + 1] as number,
  numbers[at + 2] as number,
];

export const cornerOf = ({ positions, indices }: Triangles, triangle: number, corner: number): Vector =>
  vectorAt(positions, 3 * (indices[3 * triangle + corner] as number));

export const cornersOf = (mesh: Triangles, triangle: number): [Vector, Vector, Vector] => [
  cornerOf(mesh, triangle, 0),
  cornerOf(mesh, triangle, 1),
  cornerOf(mesh, triangle, 2),
];

/** By default, of the whole mesh. */
export const boundsOfNode = ({ boxes }: Mesh, node = 0): Bounds => ({
  min: vectorAt(boxes, 6 * node),
  max: vectorAt(boxes, 6 * node + 3),
});

/** The triangles of every leaf that `enters` accepts, along with all of the nodes above it. */
export function trianglesWhere(mesh: Mesh, enters: (bounds: Bounds) => boolean): number[] {
  const found: number[] = [];
  for (let node = 0; node < mesh.past.length; ) {
    const past = mesh.past[node] as number;
    const entered = enters(boundsOfNode(mesh, node));
    if (entered && past === node + 1) {
      for (let triangle = mesh.first[node] as number; triangle < (mesh.first[past] as number); triangle++)
        found.push(triangle);
    }
    node = entered ? node + 1 : past;
  }
  return found;
}
