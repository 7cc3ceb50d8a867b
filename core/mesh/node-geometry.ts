import { type Accessor, MathUtils, type mat4, type Node, Primitive, type vec3, type vec4 } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { INSTANCING } from './gltf-extensions';
import { product, transformedOn } from './matrix';
import { skinningOf } from './skin';

// The triangles of one node of a glTF file, where they really are: morphed, skinned, instanced and placed.

const CM_PER_METRE = 100;
const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

export function countTriangles(primitive: Primitive): number {
  const corners = (primitive.getIndices() ?? primitive.getAttribute('POSITION'))?.getCount() ?? 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Math.floor(corners / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(0, corners - 2) : 0;
}

const instancesOf = (node: Node): InstancedMesh | null => node.getExtension<InstancedMesh>(INSTANCING);

export const copiesOf = (node: Node): number => instancesOf(node)?.listAttributes()[0]?.getCount() ?? 1;

/** Where each copy of a node stands. Without instancing there is one. */
export function placesOf(node: Node): mat4[] {
  const [world, instances] = [node.getWorldMatrix(), instancesOf(node)];
  if (!instances) return [world];
  return Array.from({ length: copiesOf(node) }, (_, copy) => {
    const part = (name: string, usual: number[]): number[] =>
      instances.getAttribute(name)?.getElement(copy, []) ?? usual;
    const [move, turn, size] = [
      part('TRANSLATION', [0, 0, 0]),
      part('ROTATION', [0, 0, 0, 1]),
      part('SCALE', [1, 1, 1]),
    ];
    return product(world, MathUtils.compose(move as vec3, turn as vec4, size as vec3, [...world]));
  });
}

/** The morph targets that the file shows by default, each with its weight. */
function morphsOf(node: Node, primitive: Primitive): (readonly [Accessor, number])[] {
  const weights = node.getWeights().length > 0 ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
  return primitive.listTargets().flatMap((target, index) => {
    const [offsets, weight] = [target.getAttribute('POSITION'), weights[index]];
    return offsets && weight ? [[offsets, weight] as const] : [];
  });
}

/** From glTF's metres with Y up to Unreal's centimetres with Z up. */
export function writePositions(
  node: Node,
  primitive: Primitive,
  source: Accessor,
  matrix: mat4,
  into: Float32Array,
): void {
  const [point, offset, morphs] = [[0, 0, 0], [0, 0, 0], morphsOf(node, primitive)];
  const skinning = instancesOf(node) ? null : skinningOf(node, primitive);
  for (let vertex = 0; vertex < source.getCount(); vertex++) {
    source.getElement(vertex, point);
    for (const [offsets, weight] of morphs) {
      offsets.getElement(vertex, offset);
      for (let axis = 0; axis < 3; axis++) (point[axis] as number) += weight * (offset[axis] as number);
    }
    const placing = skinning?.(vertex) ?? matrix;
    for (let axis = 0; axis < 3; axis++)
      into[3 * vertex + axis] = transformedOn((3 - axis) % 3, placing, point) * CM_PER_METRE;
  }
}

export function writeIndices(primitive: Primitive, vertices: number, base: number, into: Uint32Array): void {
  const listed = primitive.getIndices()?.getArray();
  const mode = primitive.getMode();
  for (let at = 0; at < into.length; at++) {
    const corner = at % 3;
    const place = mode === TRIANGLES ? at : mode === TRIANGLE_FAN && corner === 0 ? 0 : (at - corner) / 3 + corner;
    const vertex = listed ? (listed[place] as number) : place;
    if (!(vertex >= 0 && vertex < vertices))
      throw new Error('It is damaged: a triangle refers to a vertex that is not there.');
    into[at] = base + vertex;
  }
}
