import { memoize } from '../base/memoize';
import { unit, type Vector } from '../math/vector';
import { cornerOf, type Mesh } from './mesh';

/** A convex solid around some triangles. */
export interface Hull {
  /** For each of `HULL_DIRECTIONS`, the corner that lies furthest that way. */
  readonly corners: readonly Vector[];
}

/** A body of more pieces than this is too slow to drag, and becomes one. */
const MAX_HULLS = 64;

const STEPS = [-2, -1, 0, 1, 2];

/** 98 directions, the axes and diagonals among them, so that a box is met exactly. */
export const HULL_DIRECTIONS: readonly Vector[] = STEPS.flatMap((x) =>
  STEPS.flatMap((y) => STEPS.map((z): Vector => [x, y, z])),
)
  .filter((step) => step.some((part) => Math.abs(part) === 2))
  .map((step) => unit(step));

/** One for each `UCX_` companion, as the game simulates it, and one around all that has none. */
export const hullsOf = memoize((mesh: Mesh): Hull[] => {
  const apart = mesh.parts.filter(({ convex }) => convex).length <= MAX_HULLS;
  const directions = Float64Array.from(HULL_DIRECTIONS.flat());
  const found = new Map<number, { reaches: Float64Array; corners: Vector[] }>();
  const seen = new Uint8Array(mesh.positions.length / 3);

  mesh.indices.forEach((vertex, at) => {
    if (seen[vertex]) return;
    seen[vertex] = 1;
    const triangle = Math.floor(at / 3);
    const owner = mesh.owners[triangle] as number;
    const key = apart && mesh.parts[owner]?.convex ? owner : -1;
    const hull = found.get(key) ?? { reaches: new Float64Array(HULL_DIRECTIONS.length).fill(-Infinity), corners: [] };
    found.set(key, hull);
    const point = cornerOf(mesh, triangle, at % 3);
    for (let way = 0; way < hull.reaches.length; way++) {
      const reach =
        point[0] * (directions[3 * way] as number) +
        point[1] * (directions[3 * way + 1] as number) +
        point[2] * (directions[3 * way + 2] as number);
      if (reach <= (hull.reaches[way] as number)) continue;
      hull.reaches[way] = reach;
      hull.corners[way] = point;
    }
  });
  return [...found.values()].map(({ corners }) => ({ corners }));
});
