import type { PlacedMesh } from '../collision/shape';
import { boundsOf, cornersOfBounds } from '../collision/shapes';
import { axesOf, type Rotator, toWorld } from '../math/rotator';
import { addScaled, type Vector } from '../math/vector';
import type { Mesh } from './mesh';

export interface Placement {
  readonly position: Vector;
  readonly rotation: Rotator;
  readonly scale: number;
}

/** From a mesh's own space to the level's. */
export function placer({ position, rotation, scale: size }: Placement): (point: Vector) => Vector {
  const axes = axesOf(rotation);
  return (point) => addScaled(position, toWorld(axes, point), size);
}

/** `name` is for a part that has none. */
export function placeMesh(mesh: Mesh, name: string, placement: Placement): PlacedMesh {
  const { tree, positions, indices, owners, parts } = mesh;
  const { forward, right, up } = axesOf(placement.rotation);
  return {
    bounds: boundsOf(cornersOfBounds(mesh.bounds).map(placer(placement))),
    tree,
    positions,
    indices,
    frame: Float64Array.of(...forward, ...right, ...up, ...placement.position, placement.scale),
    nameOf: (triangle) => parts[owners[triangle] as number]?.name || name,
  };
}
