import { memoize } from '#core/base/memoize';
import { boxShape } from '#core/collision/shapes';
import { type Sweep, sweepShape } from '#core/collision/sweep';
import type { World } from '#core/collision/world';
import { groundBelow } from '#core/level/character';
import { type Level, worldOf } from '#core/level/level';
import { addScaled, scale, subtract, type Vector } from '#core/math/vector';
import type { Ray } from './lens';
import type { Cut } from './look/cut';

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
    boxes,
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
  const lines = sights.map(({ spot }) => lineTo(spot, eyeFor));
  return opaqueParts(level).boxes.flatMap(([shape, index]) =>
    lines.some((line) => sweepShape(shape, line)) ? index : [],
  );
}

/** cm. Over a void or a deep drop, the cut goes only this far below the spot. */
const DEEPEST = 400;

/** cm above the highest sight that a roof is cut at. */
const HEADROOM = 230;

/** What of a level's meshes must go for the sights to be seen. */
export function cutFor(level: Level, sights: readonly Sight[], eyeFor: EyeFor): Cut {
  const { meshes } = opaqueParts(level);
  const hidden = sights.filter(({ spot }) => meshes?.sweep(lineTo(spot, eyeFor)));
  const isIndoors = hidden.some(({ spot }) => meshes?.sweep({ from: spot, delta: [0, 0, 100_000], radius: 0 }));
  return {
    openings: hidden.map(({ spot, radius }) => {
      const ground = Math.max(spot[2] - DEEPEST, groundBelow(worldOf(level), spot) ?? -Infinity);
      return { ground: [spot[0], spot[1], ground], radius };
    }),
    roof: isIndoors ? Math.max(...sights.map(({ spot }) => spot[2])) + HEADROOM : null,
  };
}

export const countHidden = (level: Level, sights: readonly Sight[], eyeFor: EyeFor): number =>
  sights.filter(
    (sight) =>
      boxesHiding(level, [sight], eyeFor).length > 0 || opaqueParts(level).meshes?.sweep(lineTo(sight.spot, eyeFor)),
  ).length;

/** cm. The top and side views look from far away. */
export const RAY_LENGTH = 200_000;

/** A level without the boxes that can be seen through, since a glass roof is not what is pointed at. */
export const visibleWorldOf = (level: Level): World =>
  worldOf({ ...level, boxes: level.boxes.filter(({ seeThrough }) => !seeThrough) });

/** Where a line of sight first meets a world. */
export function surfaceAlong(world: World, { from, direction }: Ray): { point: Vector; normal: Vector } | null {
  const hit = world.sweep({ from, delta: scale(direction, RAY_LENGTH), radius: 0 });
  return hit && { point: addScaled(from, direction, RAY_LENGTH * hit.fraction), normal: hit.normal };
}
