import { MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';
import { isObject, type Json, valueAt } from '../../base/json';
import {
  AT_ORIGIN,
  axesOfQuaternion,
  compose,
  fromRotator,
  type Pose,
  place,
  type Quaternion,
  rotate,
} from '../../math/quaternion';
import { mapVector, scale, type Vector } from '../../math/vector';

/** One of Unreal's transforms. It scales, then turns, then moves, and so can never shear. */
export interface ScaledPose extends Pose {
  readonly scale: Vector;
}

export const IDENTITY: ScaledPose = { ...AT_ORIGIN, scale: [1, 1, 1] };

export const stretched = (point: Vector, by: Vector): Vector => mapVector(point, (part, axis) => part * by[axis]);

export const transformPoint = (transform: ScaledPose, point: Vector): Vector =>
  place(transform, stretched(point, transform.scale));

function normalised([x, y, z, w]: Quaternion): Quaternion {
  const size = Math.hypot(x, y, z, w);
  return [x / size, y / size, z / size, w / size];
}

/** From its three axes and then its origin, each with a fourth number. A mirror becomes a negative scale in X. */
export function fromMatrix(matrix: readonly number[]): ScaledPose {
  const [position, rotation, size]: [vec3, vec4, vec3] = [
    [0, 0, 0],
    [0, 0, 0, 1],
    [1, 1, 1],
  ];
  MathUtils.decompose(matrix as mat4, position, rotation, size);
  return { position, rotation: size.includes(0) ? IDENTITY.rotation : normalised(rotation), scale: size };
}

/** A child's place in its parent's frame. The scales multiply axis by axis, however the child is turned. */
export function attached(parent: ScaledPose, child: ScaledPose): ScaledPose {
  const pose = compose(parent, { ...child, position: stretched(child.position, parent.scale) });
  const size = stretched(child.scale, parent.scale);
  if (![...parent.scale, ...child.scale].some((part) => part < 0)) return { ...pose, scale: size };
  // With a mirror, the child's axes point where the parent's scale takes them.
  const axes = Object.values(axesOfQuaternion(child.rotation)).flatMap((axis, index) => [
    ...scale(rotate(parent.rotation, stretched(axis, parent.scale)), Math.sign(parent.scale[index] as number)),
    0,
  ]);
  return { position: pose.position, rotation: fromMatrix([...axes, 0, 0, 0, 1]).rotation, scale: size };
}

// From a package's values. One that was not saved has its usual value.

export const vectorIn = (json: Json | undefined, usual = 0): Vector =>
  mapVector([0, 0, 0], (_, axis) => Number(valueAt(json ?? null, ['XYZ'.charAt(axis)]) ?? usual));

export const rotationIn = (json: Json | undefined): Quaternion =>
  isObject(json) && 'W' in json
    ? normalised([...vectorIn(json), Number(json.W)])
    : fromRotator(isObject(json) ? [Number(json.Pitch), Number(json.Yaw), Number(json.Roll)] : [0, 0, 0]);

export const transformOf = (location?: Json, rotation?: Json, size?: Json): ScaledPose => ({
  position: vectorIn(location),
  rotation: rotationIn(rotation),
  scale: vectorIn(size, 1),
});

export const transformIn = (json: Json | undefined): ScaledPose =>
  isObject(json) ? transformOf(json.Translation, json.Rotation, json.Scale3D) : IDENTITY;
