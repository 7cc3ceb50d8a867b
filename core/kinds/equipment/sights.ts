import { SIGHTS } from '../../mannequin/sights';
import { roundTo } from '../../math/scalar';
import type { Vector } from '../../math/vector';
import type { Equipment } from './fields';
import { hasActor } from './wearing';

export const shapeSight = ({ Model }: Equipment): Vector | undefined =>
  (SIGHTS as Partial<Record<Equipment['Model'], Vector>>)[Model];

/** cm from the ADS socket to the line through the shape's sight. Null where either is missing, or is unknown. */
export function sightOffset(equipment: Equipment): number | null {
  const sight = shapeSight(equipment);
  if (!sight || !equipment.HasADS || !hasActor(equipment)) return null;
  const apart = (axis: 1 | 2): number =>
    (equipment.ADSSocket.Translation[axis] - sight[axis]) * equipment.AttachOffsetFP.Scale3D[axis];
  return roundTo(Math.hypot(apart(1), apart(2)), 1e-6);
}
