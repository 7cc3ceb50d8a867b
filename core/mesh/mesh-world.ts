import { boundRoute, createRoute, pointOf } from '../collision/route';
import type { Shape } from '../collision/shape';
import { triangleNormal, triangleSeparation } from '../collision/shapes';
import { type Hit, sweepShape } from '../collision/sweep';
import { deepestOf, type World } from '../collision/world';
import { axesOf, type Rotator, toLocal, toWorld } from '../math/rotator';
import { addScaled, dot, scale, subtract, type Vector, ZERO } from '../math/vector';
import { cornerOf, type Mesh } from './mesh';
import { columnsOf } from './mesh-columns';
import { clearLegsOfMesh } from './mesh-route';
import { trianglesNear } from './mesh-sweep';

/** A mesh in its own space. `name` is for a part that has none. */
export function meshWorld(mesh: Mesh, name: string): World {
  const { owners, parts } = mesh;
  const columns = columnsOf(mesh);

  function shapeOf(triangle: number): Shape & { readonly normal: Vector } {
    const a = cornerOf(mesh, triangle, 0);
    const b = cornerOf(mesh, triangle, 1);
    const c = cornerOf(mesh, triangle, 2);
    const normal = triangleNormal(a, b, c);
    return {
      name: parts[owners[triangle] as number]?.name || name,
      normal,
      separation: (point) => triangleSeparation(a, b, c, point, normal),
    };
  }

  function faceHit(triangle: number, fraction: number, delta: Vector): Hit {
    const shape = shapeOf(triangle);
    return { fraction, normal: dot(shape.normal, delta) > 0 ? scale(shape.normal, -1) : shape.normal, shape };
  }

  return {
    sweep(sweep) {
      const { face, fraction, others, count } = trianglesNear(columns, sweep);
      let hit = face < 0 ? null : faceHit(face, fraction, sweep.delta);
      for (let at = 0; at < count; at++) {
        const touch = sweepShape(shapeOf(others[at] as number), sweep, hit?.fraction);
        if (touch && (!hit || touch.fraction < hit.fraction)) hit = touch;
      }
      return hit;
    },

    clearSegments: (route, segments) => clearLegsOfMesh(columns, route, segments),

    overlap(center, radius) {
      const { others, count } = trianglesNear(columns, { from: center, delta: ZERO, radius });
      return count > 0 ? deepestOf(others.slice(0, count).map(shapeOf), center, radius) : null;
    },
  };
}

export interface Placement {
  readonly position: Vector;
  readonly rotation: Rotator;
  readonly scale: number;
}

/** From a mesh's own space to the level's. */
export function placer({ position, rotation, scale: size }: Placement): (point: Vector) => Vector {
  const axes = axesOf(rotation);
  return (point) => addScaled(position, toWorld(axes, point), size);
}

/** Moves the questions and not the triangles, so that placing a mesh costs nothing. */
export function placedWorld(world: World, { position, rotation, scale: size }: Placement): World {
  if (size === 1 && [...position, ...rotation].every((part) => part === 0)) return world;
  const axes = axesOf(rotation);
  const inward = (vector: Vector): Vector => scale(toLocal(axes, vector), 1 / size);
  let local = createRoute(0);
  return {
    sweep({ from, delta, radius }) {
      const hit = world.sweep({ from: inward(subtract(from, position)), delta: inward(delta), radius: radius / size });
      return hit && { ...hit, normal: toWorld(axes, hit.normal) };
    },
    clearSegments(route, segments) {
      if (local.points.length < route.points.length) local = createRoute(route.points.length / 3);
      for (let point = 0; point <= segments; point++)
        local.points.set(inward(subtract(pointOf(route, point), position)), 3 * point);
      local.radius = route.radius / size;
      boundRoute(local, segments);
      return world.clearSegments?.(local, segments) ?? 0;
    },
    overlap(center, radius) {
      const overlap = world.overlap(inward(subtract(center, position)), radius / size);
      return overlap && { ...overlap, depth: overlap.depth * size, normal: toWorld(axes, overlap.normal) };
    },
  };
}
