import { boundRoute, createRoute, pointOf } from '../collision/route';
import type { Shape } from '../collision/shape';
import { triangleSeparation } from '../collision/shapes';
import { type Hit, type Sweep, sweepShape } from '../collision/sweep';
import { deepestOf, type World } from '../collision/world';
import { axesOf, type Rotator, toLocal, toWorld } from '../math/rotator';
import { addScaled, scale, subtract, type Vector, ZERO } from '../math/vector';
import { CONTACT_DISTANCE } from '../tolerances';
import { cornersOf, type Mesh } from './mesh';
import { clearLegsOfMesh } from './mesh-route';

/** The first leaf from `start` on whose box the sweep crosses, up to `maxFraction` of it. Past the end, there is none. */
function nextLeaf({ boxes, past }: Mesh, start: number, { from, delta, radius }: Sweep, maxFraction: number): number {
  const reach = radius + CONTACT_DISTANCE;
  // With no motion along an axis, the times below are infinite. Exactly on a face they are NaN, and the node is entered.
  const perX = 1 / delta[0];
  const perY = 1 / delta[1];
  const perZ = 1 / delta[2];
  const nearX = perX < 0 ? 3 : 0;
  const nearY = perY < 0 ? 4 : 1;
  const nearZ = perZ < 0 ? 5 : 2;
  const reachX = perX < 0 ? -reach : reach;
  const reachY = perY < 0 ? -reach : reach;
  const reachZ = perZ < 0 ? -reach : reach;

  let node = start;
  while (node < past.length) {
    const at = 6 * node;
    const enters = Math.max(
      ((boxes[at + nearX] as number) - reachX - from[0]) * perX,
      ((boxes[at + nearY] as number) - reachY - from[1]) * perY,
      ((boxes[at + nearZ] as number) - reachZ - from[2]) * perZ,
      0,
    );
    const leaves = Math.min(
      ((boxes[at + 3 - nearX] as number) + reachX - from[0]) * perX,
      ((boxes[at + 5 - nearY] as number) + reachY - from[1]) * perY,
      ((boxes[at + 7 - nearZ] as number) + reachZ - from[2]) * perZ,
      maxFraction,
    );
    const after = past[node] as number;
    if (enters > leaves) node = after;
    else if (after === node + 1) return node;
    else node++;
  }
  return node;
}

/** Most triangles of a leaf fail this: the sweep stays on one side of their plane, and further off than its radius. */
function nearsPlane({ positions, indices }: Mesh, triangle: number, { from, delta, radius }: Sweep): boolean {
  const a = 3 * (indices[3 * triangle] as number);
  const b = 3 * (indices[3 * triangle + 1] as number);
  const c = 3 * (indices[3 * triangle + 2] as number);
  const x = positions[a] as number;
  const y = positions[a + 1] as number;
  const z = positions[a + 2] as number;
  const firstX = (positions[b] as number) - x;
  const firstY = (positions[b + 1] as number) - y;
  const firstZ = (positions[b + 2] as number) - z;
  const secondX = (positions[c] as number) - x;
  const secondY = (positions[c + 1] as number) - y;
  const secondZ = (positions[c + 2] as number) - z;
  const normalX = firstY * secondZ - firstZ * secondY;
  const normalY = firstZ * secondX - firstX * secondZ;
  const normalZ = firstX * secondY - firstY * secondX;

  const reach = (radius + CONTACT_DISTANCE) * Math.sqrt(normalX * normalX + normalY * normalY + normalZ * normalZ);
  const before = (from[0] - x) * normalX + (from[1] - y) * normalY + (from[2] - z) * normalZ;
  const after = before + delta[0] * normalX + delta[1] * normalY + delta[2] * normalZ;
  return Math.min(before, after) <= reach && Math.max(before, after) >= -reach;
}

/** A mesh in its own space. `name` is for a part that has none. */
export function meshWorld(mesh: Mesh, name: string): World {
  const { past, first, owners, parts } = mesh;

  function shapeOf(triangle: number): Shape {
    const [a, b, c] = cornersOf(mesh, triangle);
    return {
      name: parts[owners[triangle] as number]?.name || name,
      separation: (point) => triangleSeparation(a, b, c, point),
    };
  }

  return {
    sweep(sweep) {
      let hit: Hit | null = null;
      let fraction = 1;
      for (
        let leaf = nextLeaf(mesh, 0, sweep, 1);
        leaf < past.length;
        leaf = nextLeaf(mesh, leaf + 1, sweep, fraction)
      ) {
        for (let triangle = first[leaf] as number; triangle < (first[leaf + 1] as number); triangle++) {
          const touch = nearsPlane(mesh, triangle, sweep) ? sweepShape(shapeOf(triangle), sweep, fraction) : null;
          if (touch && (!hit || touch.fraction < fraction)) [hit, fraction] = [touch, touch.fraction];
        }
      }
      return hit;
    },

    clearLegs: (route, legs) => clearLegsOfMesh(mesh, route, legs),

    overlap(center, radius) {
      const still = { from: center, delta: ZERO, radius };
      const near: Shape[] = [];
      for (let leaf = nextLeaf(mesh, 0, still, 1); leaf < past.length; leaf = nextLeaf(mesh, leaf + 1, still, 1)) {
        for (let triangle = first[leaf] as number; triangle < (first[leaf + 1] as number); triangle++) {
          if (nearsPlane(mesh, triangle, still)) near.push(shapeOf(triangle));
        }
      }
      return deepestOf(near, center, radius);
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
    clearLegs(route, legs) {
      if (local.points.length < route.points.length) local = createRoute(route.points.length / 3);
      for (let point = 0; point <= legs; point++)
        local.points.set(inward(subtract(pointOf(route, point), position)), 3 * point);
      local.radius = route.radius / size;
      boundRoute(local, legs);
      return world.clearLegs?.(local, legs) ?? 0;
    },
    overlap(center, radius) {
      const overlap = world.overlap(inward(subtract(center, position)), radius / size);
      return overlap && { ...overlap, depth: overlap.depth * size, normal: toWorld(axes, overlap.normal) };
    },
  };
}
