import { buildBvh, nextLeaf } from '#core/collision/bvh';
import type { Shape } from '#core/collision/shape';
import { boxShape } from '#core/collision/shapes';
import { type Sweep, sweepShape } from '#core/collision/sweep';
import { groundBelow } from '#core/level/character';
import { type Level, worldOf } from '#core/level/level';
import { subtract, type Vector } from '#core/math/vector';
import { memoize } from '#core/memoize';
import type { Opening } from './look/cut';

// What of a level stands between a camera and the action.

/** A point that should be seen, with the cm around it that belong to it. */
export interface Sight {
  readonly spot: Vector;
  readonly radius: number;
}

/** Where a spot is seen from. An orthographic camera has another eye for each. */
export type EyeFor = (spot: Vector) => Vector;

const opaqueParts = memoize((level: Level) => {
  const boxes = level.boxes.flatMap((box, index) => (box.seeThrough ? [] : [[boxShape('', box), index] as const]));
  const meshes = level.meshes?.filter(({ mesh, seeThrough }) => mesh && !seeThrough) ?? [];
  return {
    bvh: buildBvh(boxes.map(([shape]) => shape)),
    indices: new Map<Shape, number>(boxes),
    meshes: meshes.length > 0 ? worldOf({ floor: false, boxes: [], meshes }) : null,
  };
});

const lineTo = (spot: Vector, eyeFor: EyeFor): Sweep => ({
  from: spot,
  delta: subtract(eyeFor(spot), spot),
  radius: 0,
});

/** The index of every box that hides any of the sights. */
export function boxesHiding(level: Level, sights: readonly Sight[], eyeFor: EyeFor): number[] {
  const { bvh, indices } = opaqueParts(level);
  const found = new Set<number>();
  for (const { spot } of sights) {
    const line = lineTo(spot, eyeFor);
    for (let leaf = nextLeaf(bvh, line, 1); leaf?.shape; leaf = nextLeaf(leaf.past, line, 1))
      if (sweepShape(leaf.shape, line)) found.add(indices.get(leaf.shape) ?? -1);
  }
  return [...found];
}

/** cm. Over a void or a deep drop, the cut goes only this far below the spot. */
const DEEPEST = 400;

/** One for each sight that a mesh hides. */
export function openingsFor(level: Level, sights: readonly Sight[], eyeFor: EyeFor): Opening[] {
  const { meshes } = opaqueParts(level);
  return sights
    .filter(({ spot }) => meshes?.sweep(lineTo(spot, eyeFor)))
    .map(({ spot, radius }) => {
      const ground = Math.max(spot[2] - DEEPEST, groundBelow(worldOf(level), spot) ?? -Infinity);
      return { ground: [spot[0], spot[1], ground], radius };
    });
}

export const countHidden = (level: Level, sights: readonly Sight[], eyeFor: EyeFor): number =>
  sights.filter((sight) => boxesHiding(level, [sight], eyeFor).length + openingsFor(level, [sight], eyeFor).length > 0)
    .length;
