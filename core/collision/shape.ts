import type { Vector } from '../math/vector';

export interface Bounds {
  readonly min: Vector;
  readonly max: Vector;
}

/** How far a point is from a shape's surface (negative inside), and the unit direction that leads away fastest. */
export interface Separation {
  readonly distance: number;
  readonly normal: Vector;
}

/** A convex solid. Its distance function is all that a sweep needs. */
export interface Shape {
  /** What a designer is told that something hit. */
  readonly name: string;
  separation(point: Vector): Separation;
}

export interface BoundedShape extends Shape {
  readonly bounds: Bounds;
}
