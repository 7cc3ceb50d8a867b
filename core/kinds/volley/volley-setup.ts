import { LIMITS } from '../../base/limits';
import { AIM_PITCH, AIM_YAW, assumedIn, GRAVITY, POSITION, TICK_RATE } from '../../fields/common';
import type { FieldSet, ValuesOf } from '../../fields/field';
import { CHARACTER, DUMMIES, DUMMIES_FALL } from '../../level/character';
import { ENEMY_FIELD } from '../enemy';
import type { SimulationInput } from '../kind';
import type { Gun } from './gun-fields';
import { projectileFields, projectileKind } from './projectile';
import { volleyKind } from './volley';
import { MAX_SEED } from './volley-fields';

const WHOLE = { type: 'number', unit: '', integer: true, step: 1 } as const;
const DUMMY_NUMBER = { ...WHOLE, limit: [0, 10_000], slider: [0, 8], refersTo: { list: 'dummies' } } as const;
const OVERRIDE = {
  ...assumedIn('Override'),
  unreal: undefined,
  default: 0,
  sentinel: { value: 0, label: 'As the others' },
} as const;

const overrideFields = {
  shot: {
    ...assumedIn('Override'),
    ...WHOLE,
    label: 'Shot',
    help: 'Which shot of each volley differs, counting from 1.',
    default: 1,
    limit: [1, LIMITS.count],
    slider: [1, 32],
  },
  speedScale: {
    ...assumedIn('Override'),
    type: 'number',
    label: 'Speed Scale',
    help: 'Multiplies this shot’s speed.',
    default: 1,
    unit: '×',
    limit: [0, 100],
    slider: [0, 3],
    step: 0.05,
  },
  yaw: { ...AIM_YAW, ...assumedIn('Override'), label: 'Turn Right', help: 'Turns this shot about the aim’s up axis.' },
  pitch: {
    ...AIM_PITCH,
    ...assumedIn('Override'),
    label: 'Turn Up',
    help: 'Tilts this shot toward the aim’s up axis.',
  },
  lifetime: { ...projectileFields.LifetimeOverride, ...OVERRIDE, label: 'Lifetime', help: 'This shot’s own lifetime.' },
  maxRange: { ...projectileFields.MaxRange, ...OVERRIDE, help: 'This shot’s own range.' },
  homingTarget: {
    ...DUMMY_NUMBER,
    ...OVERRIDE,
    label: 'Homes On',
    help: 'The number of the dummy that this shot homes on.',
  },
} as const satisfies FieldSet;

export const volleySetup = {
  pitch: { ...assumedIn('Caster'), ...AIM_PITCH },
  yaw: { ...assumedIn('Caster'), ...AIM_YAW },
  roll: {
    ...assumedIn('Caster'),
    ...AIM_YAW,
    tuned: undefined,
    label: 'Aim Roll',
    help: 'Tilts the pattern about the aim. Positive drops its right side.',
  },
  origin: {
    ...assumedIn('Caster'),
    ...POSITION,
    label: 'Origin',
    help: 'Where the pattern is built from. The caster stands under it.',
    default: [0, 0, CHARACTER.halfHeight + 12],
  },

  volleys: {
    ...assumedIn('Firing'),
    ...WHOLE,
    label: 'Volleys',
    help: 'How many times it is fired. Above 1, the fire repeats at Fire Rate.',
    default: 1,
    limit: [1, 256],
    slider: [1, 16],
    tuned: true,
  },
  fireRate: {
    ...assumedIn('Firing'),
    type: 'number',
    label: 'Fire Rate',
    help: 'Volleys a second, for repeating fire, the time to kill and the size of the pool.',
    default: 4,
    unit: '/s',
    limit: [0.01, 1000],
    slider: [0.5, 20],
    step: 0.1,
    tuned: true,
  },
  interleave: {
    ...assumedIn('Firing'),
    type: 'boolean',
    label: 'Interleave Novas',
    help: 'Turns every second Radial volley by half a step. In the game, add 180 / Count to its Radial Start Angle.',
    default: false,
  },
  ignoreSiblings: {
    ...assumedIn('Firing'),
    type: 'boolean',
    label: 'Ignore Siblings',
    help: 'Stands for filling each shot’s Ignored Actors with the rest of its volley. Turn it off to see them block each other.',
    default: true,
  },
  previewSeed: {
    ...assumedIn('Firing'),
    ...WHOLE,
    label: 'Preview Seed',
    help: 'The seed that the preview uses for a Random Cone whose Random Seed is 0. Each further volley adds 1 to it.',
    default: 1,
    limit: [-MAX_SEED - 1, MAX_SEED],
    slider: [1, 400],
  },
  steadyCone: {
    ...assumedIn('Firing'),
    type: 'boolean',
    label: 'Steady Cone',
    help: 'Pellets spread smoothly as a free cone widens. The engine’s formula has the same odds, but moves them all at any change of angle.',
    default: false,
  },
  overrides: {
    ...assumedIn('Firing'),
    type: 'list',
    label: 'Overrides',
    itemLabel: 'Override',
    help: 'Makes one shot differ from the rest, as editing the builder’s result does in the game.',
    default: [],
    item: overrideFields,
  },

  enemy: { ...ENEMY_FIELD, help: 'The type that the charts and the time to kill are worked out for.' },
  homingTarget: {
    ...assumedIn('Dummies'),
    ...DUMMY_NUMBER,
    label: 'Homes On',
    help: 'The number of the dummy that a homing projectile chases.',
    default: 1,
    sentinel: { value: 0, label: 'None' },
  },
  dummiesFall: {
    ...DUMMIES_FALL,
    help: 'As in Play, a killed dummy takes no more damage, and later shots fly past it. When off, it stands and counts every hit.',
    visibleWhen: { ignoreSiblings: [true] },
  },
  dummies: DUMMIES,

  targetRange: {
    ...assumedIn('Dummies'),
    type: 'number',
    label: 'Dummy Range',
    help: 'How far off the enemy stands for the charts and the time to kill, alone and in the open.',
    default: 1000,
    unit: 'cm',
    limit: [50, 100_000],
    slider: [100, 4000],
    step: 25,
    tuned: true,
  },
  seedCount: {
    ...assumedIn('Charts'),
    ...WHOLE,
    label: 'Volleys Sampled',
    help: 'A Random Cone’s means and chances are over this many volleys, with the seeds 1, 2, 3 and so on.',
    default: 1000,
    limit: [1, 100_000],
    slider: [100, 4000],
    step: 100,
  },

  latency: {
    ...assumedIn('Network'),
    type: 'number',
    label: 'Latency',
    help: 'How long a packet takes from the server to a client. Above 0, the client’s copy of each shot is shown too.',
    default: 0,
    unit: 's',
    limit: [0, 5],
    slider: [0, 0.4],
    step: 0.005,
  },
  netUpdateRate: {
    ...TICK_RATE,
    group: 'Network',
    label: 'Net Update Rate',
    help: 'How often a projectile replicates, up to the tick rate. The pool keeps an instance idle for two updates.',
    default: 100,
    origin: 'engine',
    limit: [1, 1000],
    slider: [1, 120],
  },
  gravity: GRAVITY,
  tickRate: { ...TICK_RATE, group: 'Network', help: 'Server ticks a second. A shot looks for dummies once in each.' },
} as const satisfies FieldSet;

export type VolleySetup = ValuesOf<typeof volleySetup>;

export const volleyAssets = { volley: volleyKind, projectile: projectileKind };

/** The optional parts are there when a weapon fires it: see `asVolley`. */
export type VolleyInput = SimulationInput<typeof volleyAssets, typeof volleySetup> & {
  readonly assets: { readonly weapon?: Gun & { readonly Speed: number } };
  readonly setup: { readonly headshotShare?: number };
};
