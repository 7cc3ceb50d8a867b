import { roundTo } from './scalar';

/** Unreal's axes: X forward, Y right, Z up. Lengths are in cm. */
export type Vector = readonly [x: number, y: number, z: number];

export const AXES = [0, 1, 2] as const;
export const ZERO: Vector = [0, 0, 0];
export const UP: Vector = [0, 0, 1];

export const add = (a: Vector, b: Vector): Vector => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

export const subtract = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

export const scale = (a: Vector, factor: number): Vector => [a[0] * factor, a[1] * factor, a[2] * factor];

/** a + b * factor */
export const addScaled = (a: Vector, b: Vector, factor: number): Vector => [
  a[0] + b[0] * factor,
  a[1] + b[1] * factor,
  a[2] + b[2] * factor,
];

export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

export const length = (a: Vector): number => Math.sqrt(dot(a, a));

export const distance = (a: Vector, b: Vector): number => length(subtract(a, b));

export const horizontalDistance = (a: Vector, b: Vector): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const lerp = (a: Vector, b: Vector, fraction: number): Vector => addScaled(a, subtract(b, a), fraction);

/** The unit vector along `a`, or `fallback` where it has no direction. */
export function unit(a: Vector, fallback: Vector = ZERO): Vector {
  const size = length(a);
  return size > 0 ? [a[0] / size, a[1] / size, a[2] / size] : fallback;
}

export function clampLength(a: Vector, max: number): Vector {
  const size = length(a);
  return size > max ? scale(a, max / size) : a;
}

/** What is left of `a` in the plane with this unit normal. */
export const alongPlane = (a: Vector, normal: Vector): Vector => addScaled(a, normal, -dot(a, normal));

export const roundVector = (a: Vector, step: number): Vector => mapVector(a, (value) => roundTo(value, step));

export const mapVector = (a: Vector, change: (value: number, axis: 0 | 1 | 2) => number): Vector => [
  change(a[0], 0),
  change(a[1], 1),
  change(a[2], 2),
];
