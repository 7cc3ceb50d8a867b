import { ticks } from 'd3-array';
import type { ThrowSetup } from '#core/kinds/grenade/throw-setup';
import { CHARACTER, centerFromEye } from '#core/level/character';
import { axesOf } from '#core/math/rotator';
import { addScaled, horizontalDistance, UP, type Vector } from '#core/math/vector';
import { drawnPath, type ThrowPreview } from './throw-preview';

// The points that the scene and its overlay must agree on.

/** cm from the thrower to each aim handle. */
const PITCH_REACH = 300;
const YAW_REACH = 420;

/** cm to each side of the aim. */
export const RULER_HALF_WIDTH = 60;

export const feetOf = ({ eye }: ThrowSetup): Vector => addScaled(centerFromEye(eye), UP, -CHARACTER.halfHeight);

export const headingOf = ({ yaw }: ThrowSetup): Vector => axesOf([0, yaw, 0]).forward;

export const pitchGrip = ({ eye, pitch, yaw }: ThrowSetup): Vector =>
  addScaled(eye, axesOf([pitch, yaw, 0]).forward, PITCH_REACH);

export const yawGrip = (setup: ThrowSetup): Vector => addScaled(feetOf(setup), headingOf(setup), YAW_REACH);

/** Round distances along the aim, on the thrower's ground, to just past the throw. */
export function distanceMarks({
  input: { setup },
  run: { trace },
}: ThrowPreview): { distance: number; position: Vector }[] {
  const reach = drawnPath(trace).reduce(
    (most, { position }) => Math.max(most, horizontalDistance(setup.eye, position)),
    1000,
  );
  return ticks(0, reach * 1.15, 6)
    .slice(1)
    .map((distance) => ({ distance, position: addScaled(feetOf(setup), headingOf(setup), distance) }));
}
