import { sort } from 'd3-array';
import { boundsOf, cornersOfBounds } from '#core/collision/shapes';
import { hasRole } from '#core/document/project';
import { levelPullOf } from '#core/document/pulled-level';
import { entryIn, type Stage } from '#core/document/stage/stage';
import { meshesIn } from '#core/level/level';
import { clamp } from '#core/math/scalar';
import { distance, mapVector, type Vector } from '#core/math/vector';
import { isLeftOut, namesIn } from '#core/mesh/nodes';
import { placer } from '#core/mesh/placement';

const MOST_ACTORS = 24;
/** cm beyond the nearest actor. */
const REACH = 2000;

/**
 * The nearest point of each of the actors around an eye, in a level that was pulled from a map. Nobody has built such a
 * level around its scenario, so a view of the action alone may show none of it.
 */
export function surroundingsOf(stage: Stage, eye: Vector): Vector[] {
  const level = entryIn(stage, 'level');
  if (!hasRole('level')(level) || !levelPullOf(level.document)) return [];
  const points = meshesIn(stage.input.level).flatMap((placed) => {
    const [place, names] = [placer(placed), namesIn(placed.leaveOut)];
    return (placed.mesh.nodes ?? []).flatMap((node) => {
      if (!node.bounds || isLeftOut(node, names)) return [];
      const { min, max } = boundsOf(cornersOfBounds(node.bounds).map(place));
      return [mapVector(eye, (part, axis) => clamp(part, min[axis], max[axis]))];
    });
  });
  const nearest = sort(points, (point) => distance(point, eye)).slice(0, MOST_ACTORS);
  return nearest.filter((point) => distance(point, eye) < distance(nearest[0] ?? eye, eye) + REACH);
}
