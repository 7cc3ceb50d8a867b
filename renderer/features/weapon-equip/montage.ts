import { MathUtils } from 'three';
import { type EquipEvent, type EquipTrace, type Machine, timeOf } from '#core/kinds/weapon-equip/equip';
import { blendHands, type Hands, POSES, RIFLE_FOREGRIP } from '#core/mannequin/poses';
import { type Posture, reachFor } from '#core/mannequin/skeleton';
import { AT_ORIGIN, blendPoses, compose, fromRotator, type Pose } from '#core/math/quaternion';

// A stand-in for an equip montage: the hand goes over the shoulder, and comes back into the weapon's pose.

/** Where the grip of a slung weapon is. */
const ON_BACK: Pose = { position: [-17, 17, 156], rotation: fromRotator([-68, -90, 90]) };
const BELOW_VIEW: Pose = { position: [12, 24, 112], rotation: fromRotator([-50, -20, 0]) };
/** s. Linked layers blend in over this long. */
const BLEND = 0.15;

export interface Moment extends Posture {
  readonly weapon: Pose | null;
}

/** From 0 to 1, eased. What never starts stays at 0. */
function progress(t: number, from: number | null, to: number | null): number {
  if (from === null || t < from) return 0;
  return to === null || to <= from ? 1 : MathUtils.smoothstep(t, from, to);
}

function momentOf(twist: number, hands: Hands, attached: boolean, settled: number, otherwise: Pose | null): Moment {
  const right = reachFor('right', twist, hands.right);
  const foregrip = compose(right.hand, { ...AT_ORIGIN, position: RIFLE_FOREGRIP });
  return {
    twist,
    right,
    left: reachFor('left', twist, blendPoses(hands.left, foregrip, attached ? settled : 0)),
    weapon: attached ? right.hand : otherwise,
  };
}

export function bodyAt(trace: EquipTrace, machine: Machine, t: number): Moment {
  const when = (type: EquipEvent['type']): number | null => timeOf(trace, machine, type);
  const [link, start, end] = [when('link'), when('montageStart'), when('montageEnd')];
  const turn = when('reach') ?? (start !== null && end !== null ? (start + end) / 2 : null);
  const linked = progress(t, link, link === null ? null : link + BLEND);
  const base = blendHands(POSES.Default.carry, POSES.Rifle.carry, linked);
  const away = progress(t, start, turn) - progress(t, turn, end);
  const hands = { left: base.left, right: blendPoses(base.right, ON_BACK, away) };
  return momentOf(
    POSES.Rifle.twist * linked,
    hands,
    t >= (when('attach') ?? Infinity),
    start === null ? 1 : progress(t, turn, end) ** 2,
    ON_BACK,
  );
}

export function armsAt(trace: EquipTrace, t: number): Moment {
  const when = (type: EquipEvent['type']): number | null => timeOf(trace, 'owner', type);
  const raised = progress(t, when('fpMontageStart'), when('fpMontageEnd'));
  const hands = blendHands({ left: POSES.Default.carry.left, right: BELOW_VIEW }, POSES.Rifle.firstPerson, raised);
  return momentOf(POSES.Rifle.twist, hands, t >= (when('fpAttach') ?? Infinity), raised, null);
}
