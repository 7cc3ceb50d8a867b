import type { mat4, Node, Primitive, Skin } from '@gltf-transform/core';
import { memoize } from '../base/memoize';
import { product } from './matrix';

const posesOf = memoize((skin: Skin): mat4[] =>
  skin.listJoints().map((joint, index) => {
    const inverseBind = skin.getInverseBindMatrices()?.getElement<number[]>(index, []);
    return inverseBind ? product(joint.getWorldMatrix(), inverseBind as mat4) : joint.getWorldMatrix();
  }),
);

/**
 * By vertex, the matrix that its joints give it in the file's rest pose. glTF ignores a skinned node's own transform.
 * Each call reuses one array. Null for a vertex with no weights, and in place of the function for a mesh with no skin.
 */
export function skinningOf(node: Node, primitive: Primitive): ((vertex: number) => mat4 | null) | null {
  const skin = node.getSkin();
  const sets = primitive.listSemantics().flatMap((semantic) => {
    const joints = semantic.startsWith('JOINTS_') && primitive.getAttribute(semantic);
    const weights = joints && primitive.getAttribute(semantic.replace('JOINTS', 'WEIGHTS'));
    return joints && weights ? { joints, weights } : [];
  });
  if (!skin || sets.length === 0) return null;
  const poses = posesOf(skin);
  const blend = new Array<number>(16) as mat4;
  const [indices, shares] = [
    [0, 0, 0, 0],
    [0, 0, 0, 0],
  ];
  return (vertex) => {
    blend.fill(0);
    for (const { joints, weights } of sets) {
      joints.getElement(vertex, indices);
      weights.getElement(vertex, shares);
      shares.forEach((share, place) => {
        if (share === 0) return;
        const pose = poses[indices[place] as number];
        if (!pose) throw new Error('It is damaged: a vertex refers to a joint that is not there.');
        for (let at = 0; at < 16; at++) (blend[at] as number) += share * (pose[at] as number);
      });
    }
    // The last element is the sum of the weights. Rounded weights miss 1, which would move a vertex far from the origin.
    const total = blend[15];
    if (total === 0) return null;
    for (let at = 0; at < 16; at++) (blend[at] as number) /= total;
    return blend;
  };
}
