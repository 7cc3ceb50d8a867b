import { LIMITS } from '../../base/limits';
import { assumedIn, GRAVITY, POSITION, ROTATION, SHARE, TICK_RATE, TIME } from '../../fields/common';
import type { FieldSet, ValuesOf } from '../../fields/field';
import type { SimulationInput } from '../kind';
import { ownSlot, withAsset } from '../slots';
import type { GrabHandle } from './grab-handle';
import { grabHandleKind } from './grab-handle';
import { grabbableFields, grabbableKind } from './grabbable';

const SECONDS = { ...TIME, default: 0, slider: [0, 10], step: 0.05 } as const;
const DELAY = { ...SECONDS, ...assumedIn('Network'), limit: [0, 5], slider: [0, 0.4], step: 0.005 } as const;

const placement = {
  position: {
    ...assumedIn('Start'),
    ...POSITION,
    label: 'Position',
    help: 'Where the object’s origin starts.',
    default: [0, 0, 10],
  },
  rotation: { ...assumedIn('Start'), ...ROTATION, label: 'Rotation', help: 'How it is turned at the start.' },
  value: {
    ...assumedIn('Start'),
    ...SHARE,
    label: 'Axis Value',
    help: 'Where on its hinge or rail an Axis object starts.',
    default: 0,
    step: 0.01,
  },
} as const satisfies FieldSet;

export const grabSetup = {
  path: {
    ...assumedIn('The saved drag'),
    type: 'track',
    label: 'Aim Path',
    help: 'The aimed point over time. Drag an object and keep the drag, or choose a gesture.',
    default: [],
  },
  eyePath: {
    ...assumedIn('The saved drag'),
    type: 'track',
    label: 'Eye Path',
    help: 'How the carrier moves. With no keys they stay at Eye.',
    default: [],
  },
  duration: {
    ...SECONDS,
    ...assumedIn('The saved drag'),
    label: 'Duration',
    help: 'How long the replay runs.',
    default: 3,
    tuned: true,
  },
  releaseTime: {
    ...SECONDS,
    ...assumedIn('The saved drag'),
    label: 'Release Time',
    help: 'When the button is let go.',
    sentinel: { value: 0, label: 'Never' },
    tuned: true,
  },
  ladder: {
    ...assumedIn('Weights to compare'),
    type: 'boolean',
    label: 'Weight Ladder',
    help: 'The saved drag replays on every object, and one with no shape of its own gets a size that suggests its mass.',
    default: false,
    tuned: true,
  },
  ghosts: {
    ...assumedIn('Weights to compare'),
    type: 'list',
    label: 'Test Weights',
    itemLabel: 'Test Weight',
    help: 'The same drag is replayed once for each of these masses.',
    default: [],
    item: {
      massKg: {
        ...grabbableFields.MassKg,
        visibleWhen: undefined,
        unreal: undefined,
        help: 'The held object’s mass in this replay.',
        default: 25,
        simulated: false,
      },
    },
    tuned: true,
  },

  latency: {
    ...DELAY,
    label: 'Latency',
    help: 'From the carrier’s machine to an observer’s. Above 0, the replay shows what they see.',
  },
  jitter: { ...DELAY, label: 'Jitter', help: 'Each packet gets a random extra delay of up to this.' },
  loss: {
    ...assumedIn('Network'),
    ...SHARE,
    label: 'Packet Loss',
    help: 'The share of packets that never arrive: 0.2, or 20%.',
    default: 0,
    slider: [0, 0.5],
    step: 0.01,
  },
  rivalGrabTime: {
    ...SECONDS,
    ...assumedIn('Network'),
    label: 'Rival Grabs At',
    help: 'A second player tries to take the object then. Only one can hold it.',
    sentinel: { value: 0, label: 'Never' },
  },

  ...placement,
  grabPoint: {
    ...assumedIn('Start'),
    ...POSITION,
    label: 'Grab Point',
    help: 'Where the drag holds it, in the object’s own frame.',
    default: [0, 0, 0],
    limit: [-20_000, 20_000],
  },
  eye: {
    ...assumedIn('Start'),
    ...POSITION,
    label: 'Eye',
    help: 'Where the carrier looks from at the grab.',
    default: [-150, 0, 152],
  },
  held: {
    ...assumedIn('Other objects'),
    type: 'number',
    label: 'Held Prop',
    help: 'The number of the prop that the saved drag holds.',
    default: 0,
    unit: '',
    integer: true,
    limit: [0, 1000],
    slider: [0, 8],
    step: 1,
    sentinel: { value: 0, label: 'The grabbable' },
    refersTo: { list: 'props', removes: ['path', 'eyePath', 'grabPoint', 'releaseTime'] },
  },
  props: {
    ...assumedIn('Other objects'),
    type: 'list',
    label: 'Props',
    itemLabel: 'Prop',
    titleKeys: ['asset'],
    help: 'Other grabbables to bump into, and to grab.',
    default: [],
    item: {
      asset: {
        ...assumedIn('Prop'),
        type: 'asset',
        kind: grabbableKind.id,
        label: 'Grabbable',
        help: 'Which object this is.',
        default: '',
      },
      ...placement,
    },
  },

  liftLimitKg: {
    ...assumedIn('Assumptions'),
    type: 'number',
    rule: 'Carrying',
    label: 'Lift Limit',
    help: 'The game’s engine block cannot be lifted, although a stock handle would. We assume that the hand lifts at most this.',
    default: 175,
    unit: 'kg',
    limit: [0, LIMITS.mass[1]],
    slider: [0, 400],
    step: 1,
    sentinel: { value: 0, label: 'Off' },
  },
  gravity: GRAVITY,
  tickRate: { ...TICK_RATE, help: 'Physics steps a second, whatever the display does.' },
} as const satisfies FieldSet;

export type GrabSetup = ValuesOf<typeof grabSetup>;

export const grabAssets = { grabbable: grabbableKind, 'grab-handle': grabHandleKind };

export type GrabInput = SimulationInput<typeof grabAssets, typeof grabSetup>;

export const withHandle = (input: GrabInput, values: Partial<GrabHandle>): GrabInput =>
  withAsset(input, ownSlot(grabHandleKind), { ...input.assets['grab-handle'], ...values });
