import { NONE } from '../../fields/field';
import { blendHands, type Hands, POSES } from '../../mannequin/poses';
import { EYE, otherSide, type Posture, reachFor, type Side } from '../../mannequin/skeleton';
import { AT_ORIGIN, blendPoses, compose, type Pose, relativeTo } from '../../math/quaternion';
import { poseOf, type Transform } from '../../math/transform';
import { mapVector, subtract, type Vector } from '../../math/vector';
import type { Equipment } from './fields';
import { type HoldView, hasActor, poseNameOf, socketOf } from './wearing';

/** Each from 0 to 1. */
export interface Stance {
  readonly aim: number;
  readonly draw: number;
}

/** An item in the hands, in the character's frame. */
export interface Held {
  /** Null where its socket is missing, and it lies at the feet. */
  readonly holder: Side | null;
  readonly socket: Pose;
  readonly pose: Pose;
  readonly scale: Vector;
  /** Its HandIK and ADS sockets, where it has them. */
  readonly grip: Pose | null;
  readonly sight: Pose | null;
}

export interface Grip extends Posture {
  readonly item: Held | null;
}

/** cm. No sight comes nearer to the eye. */
const MIN_EYE_RELIEF = 6;

export const drawnBack = ({ DrawLength }: Equipment, { draw }: Stance): Vector => [DrawLength * draw, 0, 0];

function attach(equipment: Equipment, view: HoldView, hands: Hands, stance: Stance): Held {
  const onSkeleton = socketOf(equipment, view);
  const socket = onSkeleton
    ? compose(hands[onSkeleton.hand], { ...AT_ORIGIN, position: onSkeleton.offset })
    : AT_ORIGIN;
  const offset = equipment[`AttachOffset${view}`];
  const pose = compose(socket, poseOf(offset));
  const onItem = (local: Transform): Pose =>
    compose(pose, {
      ...poseOf(local),
      position: mapVector(local.Translation, (value, axis) => value * offset.Scale3D[axis]),
    });

  const { HandIKSocket, ADSSocket } = equipment;
  return {
    holder: onSkeleton?.hand ?? null,
    socket,
    pose,
    scale: offset.Scale3D,
    grip: equipment.HasHandIK
      ? onItem({ ...HandIKSocket, Translation: subtract(HandIKSocket.Translation, drawnBack(equipment, stance)) })
      : null,
    sight: equipment.HasADS ? onItem(ADSSocket) : null,
  };
}

export const aimingHand = ({ IsLeftHanded }: Equipment): Side => (IsLeftHanded ? 'left' : 'right');

/** Moves one hand so that the sight, if it follows that hand, comes onto the eye's line. */
function aimDownSights(equipment: Equipment, hands: Hands, stance: Stance): Hands {
  const { sight } = attach(equipment, 'FP', hands, stance);
  // The sight stands as far ahead as the third-person aim holds it.
  const ahead = attach(equipment, 'FP', POSES[poseNameOf(equipment, 'FP')].aim, stance).sight?.position[0];
  if (!sight || ahead === undefined) return hands;
  const side = aimingHand(equipment);
  const beforeEye: Pose = { ...AT_ORIGIN, position: [Math.max(ahead, EYE[0] + MIN_EYE_RELIEF), EYE[1], EYE[2]] };
  return { ...hands, [side]: blendPoses(hands[side], compose(beforeEye, relativeTo(sight, hands[side])), stance.aim) };
}

/** The overlay places the hands, the item follows its socket, and IK brings the other hand to the item. */
export function gripOf(equipment: Equipment, view: HoldView, stance: Stance): Grip {
  const { twist, grips, carry, aim, firstPerson } = POSES[poseNameOf(equipment, view)];
  const posed = view === 'TP' ? blendHands(carry, aim, stance.aim) : firstPerson;
  const sights = view === 'FP' && hasActor(equipment) && equipment.OverlayPoseFP !== NONE;
  const wanted = sights ? aimDownSights(equipment, posed, stance) : posed;
  const arms = { left: reachFor('left', twist, wanted.left), right: reachFor('right', twist, wanted.right) };
  if (!hasActor(equipment)) return { twist, ...arms, item: null };

  const item = attach(equipment, view, { left: arms.left.hand, right: arms.right.hand }, stance);
  const support = otherSide(item.holder ?? aimingHand(equipment));
  return { twist, ...arms, ...(grips && item.grip && { [support]: reachFor(support, twist, item.grip) }), item };
}
