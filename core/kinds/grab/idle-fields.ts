import { formatAmount } from '../../fields/format';
import type { IdleField } from '../capabilities';
import { heldBody, heldIndex, slotOfBody } from './bodies';
import { grabHandleKind } from './grab-handle';
import type { GrabInput } from './grab-setup';

/** The hand slows only for what is heavier than its Reference Mass. */
export function idleGrabFields(input: GrabInput): IdleField[] {
  const { GrabMode, MassKg } = heldBody(input).grabbable;
  const { ReferenceMassKg } = input.assets['grab-handle'];
  if (GrabMode !== 'Free' || MassKg >= ReferenceMassKg) return [];
  return [
    {
      slot: slotOfBody(heldIndex(input)).name,
      key: 'MassKg',
      reason: `Mass adds no lag until it passes the hand’s Reference Mass of ${formatAmount(ReferenceMassKg, 'kg')}.`,
      instead: ['InterpolationSpeed', 'ReferenceMassKg'].map((key) => ({ slot: grabHandleKind.id, key })),
    },
  ];
}
