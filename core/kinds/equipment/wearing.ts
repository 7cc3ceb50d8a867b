import { own } from '../../base/json';
import { NONE } from '../../fields/field';
import { shortName } from '../../fields/short-name';
import { POSES, type PoseName, SOCKETS, type Socket } from '../../mannequin/poses';
import { ZERO } from '../../math/vector';
import type { Equipment } from './fields';

// What an item's names come to on the mannequin.

export const VIEWS = ['TP', 'FP'] as const;
export type HoldView = (typeof VIEWS)[number];

export const hasActor = ({ SpawnedActor }: Equipment): boolean => SpawnedActor !== NONE;

const poseNamedIn = (name: string): PoseName | undefined =>
  (Object.keys(POSES) as PoseName[]).find((pose) => name.toLowerCase().includes(pose.toLowerCase()));

export function poseNameOf(equipment: Equipment, view: HoldView): PoseName {
  const overlay = equipment[`OverlayPose${view}`];
  if (overlay === NONE) return 'Default';
  if (equipment.Pose !== 'Auto') return equipment.Pose;
  return poseNamedIn(shortName(overlay)) ?? poseNamedIn(equipment[`AttachSocket${view}`]) ?? 'Rifle';
}

/** Null where the skeleton has no such socket. Unreal's names ignore case. */
export function socketOf(equipment: Equipment, view: HoldView): Socket | null {
  const known = own(SOCKETS, equipment[`AttachSocket${view}`].trim().toLowerCase());
  return known ?? (equipment.OwnSocket === 'none' ? null : { hand: equipment.OwnSocket, offset: ZERO });
}
