import { fromRotator, type Pose, toRotator } from './quaternion';
import type { Rotator } from './rotator';
import { roundVector, type Vector } from './vector';

/** Unreal's: scale first, then rotation, then translation. It is a type alias so that it counts as JSON. */
export type Transform = {
  readonly Translation: Vector;
  readonly Rotation: Rotator;
  readonly Scale3D: Vector;
};

export const IDENTITY: Transform = { Translation: [0, 0, 0], Rotation: [0, 0, 0], Scale3D: [1, 1, 1] };

export const poseOf = ({ Translation, Rotation }: Transform): Pose => ({
  position: Translation,
  rotation: fromRotator(Rotation),
});

/** Rounded to `step`, in cm and in degrees. */
export const transformOf = ({ position, rotation }: Pose, step: number): Transform => ({
  ...IDENTITY,
  Translation: roundVector(position, step),
  Rotation: roundVector(toRotator(rotation), step),
});
