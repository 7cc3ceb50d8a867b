import { boundsOf, triangleSeparation } from '#core/collision/shapes';
import { createWorld } from '#core/collision/world';
import { placeMesh } from '#core/mesh/placement';

/** One triangle as a plain shape: the slow reference that the mesh queries are compared with. */
export const triangleShape = (name, a, b, c) => ({
  name,
  bounds: boundsOf([a, b, c]),
  separation: (point) => triangleSeparation(a, b, c, point),
});

export const meshWorld = (mesh, placement = { position: [0, 0, 0], rotation: [0, 0, 0], scale: 1 }) =>
  createWorld([placeMesh(mesh, '', placement)]);
