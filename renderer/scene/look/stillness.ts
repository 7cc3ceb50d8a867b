import { Mesh, type Object3D } from 'three';

/** It takes part in shadows and in contact shade. */
export const isSolid = (object: Object3D): object is Mesh =>
  object instanceof Mesh && (object.castShadow || object.receiveShadow);

function solidsIn(scene: Object3D): unknown[] {
  const solids: unknown[] = [];
  scene.updateMatrixWorld();
  scene.traverseVisible((object) => {
    if (!isSolid(object)) return;
    const { geometry, material, customDepthMaterial, castShadow, matrixWorld } = object;
    solids.push(geometry, material, customDepthMaterial, castShadow, ...matrixWorld.elements);
  });
  return solids;
}

const isSame = (now: readonly unknown[], before?: readonly unknown[]): boolean =>
  now.length === before?.length && now.every((item, index) => item === before[index]);

/**
 * Makes a function that tells whether one view's solids are as they were in its last frame, and seen in the same way. Its
 * shadows and contact shade then still hold. A solid that changes its shape must get a new geometry.
 */
export function watchStillness(): (scene: Object3D, outlook: readonly unknown[]) => boolean {
  let last: { readonly outlook: readonly unknown[]; readonly solids?: readonly unknown[] } | undefined;
  return (scene, outlook) => {
    const before = last;
    // While the camera moves, there is no need to look.
    last = { outlook, solids: isSame(outlook, before?.outlook) ? solidsIn(scene) : undefined };
    return last.solids !== undefined && isSame(last.solids, before?.solids);
  };
}
