import { degrees, radians } from './scalar';
import { addScaled, dot, scale, type Vector } from './vector';

/** Degrees. Positive pitch looks up, positive yaw turns right, positive roll drops the right side. */
export type Rotator = readonly [pitch: number, yaw: number, roll: number];

export interface Axes {
  readonly forward: Vector;
  readonly right: Vector;
  readonly up: Vector;
}

const sineAndCosine = (angle: number): [number, number] => [Math.sin(radians(angle)), Math.cos(radians(angle))];

export function axesOf([pitch, yaw, roll]: Rotator): Axes {
  const [sinPitch, cosPitch] = sineAndCosine(pitch);
  const [sinYaw, cosYaw] = sineAndCosine(yaw);
  const [sinRoll, cosRoll] = sineAndCosine(roll);
  return {
    forward: [cosPitch * cosYaw, cosPitch * sinYaw, sinPitch],
    right: [
      sinRoll * sinPitch * cosYaw - cosRoll * sinYaw,
      sinRoll * sinPitch * sinYaw + cosRoll * cosYaw,
      -sinRoll * cosPitch,
    ],
    up: [
      -(cosRoll * sinPitch * cosYaw + sinRoll * sinYaw),
      cosYaw * sinRoll - cosRoll * sinPitch * sinYaw,
      cosRoll * cosPitch,
    ],
  };
}

/** From (forward, right, up) to the world's axes. */
export const toWorld = (axes: Axes, local: Vector): Vector =>
  addScaled(addScaled(scale(axes.forward, local[0]), axes.right, local[1]), axes.up, local[2]);

/** From the world's axes to (forward, right, up). */
export const toLocal = (axes: Axes, world: Vector): Vector => [
  dot(world, axes.forward),
  dot(world, axes.right),
  dot(world, axes.up),
];

export const yawOf = (direction: Vector): number => degrees(Math.atan2(direction[1], direction[0]));

export const pitchOf = ([x, y, z]: Vector): number => degrees(Math.atan2(z, Math.hypot(x, y)));

/** The same heading, from -180 to 180. */
export const wrapAngle = (angle: number): number => angle - 360 * Math.round(angle / 360);
