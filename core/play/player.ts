import { memoize } from '../base/memoize';
import { boxCorners, cornersOfBounds } from '../collision/shapes';
import { rounded } from '../kinds/grab/bodies';
import { CHARACTER, centerFromEye } from '../level/character';
import { type Level, meshesIn, worldOf } from '../level/level';
import { isAtRest, placeWalker, type Walker, walk } from '../level/walker';
import { axesOf, toWorld } from '../math/rotator';
import { addScaled, UP, ZERO } from '../math/vector';
import { placer } from '../mesh/placement';
import type { PlayCommand, PlayInput } from './play-setup';
import type { Aim, PlayTrace } from './trace';

/** cm below everything. A player who falls this far has left the level. */
const LONGEST_FALL = 1000;

const bottomOf = memoize((level: Level): number =>
  [
    ...level.boxes.flatMap(boxCorners),
    ...meshesIn(level).flatMap((placed) => cornersOfBounds(placed.mesh.bounds).map(placer(placed))),
  ].reduce((lowest, corner) => Math.min(lowest, corner[2]), level.floor ? 0 : Infinity),
);

const atStart = ({ level, setup }: PlayInput): Walker => placeWalker(worldOf(level), centerFromEye(setup.eye), setup);

/** Rounded, so that a kept throw or drag holds exactly what was played. */
const eyeOf = ({ center }: Walker) => rounded(addScaled(center, UP, CHARACTER.eyesAboveCenter));

/** The walker, with where it looks and what the player holds down. */
export function createPlayer(start: PlayInput, trace: PlayTrace) {
  let walker = atStart(start);
  let aim: Aim = { eye: eyeOf(walker), pitch: start.setup.pitch, yaw: start.setup.yaw };
  let [stick, jumps] = [ZERO, false];

  function moveTo(moved: Walker): void {
    if (moved !== walker) aim = { ...aim, eye: eyeOf(moved) };
    walker = moved;
  }

  return {
    /** Takes a `move`, a `look` or a `jump`. */
    steer({ action, forward = 0, right = 0, pitch = 0, yaw = 0 }: PlayCommand) {
      if (action === 'move') stick = [forward, right, 0];
      if (action === 'look') aim = { ...aim, pitch, yaw };
      jumps ||= action === 'jump';
    },

    /** Walks the tick from `t` to `end`. One who is dead only falls. */
    step(input: PlayInput, t: number, end: number, isDead: boolean) {
      const { level, setup } = input;
      const heading = isDead ? ZERO : toWorld(axesOf([0, aim.yaw, 0]), stick);
      const leaps = jumps && !isDead && (walker.ground !== null || walker.isWedged === true);
      jumps = false;
      if (leaps) trace.events.push({ t, type: 'jump' });
      moveTo(walk(worldOf(level), walker, { heading, jumps: leaps }, setup, 1 / setup.tickRate));
      if (walker.ground !== null || walker.center[2] > Math.min(bottomOf(level), setup.eye[2]) - LONGEST_FALL) return;
      moveTo(atStart(input));
      trace.events.push({ t: end, type: 'fall' });
    },

    returnToStart: (input: PlayInput) => moveTo(atStart(input)),
    walker: () => walker,
    aim: () => aim,
    isStill: () => isAtRest(walker) && stick.every((part) => part === 0),
  };
}
