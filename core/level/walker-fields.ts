import { LIMITS } from '../base/limits';
import { GRAVITY, SHARE } from '../fields/common';
import type { FieldSet, ValuesOf } from '../fields/field';

// The defaults are those commonly quoted for Unreal's character. Only the slope is confirmed by Epic's documentation.
const WALKER = { type: 'number', group: 'Walker', rule: 'Walking', origin: 'assumed' } as const;
const SPEED = { ...WALKER, unit: 'cm/s', limit: [0, LIMITS.speed], slider: [0, 1500], step: 10 } as const;
const ACCELERATION = { ...WALKER, default: 2048, unit: 'cm/s²', limit: [0, 1e6], slider: [0, 8192], step: 64 } as const;

export const walkerFields = {
  walkSpeed: { ...SPEED, label: 'Walk Speed', help: 'How fast the player goes.', default: 600, tuned: true },
  acceleration: { ...ACCELERATION, label: 'Acceleration', help: 'How quickly the player gets up to speed, or turns.' },
  braking: { ...ACCELERATION, label: 'Braking', help: 'How quickly the player stops once no key is held.' },
  jumpSpeed: { ...SPEED, label: 'Jump Speed', help: 'How fast a jump leaves the ground.', default: 420, tuned: true },
  airControl: {
    ...WALKER,
    ...SHARE,
    label: 'Air Control',
    help: 'The share of Acceleration that still steers in the air.',
    default: 0.35,
    step: 0.05,
  },
  stepHeight: {
    ...WALKER,
    label: 'Step Height',
    help: 'The highest step that the player walks up with no jump.',
    default: 45,
    unit: 'cm',
    limit: [0, 150],
    slider: [0, 100],
    step: 1,
  },
  steepestFloor: {
    ...WALKER,
    label: 'Steepest Floor',
    help: 'The player slides off any slope that is steeper than this.',
    default: 45,
    unit: '°',
    limit: [0, 85],
    slider: [0, 85],
    step: 1,
  },
  gravity: GRAVITY,
} as const satisfies FieldSet;

export type WalkRules = ValuesOf<typeof walkerFields>;
