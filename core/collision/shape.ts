import type { Vector } from '../math/vector';
import type { Tree } from './tree';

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

/** Triangles under a tree, and where they stand in a level. */
export interface PlacedMesh {
  readonly bounds: Bounds;
  readonly tree: Tree;
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  /** Its forward, right and up, its position, and its scale: 13 numbers. */
  readonly frame: Float64Array;
  nameOf(triangle: number): string;
}
