import { LIMITS } from '../../base/limits';
import { SPEED, TIME } from '../../fields/common';
import { type FieldSet, NONE, type ValuesOf } from '../../fields/field';
import { bounceFields, flightFields } from '../../flight/movement-fields';
import { SHIELD_MULTIPLIER } from '../enemy';
import { areaFields, falloffFields, fuseFields } from './opt-in-fields';

const DATA_ASSET = { origin: 'documented', unreal: { owner: 'Grenade data asset', object: 'DataAsset' } } as const;
const NUMBER = { ...DATA_ASSET, type: 'number' } as const;
const COUNT = { ...NUMBER, unit: '', integer: true, limit: [0, 2 ** 31 - 1], slider: [0, 12], step: 1 } as const;
const RADIUS = { ...NUMBER, group: 'Blast', unit: 'cm', limit: [0, 1_000_000], slider: [0, 1500], step: 5 } as const;
const REFERENCE = { ...DATA_ASSET, type: 'reference', group: 'Game assets', default: NONE, simulated: false } as const;
const WHILE_BOUNCING = { visibleWhen: { bStickOnHit: [false], bShouldBounce: [true] } } as const;
const UNLIMITED = { value: 0, label: 'Unlimited' } as const;
/** More grenades than a run throws, for a class that says nothing of an inventory. */
const ENDLESS = 999;

export const grenadeFields = {
  ThrowForce: {
    ...NUMBER,
    ...SPEED,
    label: 'Throw Force',
    help: 'Launch speed along the aim. Despite its name it is a speed: mass plays no part.',
    group: 'Throw',
    default: 1800,
    slider: [0, 4000],
    step: 10,
    tuned: true,
  },
  ThrowArcUpBias: {
    ...NUMBER,
    label: 'Throw Arc Up Bias',
    help: 'Upward speed on top of the aim, so that a level throw still lobs.',
    group: 'Throw',
    default: 300,
    unit: 'cm/s',
    limit: [-LIMITS.speed, LIMITS.speed],
    slider: [0, 1200],
    step: 10,
    tuned: true,
  },
  FuseTime: {
    ...NUMBER,
    ...TIME,
    label: 'Fuse Time',
    help: 'The time from leaving the hand to the blast. With Can Cook, it runs from the press.',
    plainHelp: 'The time from leaving the hand to the blast. Holding the button does not cook it.',
    visibleWhen: { bTimedFuse: [true] },
    group: 'Throw',
    default: 2.5,
    slider: [0.1, 6],
    step: 0.05,
    tuned: true,
  },
  ThrowReleaseTime: {
    ...NUMBER,
    ...TIME,
    label: 'Throw Release Time',
    help: 'The time from the button press until the grenade appears. Match the frame where the animation lets go, and stay at 0.3 s or more.',
    group: 'Throw',
    default: 0.4,
    slider: [0, 1.5],
    step: 0.01,
  },
  ...fuseFields,

  BaseDamage: {
    ...NUMBER,
    label: 'Base Damage',
    help: 'What a dummy takes anywhere within the inner radius.',
    group: 'Blast',
    default: 120,
    unit: 'hp',
    limit: [0, 1_000_000_000],
    slider: [0, 400],
    step: 1,
    tuned: true,
  },
  DamageInnerRadius: {
    ...RADIUS,
    label: 'Damage Inner Radius',
    help: 'Damage is full out to here, and then fades.',
    plainHelp: 'Damage is full out to here, then fades in a straight line.',
    default: 150,
    tuned: true,
  },
  DamageOuterRadius: {
    ...RADIUS,
    label: 'Damage Outer Radius',
    help: 'From here on, the blast does nothing.',
    plainHelp: 'Where the damage has faded to nothing.',
    default: 500,
    tuned: true,
  },
  bDamageSelf: {
    ...DATA_ASSET,
    type: 'boolean',
    label: 'Damage Self',
    help: 'Whether the blast, and any area that it leaves, hurt the thrower.',
    plainHelp: 'Whether the blast hurts its own thrower.',
    group: 'Blast',
    default: true,
    neutral: true,
  },
  ...falloffFields,
  ShieldMultiplier: { ...SHIELD_MULTIPLIER, group: 'Blast' },
  ...areaFields,

  bStickOnHit: {
    type: 'boolean',
    label: 'Stick On Hit',
    help: 'A sticky grenade clings to the first surface or dummy that it touches. The game has no such property yet.',
    group: 'Bounce',
    default: false,
    origin: 'documented',
    tuned: true,
  },
  bShouldBounce: {
    ...bounceFields.bShouldBounce,
    default: true,
    origin: 'documented',
    visibleWhen: { bStickOnHit: [false] },
  },
  Bounciness: { ...bounceFields.Bounciness, ...WHILE_BOUNCING },
  Friction: { ...bounceFields.Friction, ...WHILE_BOUNCING },
  MaxBounces: {
    ...COUNT,
    ...WHILE_BOUNCING,
    label: 'Max Bounces',
    help: 'After this many bounces, the next contact stops it. Each tick of a slide counts as one.',
    group: 'Bounce',
    default: 0,
    sentinel: UNLIMITED,
  },
  MaxBounceSounds: {
    ...COUNT,
    ...WHILE_BOUNCING,
    label: 'Max Bounce Sounds',
    help: 'Only this many bounces make a sound, which keeps the last rattle quiet.',
    group: 'Bounce',
    default: 4,
    // A slide raises a bounce event on nearly every tick, and each would be marked and heard.
    neutral: 1,
    sentinel: UNLIMITED,
  },
  BounceVelocityStopSimulatingThreshold: { ...bounceFields.BounceVelocityStopSimulatingThreshold, ...WHILE_BOUNCING },
  bBounceAngleAffectsFriction: { ...bounceFields.bBounceAngleAffectsFriction, ...WHILE_BOUNCING },
  MinFrictionFraction: { ...bounceFields.MinFrictionFraction, ...WHILE_BOUNCING },

  ...flightFields,

  MaxCount: {
    ...COUNT,
    label: 'Max Count',
    help: 'The most that one player can carry.',
    group: 'Inventory',
    default: 4,
    neutral: ENDLESS,
  },
  StartingCount: {
    ...COUNT,
    label: 'Starting Count',
    help: 'How many a player has at each spawn.',
    group: 'Inventory',
    default: 2,
    neutral: ENDLESS,
  },

  ProjectileClass: {
    ...REFERENCE,
    label: 'Projectile Class',
    isClass: true,
    help: 'The Blueprint that a throw spawns.',
    default: 'BP_SL_GrenadeProjectile_Frag',
  },
  DamageEffect: {
    ...REFERENCE,
    label: 'Damage Effect',
    isClass: true,
    help: 'The gameplay effect that carries the damage to each dummy.',
    default: 'GE_Damage',
  },
  DroppedPickupClass: {
    ...REFERENCE,
    label: 'Dropped Pickup Class',
    isClass: true,
    help: 'The pickup that a dying player leaves, holding all of their grenades. With None they leave nothing.',
    simulated: undefined,
  },
  BounceSound: { ...REFERENCE, label: 'Bounce Sound', help: 'Heard at each bounce, up to Max Bounce Sounds.' },
  ThrowMontageFP: { ...REFERENCE, label: 'Throw Montage FP', help: 'The animation that the thrower sees.' },
  ThrowMontageTP: { ...REFERENCE, label: 'Throw Montage TP', help: 'The animation that everyone else sees.' },
  ExplosionCueTag: {
    ...REFERENCE,
    type: 'tag',
    label: 'Explosion Cue Tag',
    help: 'The gameplay cue that shows and sounds the blast on every machine.',
  },
  ExplosionCameraShake: {
    ...REFERENCE,
    label: 'Explosion Camera Shake',
    isClass: true,
    help: 'Needed only where the cue does not shake the camera itself.',
  },
  GrenadeIcon: { ...REFERENCE, label: 'Grenade Icon', help: 'The texture beside the count on the HUD.' },
} as const satisfies FieldSet;

export type Grenade = ValuesOf<typeof grenadeFields>;
