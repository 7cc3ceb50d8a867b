import { type Vector, ZERO } from '../math/vector';
import { CONTACT_DISTANCE } from '../tolerances';
import { buildBvh, visitAlong } from './bvh';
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
}

export function createWorld(shapes: readonly BoundedShape[], endless: readonly Shape[] = []): World {
  const bvh = buildBvh(shapes);

  function search(sweep: Sweep, visit: (shape: Shape, maxFraction: number) => number): void {
    let reach = 1;
    for (const shape of endless) reach = visit(shape, reach);
    visitAlong(bvh, sweep, reach, visit);
  }

  return {
    sweep(sweep) {
      let first: Hit | null = null;
      search(sweep, (shape, maxFraction) => {
        first = earlier(first, sweepShape(shape, sweep, maxFraction));
        return first?.fraction ?? maxFraction;
      });
      return first;
    },
    overlap(center, radius) {
      let deepest: Overlap | null = null;
      search({ from: center, delta: ZERO, radius }, (shape) => {
        const { distance, normal } = shape.separation(center);
        const depth = radius - distance;
        if (depth > CONTACT_DISTANCE) deepest = deeper(deepest, { depth, normal, shape });
        return 1;
      });
      return deepest;
    },
  };
}

/** Two worlds as one, so that a few shapes can join a level without rebuilding it. */
export const joinWorlds = (a: World, b: World): World => ({
  sweep: (sweep) => earlier(a.sweep(sweep), b.sweep(sweep)),
  overlap: (center, radius) => deeper(a.overlap(center, radius), b.overlap(center, radius)),
});

const earlier = (a: Hit | null, b: Hit | null): Hit | null => (a && (!b || a.fraction <= b.fraction) ? a : b);

const deeper = (a: Overlap | null, b: Overlap | null): Overlap | null => (a && (!b || a.depth >= b.depth) ? a : b);
