import { fromRotator, fromTurn, multiply, type Pose, type Quaternion } from '../../math/quaternion';
import { yawOf } from '../../math/rotator';
import { clamp, radians } from '../../math/scalar';
import { alongPlane, cross, length, lerp, scale, subtract, UP, unit, type Vector, ZERO } from '../../math/vector';
import type { GrabHandle } from './grab-handle';
import type { Grabbable } from './grabbable';

/** What the player does in one tick. */
export interface Control {
  readonly aim: Vector;
  readonly eye: Vector;
}

export interface Hand extends Pose {
  /** Chosen at the grab, and kept. */
  readonly upright: boolean;
  /** A turn, in radians. */
  readonly lean: Vector;
  readonly eye: Vector;
}

/** The share of the way that a follower at this speed covers in one step. */
export const followShare = (speed: number, step: number): number => clamp(step * speed, 0, 1);

/**
 * The lag that a gap stands for, when it is read before a follower's step. At a steady speed v that gap is v / speed.
 * A follower that closes it all in one step still finds a tick's travel each time, which is the tick rate's doing and
 * not weight, so the gap is scaled back to v / speed.
 */
export const followLag = (gap: number, speed: number, step: number): number => gap / Math.max(1, step * speed);

/** Weight is all here: above the reference mass, the hand follows the aim more slowly. */
export const followSpeed = (handle: GrabHandle, { GrabMode, MassKg }: Pick<Grabbable, 'GrabMode' | 'MassKg'>): number =>
  handle.InterpolationSpeed * (GrabMode === 'Free' ? Math.min(1, handle.ReferenceMassKg / MassKg) : 1);

function uprightRotation({ UprightOffset }: Grabbable, { aim, eye }: Control, lean: Vector): Quaternion {
  const facing = fromRotator([0, yawOf(subtract(aim, eye)), 0]);
  return multiply(fromTurn(lean), multiply(facing, fromRotator(UprightOffset)));
}

export function closeHand(grabbable: Grabbable, grip: Pose, eye: Vector): Hand {
  const upright = grabbable.AlignUpright && grabbable.GrabMode === 'Free';
  const rotation = upright ? uprightRotation(grabbable, { aim: grip.position, eye }, ZERO) : grip.rotation;
  return { position: grip.position, rotation, upright, lean: ZERO, eye };
}

export function moveHand(hand: Hand, control: Control, handle: GrabHandle, grabbable: Grabbable, step: number): Hand {
  const position = lerp(hand.position, control.aim, followShare(followSpeed(handle, grabbable), step));
  if (!hand.upright) return { ...hand, position, eye: control.eye };

  const walk = scale(alongPlane(subtract(control.eye, hand.eye), UP), 1 / step);
  const angle = radians(grabbable.MaxLeanAngle) * Math.min(1, length(walk) / handle.LeanReferenceSpeed || 0);
  // About this axis, the top goes against the walk.
  const lean = lerp(hand.lean, scale(cross(unit(walk), UP), angle), followShare(handle.LeanInterpSpeed, step));
  return { position, rotation: uprightRotation(grabbable, control, lean), upright: true, lean, eye: control.eye };
}
