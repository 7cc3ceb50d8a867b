import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Quaternion as Rotation } from '#core/math/quaternion';
import type { Vector } from '#core/math/vector';

// The one place where Unreal's centimetres, Z up and left-handed, meet three.js's metres, Y up and right-handed.

export const METRES_PER_CM = 0.01;

export const directionToScene = ([x, y, z]: Vector): Vector3 => new Vector3(x, z, y);

export const directionFromScene = ({ x, y, z }: Vector3): Vector => [x, z, y];

export const toScene = (point: Vector): Vector3 => directionToScene(point).multiplyScalar(METRES_PER_CM);

export const fromScene = (point: Vector3): Vector => directionFromScene(point.clone().divideScalar(METRES_PER_CM));

export function toSceneArray(points: readonly Vector[]): Float32Array {
  const array = new Float32Array(3 * points.length);
  let at = 0;
  for (const point of points) {
    array[at++] = point[0] * METRES_PER_CM;
    array[at++] = point[2] * METRES_PER_CM;
    array[at++] = point[1] * METRES_PER_CM;
  }
  return array;
}

export const rotationToScene = ([x, y, z, w]: Rotation): Quaternion => new Quaternion(-x, -z, -y, w);

export const rotationFromScene = ({ x, y, z, w }: Quaternion): Rotation => [-x, -z, -y, w];

/** Takes points that are in Unreal's space to the scene, by way of `place`, which must be affine. */
export function matrixToScene(place: (point: Vector) => Vector): Matrix4 {
  const origin = toScene(place([0, 0, 0]));
  const axis = (unit: Vector): Vector3 => toScene(place(unit)).sub(origin);
  return new Matrix4().makeBasis(axis([1, 0, 0]), axis([0, 1, 0]), axis([0, 0, 1])).setPosition(origin);
}

/** The turn about the scene's Y that takes its X to an Unreal heading. */
export const yawToScene = (yaw: number): number => (-yaw * Math.PI) / 180;
