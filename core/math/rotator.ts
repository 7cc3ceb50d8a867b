import { degrees, radians } from './scalar';
import { dot, type Vector } from './vector';

/** Degrees. Positive pitch looks up, positive yaw turns right, positive roll drops the right side. */
export type Rotator = readonly [pitch: number, yaw: number, roll: number];

export interface Axes {
  readonly forward: Vector;
  readonly right: Vector;
  readonly up: Vector;
}

export function axesOf(rotator: Rotator): Axes {
  const sinPitch = Math.sin(radians(rotator[0]));
  const cosPitch = Math.cos(radians(rotator[0]));
  const sinYaw = Math.sin(radians(rotator[1]));
  const cosYaw = Math.cos(radians(rotator[1]));
  // An aim has no roll, and a scatter asks for several with each throw.
  const sinRoll = rotator[2] && Math.sin(radians(rotator[2]));
  const cosRoll = rotator[2] === 0 ? 1 : Math.cos(radians(rotator[2]));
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
export const toWorld = ({ forward, right, up }: Axes, local: Vector): Vector => [
  forward[0] * local[0] + right[0] * local[1] + up[0] * local[2],
  forward[1] * local[0] + right[1] * local[1] + up[1] * local[2],
  forward[2] * local[0] + right[2] * local[1] + up[2] * local[2],
];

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
