import type { Rotator } from './rotator';
import type { Vector } from './vector';

/** Unreal's: scale first, then rotation, then translation. It is a type alias so that it counts as JSON. */
export type Transform = {
  readonly Translation: Vector;
  readonly Rotation: Rotator;
  readonly Scale3D: Vector;
};

export const IDENTITY: Transform = { Translation: [0, 0, 0], Rotation: [0, 0, 0], Scale3D: [1, 1, 1] };
