import { type Axes, pitchOf, type Rotator, yawOf } from './rotator';
import { degrees, radians } from './scalar';
import { addScaled, cross, length, lerp, scale, type Vector, ZERO } from './vector';

export type Quaternion = readonly [x: number, y: number, z: number, w: number];

export interface Pose {
  readonly position: Vector;
  readonly rotation: Quaternion;
}

/** The turn about a vector, by its length in radians. */
export function fromTurn(turn: Vector): Quaternion {
  const angle = length(turn);
  return [...(angle > 0 ? scale(turn, Math.sin(angle / 2) / angle) : ZERO), Math.cos(angle / 2)];
}

/** The shortest such turn. */
export function toTurn([x, y, z, w]: Quaternion): Vector {
  const sine = length([x, y, z]);
  return sine > 0 ? scale([x, y, z], ((w < 0 ? -2 : 2) * Math.atan2(sine, Math.abs(w))) / sine) : ZERO;
}

/** First `b`, then `a`. */
export function multiply([ax, ay, az, aw]: Quaternion, [bx, by, bz, bw]: Quaternion): Quaternion {
  return [
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  ];
}

export const inverse = ([x, y, z, w]: Quaternion): Quaternion => [-x, -y, -z, w];

export function rotate([x, y, z, w]: Quaternion, vector: Vector): Vector {
  const twice = scale(cross([x, y, z], vector), 2);
  return addScaled(addScaled(vector, twice, w), cross([x, y, z], twice), 1);
}

export const axesOfQuaternion = (rotation: Quaternion): Axes => ({
  forward: rotate(rotation, [1, 0, 0]),
  right: rotate(rotation, [0, 1, 0]),
  up: rotate(rotation, [0, 0, 1]),
});

export const fromRotator = ([pitch, yaw, roll]: Rotator): Quaternion =>
  multiply(
    fromTurn([0, 0, radians(yaw)]),
    multiply(fromTurn([0, -radians(pitch), 0]), fromTurn([-radians(roll), 0, 0])),
  );

export function toRotator(rotation: Quaternion): Rotator {
  const { forward } = axesOfQuaternion(rotation);
  const [pitch, yaw] = [pitchOf(forward), yawOf(forward)];
  // What is left after pitch and yaw is the roll. Taken so, it also holds when pointing straight up.
  const [x, , , w] = multiply(inverse(fromRotator([pitch, yaw, 0])), rotation);
  return [pitch, yaw, degrees(-2 * Math.atan2(w < 0 ? -x : x, Math.abs(w)))];
}

export const place = ({ position, rotation }: Pose, local: Vector): Vector =>
  addScaled(position, rotate(rotation, local), 1);

export const unplace = ({ position, rotation }: Pose, world: Vector): Vector =>
  rotate(inverse(rotation), addScaled(world, position, -1));

/** A pose that is given in `parent`'s frame, in the frame that `parent` is in. */
export const compose = (parent: Pose, child: Pose): Pose => ({
  position: place(parent, child.position),
  rotation: multiply(parent.rotation, child.rotation),
});

/** A pose as `parent` sees it. */
export const relativeTo = (parent: Pose, pose: Pose): Pose => ({
  position: unplace(parent, pose.position),
  rotation: multiply(inverse(parent.rotation), pose.rotation),
});

export const AT_ORIGIN: Pose = { position: ZERO, rotation: [0, 0, 0, 1] };

/** Straight between the positions, and by the shortest turn. */
export const blendPoses = (from: Pose, to: Pose, share: number): Pose => ({
  position: lerp(from.position, to.position, share),
  rotation: multiply(fromTurn(scale(toTurn(multiply(to.rotation, inverse(from.rotation))), share)), from.rotation),
});
