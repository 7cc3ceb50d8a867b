import { BufferAttribute, BufferGeometry } from 'three';
import { type Box, boxCorners } from '#core/collision/shapes';
import { BOX_EDGES } from '#core/level/section';
import { ZERO } from '#core/math/vector';
import { toSceneArray } from './coordinates';

/** Each face as indices into `boxCorners`, wound to face outward in the scene. */
const FACES = [
  [1, 5, 7, 3],
  [0, 2, 6, 4],
  [2, 3, 7, 6],
  [0, 4, 5, 1],
  [4, 6, 7, 5],
  [0, 1, 3, 2],
] as const;
const TRIANGLES = FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

/** Built from the very corners that collide, so that what is seen is what is hit. */
function geometryOf(boxes: readonly Box[], order: readonly number[]): BufferGeometry {
  const points = boxes.map(boxCorners).flatMap((corners) => order.map((index) => corners[index] ?? ZERO));
  return new BufferGeometry().setAttribute('position', new BufferAttribute(toSceneArray(points), 3));
}

export function boxFaces(boxes: readonly Box[]): BufferGeometry {
  const geometry = geometryOf(boxes, TRIANGLES);
  geometry.computeVertexNormals();
  return geometry;
}

export const boxEdges = (boxes: readonly Box[]): BufferGeometry => geometryOf(boxes, BOX_EDGES.flat());
