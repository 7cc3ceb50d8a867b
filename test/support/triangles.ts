import { boundsOf, triangleSeparation } from '#core/collision/shapes';

/** One triangle as a plain shape: the slow reference that the mesh queries are compared with. */
export const triangleShape = (name, a, b, c) => ({
  name,
  bounds: boundsOf([a, b, c]),
  separation: (point) => triangleSeparation(a, b, c, point),
});
