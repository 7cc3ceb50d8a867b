import { fromRotator, type Pose, place } from '../math/quaternion';
import { clamp } from '../math/scalar';
import { addScaled, alongPlane, distance, subtract, unit, type Vector, ZERO } from '../math/vector';

// A person of 176 cm, standing on the origin and facing +X. The measures are ours, and not those of the game's skeleton.

export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];

export const otherSide = (side: Side): Side => (side === 'left' ? 'right' : 'left');

/** cm. The forearm runs to the middle of the palm. */
export const ARM = { upper: 29, fore: 33 } as const;
export const EYE: Vector = [8, 0, 164];
export const CHEST: Vector = [0, 0, 143];
const SHOULDER_SPAN = 19;

export interface Arm {
  readonly shoulder: Vector;
  readonly elbow: Vector;
  /** X points along what it holds. */
  readonly hand: Pose;
}

/** The upper body. `twist` is the chest's yaw, in degrees. */
export interface Posture {
  readonly twist: number;
  readonly left: Arm;
  readonly right: Arm;
}

/** Two-bone IK. Out of reach, the arm is straight and points at the target. Elbows hang down and outward. */
export function reachFor(side: Side, twist: number, target: Pose): Arm {
  const outward = side === 'left' ? -1 : 1;
  const shoulder = place({ position: CHEST, rotation: fromRotator([0, twist, 0]) }, [0, outward * SHOULDER_SPAN, 0]);
  const along = unit(subtract(target.position, shoulder), [1, 0, 0]);
  const span = clamp(distance(target.position, shoulder), ARM.fore - ARM.upper, ARM.upper + ARM.fore);

  const toElbow = (span ** 2 + ARM.upper ** 2 - ARM.fore ** 2) / (2 * span);
  const bend = unit(alongPlane([-0.35, 0.55 * outward, -1], along), ZERO);
  return {
    shoulder,
    elbow: addScaled(addScaled(shoulder, along, toElbow), bend, Math.sqrt(Math.max(0, ARM.upper ** 2 - toElbow ** 2))),
    hand: { position: addScaled(shoulder, along, span), rotation: target.rotation },
  };
}
