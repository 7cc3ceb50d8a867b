import { subtract, type Vector, ZERO } from '../math/vector';
import { CONTACT_DISTANCE } from '../tolerances';
import { buildBvh, nextLeaf, nextLeafNear } from './bvh';
import { clearLegsOf, type Route } from './route';
import type { BoundedShape, Shape } from './shape';
import { type Hit, type Sweep, sweepShape } from './sweep';

export interface Overlap {
  readonly depth: number;
  readonly normal: Vector;
  readonly shape: Shape;
}

/** All that a simulation may ask of its surroundings. */
export interface World {
  /** The first thing that a moving sphere touches. */
  sweep(sweep: Sweep): Hit | null;
  /** The thing that a still sphere is deepest inside. */
  overlap(center: Vector, radius: number): Overlap | null;
  /** How many of a route's first segments surely touch nothing. It may say fewer than are clear, and never more. */
  clearSegments?(route: Route, segments: number): number;
}

export function createWorld(shapes: readonly BoundedShape[], endless: readonly Shape[] = []): World {
  const bvh = buildBvh(shapes);

  return {
    sweep(sweep) {
      let first: Hit | null = null;
      for (const shape of endless) first = earlier(first, sweepShape(shape, sweep));
      for (
        let leaf = nextLeaf(bvh, sweep, first?.fraction ?? 1);
        leaf?.shape;
        leaf = nextLeaf(leaf.past, sweep, first?.fraction ?? 1)
      ) {
        first = earlier(first, sweepShape(leaf.shape, sweep, first?.fraction));
      }
      return first;
    },
    clearSegments(route, segments) {
      let clear = segments;
      for (const shape of endless) clear = clearLegsOf(shape, route, clear);
      for (let leaf = nextLeafNear(bvh, route); leaf?.shape && clear > 0; leaf = nextLeafNear(leaf.past, route)) {
        clear = clearLegsOf(leaf.shape, route, clear);
      }
      return clear;
    },

    overlap(center, radius) {
      const still = { from: center, delta: ZERO, radius };
      const candidates = [...endless];
      for (let leaf = nextLeaf(bvh, still, 1); leaf?.shape; leaf = nextLeaf(leaf.past, still, 1))
        candidates.push(leaf.shape);
      return deepestOf(candidates, center, radius);
    },
  };
}

export const deepestOf = (shapes: readonly Shape[], center: Vector, radius: number): Overlap | null =>
  shapes.reduce<Overlap | null>((deepest, shape) => {
    const { distance, normal } = shape.separation(center);
    const depth = radius - distance;
    return depth > CONTACT_DISTANCE ? deeper(deepest, { depth, normal, shape }) : deepest;
  }, null);

/** The name of the first solid on the straight way from one point to another. */
export const solidBetween = (world: World, from: Vector, to: Vector): string | undefined =>
  world.sweep({ from, delta: subtract(to, from), radius: 0 })?.shape.name;

/** Two worlds as one, so that a few shapes can join a level without rebuilding it. */
export const joinWorlds = (a: World, b: World): World => ({
  sweep: (sweep) => earlier(a.sweep(sweep), b.sweep(sweep)),
  overlap: (center, radius) => deeper(a.overlap(center, radius), b.overlap(center, radius)),
  clearSegments: (route, segments) => b.clearSegments?.(route, a.clearSegments?.(route, segments) ?? 0) ?? 0,
});

const earlier = (a: Hit | null, b: Hit | null): Hit | null => (a && (!b || a.fraction <= b.fraction) ? a : b);

const deeper = (a: Overlap | null, b: Overlap | null): Overlap | null => (a && (!b || a.depth >= b.depth) ? a : b);
