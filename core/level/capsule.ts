import type { Hit } from '../collision/sweep';
import type { World } from '../collision/world';
import { axesOf } from '../math/rotator';
import { MAX_PUSH_OUTS } from '../math/tolerances';
import { addScaled, length, UP, type Vector } from '../math/vector';
import { type Capsule, GOLDEN_ANGLE } from './character';

// A level answers for spheres, so an upright capsule is a stack of them.

/** For a default character they are 18 cm apart, and the groove between two is 1.2 cm deep. */
const SPHERES = 7;
/** cm. A capsule stops this short of what it meets, so that its next sweep starts free. */
export const SKIN = 0.01;

/** From the bottom up. */
const spheresOf = (center: Vector, { radius, halfHeight }: Capsule): Vector[] =>
  Array.from({ length: SPHERES }, (_, index) =>
    addScaled(center, UP, (halfHeight - radius) * ((2 * index) / (SPHERES - 1) - 1)),
  );

export interface Moved {
  readonly center: Vector;
  /** How much of the way it went, from 0 to 1. */
  readonly share: number;
  /** What stopped it: the direction that leads away from that, and the point that it touched. */
  readonly touch: { readonly normal: Vector; readonly point: Vector } | null;
}

/** Moves a capsule in a straight line, as far as it can go. */
export function sweepCapsule(world: World, center: Vector, delta: Vector, capsule: Capsule): Moved {
  const { radius } = capsule;
  let first: { hit: Hit; from: Vector } | undefined;
  for (const from of spheresOf(center, capsule)) {
    const hit = world.sweep({ from, delta, radius });
    if (hit && hit.fraction < (first?.hit.fraction ?? Infinity)) first = { hit, from };
  }
  if (!first) return { center: addScaled(center, delta, 1), share: 1, touch: null };
  const { fraction, normal } = first.hit;
  const share = Math.max(0, fraction - SKIN / length(delta));
  const point = addScaled(addScaled(first.from, delta, fraction), normal, -radius);
  return { center: addScaled(center, delta, share), share, touch: { normal, point } };
}

export const isCapsuleFree = (world: World, center: Vector, capsule: Capsule): boolean =>
  spheresOf(center, capsule).every((sphere) => !world.overlap(sphere, capsule.radius));

function pushedOut(world: World, start: Vector, capsule: Capsule): Vector {
  let center = start;
  for (let pushes = 0; pushes < MAX_PUSH_OUTS; pushes++) {
    const [deepest] = spheresOf(center, capsule)
      .flatMap((sphere) => world.overlap(sphere, capsule.radius) ?? [])
      .sort((a, b) => b.depth - a.depth);
    if (!deepest) break;
    center = addScaled(center, deepest.normal, deepest.depth + SKIN);
  }
  return center;
}

/** The search for room: so many spots, on a spiral whose turns are about this many cm apart. */
const SPIRAL = { spots: 400, spacing: 25 };

/** Where a capsule is, or the nearest place with room for it. Null where there is none within 5 m. */
export function roomFor(world: World, center: Vector, capsule: Capsule): Vector | null {
  for (let spot = 0; spot < SPIRAL.spots; spot++) {
    const aside = addScaled(center, axesOf([0, spot * GOLDEN_ANGLE, 0]).forward, SPIRAL.spacing * Math.sqrt(spot));
    // A mesh's floor has no inside, so a capsule that is sunk into one must be lifted clear.
    for (const lift of [0, capsule.halfHeight]) {
      const freed = pushedOut(world, addScaled(aside, UP, lift), capsule);
      if (isCapsuleFree(world, freed, capsule)) return freed;
    }
  }
  return null;
}
