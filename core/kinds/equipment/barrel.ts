import type { Bounds } from '../../collision/shape';
import { mapVector, type Vector } from '../../math/vector';
import type { Equipment } from './fields';

const AXES = {
  '+X': [1, 0, 0],
  '-X': [-1, 0, 0],
  '+Y': [0, 1, 0],
  '-Y': [0, -1, 0],
  '+Z': [0, 0, 1],
  '-Z': [0, 0, -1],
} as const satisfies Record<string, Vector>;

/** It reaches further ahead of its origin than behind, above or below, and twice as far as to either side. */
const liesAlongX = ({ min, max }: Bounds): boolean =>
  max[0] >= Math.max(-min[0], -2 * min[1], 2 * max[1], -min[2], max[2]);

/** The way that the item's barrel points, in its own frame. Null for a mesh that does not show it, until the user says. */
export function barrelOf({ Model, MeshBarrel, mesh, AttachOffsetFP }: Equipment): Vector | null {
  const said = Model === 'Mesh' ? MeshBarrel : '+X';
  const axis = said === 'Auto' ? mesh && liesAlongX(mesh.bounds) && AXES['+X'] : AXES[said];
  return axis ? mapVector(axis, (part, index) => (AttachOffsetFP.Scale3D[index] < 0 ? -part : part)) : null;
}

/** The item has a sight, and nothing tells which way its mesh points. */
export const needsBarrel = (item: Equipment): boolean => item.HasADS && item.mesh !== undefined && !barrelOf(item);
