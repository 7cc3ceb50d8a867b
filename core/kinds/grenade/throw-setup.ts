import { LIMITS } from '../../base/limits';
import { AIM_PITCH, AIM_YAW, GRAVITY, POSITION, TICK_RATE, TIME } from '../../fields/common';
import type { FieldSet, ValuesOf } from '../../fields/field';
import { CHARACTER, DUMMIES, DUMMIES_FALL, HEALTH } from '../../level/character';
import { ENEMY_FIELD } from '../enemy';
import { ZONES } from './zones';

const THROWER = { group: 'Thrower', origin: 'assumed' } as const;
const COUNTERPLAY = { group: 'Counterplay', origin: 'assumed' } as const;
/** Where the game's design is silent, the choice is ours and the designer may change it. */
const RULE = { group: 'Assumptions', origin: 'assumed', rule: 'Grenades' } as const;

const WITHOUT_ENEMY = { visibleWhen: { enemy: [''] } } as const;

export const throwSetup = {
  pitch: { ...THROWER, ...AIM_PITCH },
  yaw: { ...THROWER, ...AIM_YAW },
  eye: {
    ...THROWER,
    ...POSITION,
    label: 'Eye',
    help: 'Where the thrower looks from. The centre of their capsule is 64 cm below.',
    default: [0, 0, CHARACTER.halfHeight + CHARACTER.eyesAboveCenter],
  },
  spawnOffset: {
    ...THROWER,
    ...POSITION,
    rule: RULE.rule,
    label: 'Spawn Offset',
    help: 'Where the grenade appears, measured from the eye along the aim’s own axes.',
    axes: ['Forward', 'Right', 'Up'],
    default: [0, 0, 0],
    slider: [-200, 200],
  },
  cookTime: {
    ...THROWER,
    ...TIME,
    label: 'Cook Time',
    help: 'How long the fuse burns between the press and the release, if the grenade can be cooked.',
    default: 0,
    slider: [0, 6],
    step: 0.05,
  },

  enemy: {
    ...ENEMY_FIELD,
    help: 'The type that the kill radius, the hits to kill and the counterplay are worked out for.',
  },
  health: {
    ...HEALTH,
    ...WITHOUT_ENEMY,
    label: 'Kill Health',
    help: 'The health of the dummy that the kill radius is drawn for.',
    group: 'Dummies',
  },
  dummiesFall: {
    ...DUMMIES_FALL,
    help: 'As in Play, a killed dummy takes no more damage from a fire. When off, it counts all that the fire would do to it.',
  },
  dummies: DUMMIES,
  zones: ZONES,

  noticesAt: {
    ...COUNTERPLAY,
    type: 'choice',
    label: 'Warned By',
    help: 'What first warns a dummy. With an airburst there is no first contact, and so no warning.',
    options: { press: 'The wind-up', release: 'The release', contact: 'The first contact' },
    default: 'contact',
  },
  reactionTime: {
    ...COUNTERPLAY,
    ...TIME,
    label: 'Reaction Time',
    help: 'How long a dummy takes from noticing the grenade to running at full speed.',
    default: 0.3,
    slider: [0, 2],
    step: 0.05,
  },
  runSpeed: {
    ...COUNTERPLAY,
    ...WITHOUT_ENEMY,
    type: 'number',
    label: 'Run Speed',
    help: 'The dummy runs straight away from the blast, in the open.',
    default: 600,
    origin: 'engine',
    unit: 'cm/s',
    limit: [1, LIMITS.speed],
    slider: [100, 1200],
    step: 10,
  },

  gravity: GRAVITY,
  tickRate: TICK_RATE,
  upBiasAxis: {
    ...RULE,
    type: 'choice',
    label: 'Up Bias Axis',
    help: 'The design does not say which way is up for Throw Arc Up Bias. We assume the world’s.',
    options: { world: 'World up', aim: 'The aim’s up' },
    default: 'world',
  },
  renormalize: {
    ...RULE,
    type: 'boolean',
    label: 'Keep Launch Speed',
    help: 'When on, the up bias only tilts the throw, and its speed stays Throw Force. We assume that it adds speed.',
    default: false,
  },
  inheritedVelocity: {
    ...THROWER,
    ...POSITION,
    label: 'Inherited Velocity',
    help: 'The thrower’s own motion, added at launch. We assume that the game adds none.',
    default: [0, 0, 0],
    unit: 'cm/s',
    limit: [-LIMITS.speed, LIMITS.speed],
    slider: [-1000, 1000],
    step: 10,
  },
  afterMaxBounces: {
    ...RULE,
    type: 'choice',
    label: 'After Max Bounces',
    help: 'The design says only that the grenade settles. We assume that its next contact stops it dead.',
    options: { stop: 'Stops dead', slide: 'Slides on' },
    default: 'stop',
  },
  damageDistance: {
    ...RULE,
    type: 'choice',
    label: 'Measure Damage',
    help: 'Where on a dummy the falloff is measured. We assume its centre; its surface is about 34 cm nearer.',
    options: { center: 'To the centre', surface: 'To the surface' },
    default: 'center',
  },
} as const satisfies FieldSet;

export type ThrowSetup = ValuesOf<typeof throwSetup>;
