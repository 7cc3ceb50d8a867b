import { TIME } from '../../fields/common';
import type { FieldSet } from '../../fields/field';

// What makes a grenade more than a timed frag. Each field is off by default, and is in a group that a frag already has.

const OPT_IN = { origin: 'assumed', optIn: true } as const;
const FUSE = { ...OPT_IN, type: 'boolean', group: 'Throw', default: false } as const;
const ARMING = {
  ...OPT_IN,
  group: 'Throw',
  default: 0,
  visibleWhenAny: { bDetonateOnImpact: [true], bDetonateOnPawn: [true], bDetonateAtRest: [true] },
} as const;
const BLAST = { ...OPT_IN, type: 'number', group: 'Blast', default: 0 } as const;
const LENGTH = { type: 'number', unit: 'cm', limit: [0, 1_000_000], slider: [0, 1500], step: 5 } as const;
const DAMAGE = { unit: 'hp', limit: [0, 1_000_000_000], slider: [0, 100], step: 1 } as const;
const SHARE = { unit: '', slider: [0, 1], step: 0.01 } as const;

export const fuseFields = {
  bTimedFuse: {
    ...FUSE,
    label: 'Timed Fuse',
    help: 'It goes off at Fuse Time, unless something sets it off sooner. A grenade that nothing sets off is a dud.',
    default: true,
    neutral: false,
  },
  bCanCook: {
    ...FUSE,
    label: 'Can Cook',
    help: 'The fuse starts at the press, and burns while the button is held. A scenario’s Cook Time says for how long.',
    visibleWhen: { bTimedFuse: [true] },
  },
  bDetonateOnImpact: {
    ...FUSE,
    label: 'Detonate On Impact',
    help: 'It goes off when it touches the level or a dummy.',
  },
  bDetonateOnPawn: {
    ...FUSE,
    label: 'Detonate On Pawn',
    help: 'It goes off when it touches a dummy, or when a dummy runs into it.',
    visibleWhen: { bDetonateOnImpact: [false] },
  },
  bDetonateAtRest: { ...FUSE, label: 'Detonate At Rest', help: 'It goes off once it has stopped and is armed.' },
  ArmingTime: {
    ...ARMING,
    ...TIME,
    label: 'Arming Time',
    help: 'For this long after the release, only the timer can set it off.',
    slider: [0, 2],
    step: 0.05,
  },
  ArmingDistance: {
    ...ARMING,
    ...LENGTH,
    label: 'Arming Distance',
    help: 'Until it has been this far from its spawn, only the timer can set it off. Set it past the outer radius, so that a nearby wall cannot hurt the thrower.',
  },
  LifeSpan: {
    ...OPT_IN,
    ...TIME,
    label: 'Life Span',
    help: 'This long after the release it is removed, as a dud if nothing has set it off. It is the actor’s Initial Life Span, and not a fuse.',
    group: 'Throw',
    default: 0,
    limit: [0, 1_000_000_000],
    slider: [0, 10],
    step: 0.05,
    sentinel: { value: 0, label: 'Unlimited' },
  },
  bRigidBody: {
    ...FUSE,
    label: 'Rigid Body',
    help: 'In the game, the physics engine bounces and rolls it. The preview then ends at its first contact, and gives no later figures.',
  },
} as const satisfies FieldSet;

export const falloffFields = {
  MinimumDamage: {
    ...BLAST,
    ...DAMAGE,
    label: 'Minimum Damage',
    help: 'What a dummy takes just inside the outer radius.',
  },
  DamageFalloff: {
    ...BLAST,
    label: 'Damage Falloff',
    help: 'The exponent of the fade between the two radii. 1 is a straight line, more drops sooner, and 0 does not fade.',
    default: 1,
    unit: '',
    limit: [0, 100],
    slider: [0, 8],
    step: 0.05,
    visibleWhen: { FalloffCurve: 'none' },
  },
  FalloffCurve: {
    ...OPT_IN,
    type: 'curve',
    label: 'Falloff Curve',
    help: 'With keys, it replaces Damage Falloff. It runs from 0 at the inner radius to 1 at the outer. A share of 1 is Base Damage, and 0 is Minimum Damage.',
    group: 'Blast',
    default: [],
    x: { ...SHARE, label: 'Way out', limit: [0, 1] },
    y: { ...SHARE, label: 'Share', limit: [0, 100] },
  },
} as const satisfies FieldSet;

const OF_AREA = { ...BLAST, visibleWhen: { AreaRadius: 'some' } } as const;

export const areaFields = {
  AreaRadius: {
    ...BLAST,
    ...LENGTH,
    label: 'Area Radius',
    help: 'The blast leaves fire or smoke this far around it. It covers whoever has their centre inside it and in sight of its middle.',
    sentinel: { value: 0, label: 'No area' },
  },
  AreaDuration: {
    ...OF_AREA,
    ...TIME,
    label: 'Area Duration',
    help: 'How long the fire or smoke lasts.',
    slider: [0, 20],
    step: 0.25,
  },
  AreaDamagePerSecond: {
    ...OF_AREA,
    ...DAMAGE,
    label: 'Area DPS',
    unit: 'hp/s',
    help: 'The damage that a dummy takes for each second in the area. With none, it is smoke.',
  },
} as const satisfies FieldSet;
