import { LIMITS } from '../base/limits';
import type { NumberField, TextField, VectorField } from './field';

/** What every point in the world has in common. */
export const POSITION = {
  type: 'vector',
  axes: ['X', 'Y', 'Z'],
  unit: 'cm',
  limit: [-LIMITS.coordinate, LIMITS.coordinate],
  slider: [-10_000, 10_000],
  step: 1,
} as const satisfies Partial<VectorField>;

export const ROTATION = {
  type: 'vector',
  axes: ['Pitch', 'Yaw', 'Roll'],
  default: [0, 0, 0],
  unit: '°',
  limit: [-360, 360],
  slider: [-180, 180],
  step: 1,
} as const satisfies Partial<VectorField>;

export const TIME = { type: 'number', unit: 's', limit: [0, LIMITS.duration] } as const satisfies Partial<NumberField>;

export const SPEED = { type: 'number', unit: 'cm/s', limit: [0, LIMITS.speed] } as const satisfies Partial<NumberField>;

/** From none of something to all of it. */
export const SHARE = {
  type: 'number',
  unit: '',
  limit: [0, 1],
  slider: [0, 1],
} as const satisfies Partial<NumberField>;

/** For a field of this group whose default is only a guess. */
export const assumedIn = <Group extends string>(group: Group) => ({ group, origin: 'assumed' }) as const;

/** One of a kind's `links`. */
export const link = (label: string, help: string): TextField<'text'> => ({
  type: 'text',
  label,
  help,
  group: 'In Unreal',
  default: '',
  origin: 'assumed',
});

const ANGLE = { type: 'number', default: 0, origin: 'assumed', unit: '°', step: 0.5, tuned: true } as const;

export const AIM_PITCH = {
  ...ANGLE,
  label: 'Aim Pitch',
  help: 'Positive looks up.',
  limit: [-90, 90],
  slider: [-90, 90],
} as const satisfies Partial<NumberField>;

export const AIM_YAW = {
  ...ANGLE,
  label: 'Aim Yaw',
  help: 'Positive turns right, toward +Y.',
  limit: [-720, 720],
  slider: [-180, 180],
} as const satisfies Partial<NumberField>;

export const GRAVITY = {
  type: 'number',
  label: 'Gravity',
  help: 'How hard the world pulls down on all that flies, is carried or jumps. It is Unreal’s Gravity Z, without the minus.',
  group: 'Assumptions',
  rule: 'World',
  default: 980,
  origin: 'engine',
  unit: 'cm/s²',
  limit: [0, 100_000],
  slider: [0, 4000],
  step: 10,
} as const satisfies NumberField;

export const TICK_RATE = {
  type: 'number',
  label: 'Tick Rate',
  help: 'Server ticks a second. The arc is the same at any rate, but a slide runs further at a low one.',
  group: 'Assumptions',
  rule: 'World',
  default: 60,
  origin: 'assumed',
  unit: 'Hz',
  limit: LIMITS.tickRate,
  slider: [10, 240],
  step: 1,
} as const satisfies NumberField;

/** The tick rate of a type that has no ticks of its own. */
export const PLAYHEAD_RATE = {
  ...TICK_RATE,
  help: 'The size of one step of the playhead.',
  simulated: false,
  hidden: true,
} as const satisfies NumberField;
