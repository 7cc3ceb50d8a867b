import type { Bounds } from '../collision/shape';
import type { Tree } from '../collision/tree';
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
  /** `collider` is solid too, even if it is hidden. `replaced` has a collider, and `lod` a more detailed version. */
  readonly role: 'solid' | 'collider' | 'replaced' | 'lod' | 'hidden';
  /** For a collider, the name of the node that it stands for. Null if there is none. */
  readonly standsFor?: string | null;
  readonly triangles: number;
  /** cm, in the file's own frame. Null where it has no corner that is a number, or was too large to look at. */
  readonly bounds: Bounds | null;
  /** Why it could not be loaded, as the end of a sentence that names it. */
  readonly fault?: string;
}

/** Triangles under a tree, in flat arrays that can be sent to a worker. */
export interface Mesh extends Triangles {
  readonly tree: Tree;
  readonly bounds: Bounds;
}

/** Values with a `mesh` field get this beside it, once the file has been loaded. */
export interface WithMesh {
  readonly mesh?: Mesh;
}

export const isMesh = (value: unknown): value is Mesh =>
  typeof value === 'object' && value !== null && 'tree' in value && value.tree instanceof Float32Array;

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
