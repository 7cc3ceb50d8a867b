import { type ReactNode, useEffect } from 'react';
import { BufferAttribute, BufferGeometry, type Material, type Matrix4 } from 'three';
import { memoize } from '#core/base/memoize';
import type { Mesh } from '#core/mesh/mesh';
import { type Placement, placer } from '#core/mesh/placement';
import { matrixToScene } from './coordinates';

export type ShownMesh = Placement & { readonly mesh: Mesh };

/** Over the very arrays that collide, and shared by all who draw it. */
export const geometryOf = memoize(({ positions, indices, colours }: Mesh) => {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices, 1));
  return colours ? geometry.setAttribute('color', new BufferAttribute(colours, 4, true)) : geometry;
});

export const solidOf = (placed: ShownMesh): { geometry: BufferGeometry; matrix: Matrix4 } => ({
  geometry: geometryOf(placed.mesh),
  matrix: matrixToScene(placer(placed)),
});

interface Props {
  readonly placed: ShownMesh;
  /** Or a material as the child. It must show both sides, and need no normals. */
  readonly material?: Material;
  readonly customDepthMaterial?: Material;
  readonly castShadow?: boolean;
  readonly receiveShadow?: boolean;
  readonly renderOrder: number;
  readonly children?: ReactNode;
}

export function MeshView({ placed, ...rest }: Props): ReactNode {
  const { geometry, matrix } = solidOf(placed);
  // If another view still draws it, three.js uploads it again.
  useEffect(() => () => geometry.dispose(), [geometry]);
  return (
    <mesh
      {...rest}
      geometry={geometry}
      matrix={matrix}
      matrixAutoUpdate={false}
      matrixWorldNeedsUpdate
      frustumCulled={false}
    />
  );
}
