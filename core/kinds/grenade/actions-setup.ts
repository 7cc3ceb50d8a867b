import type { FieldSet, ValuesOf } from '../../fields/field';
import { LIMITS } from '../../limits';
import { NET_EXECUTION } from '../net-execution';
import { grenadeKind } from './grenade';
import { throwSetup } from './throw-setup';

export const TAGS = {
  busy: 'States.Weapon.Busy',
  refireLock: 'States.Weapon.RefireLock',
  sidearm: 'States.Weapon.SidearmActive',
  dead: 'States.Character.Dead',
} as const;

/** What the game's input sends to start a throw. */
export const THROW_EVENT = 'Events.Grenade.Throw';

export const ACTIONS = {
  throw: 'Throw',
  fire: 'Fire',
  melee: 'Melee',
  equip: 'Equip',
  drawSidearm: 'Draw sidearm',
  holsterSidearm: 'Holster sidearm',
  switchType: 'Switch type',
  pickup: 'Pick up',
  die: 'Die',
  respawn: 'Respawn',
  collectDrop: 'Collect the drop',
} as const;

export type Action = keyof typeof ACTIONS;

const SECONDS = {
  type: 'number',
  origin: 'assumed',
  unit: 's',
  limit: [0, LIMITS.duration],
  slider: [0, 3],
  step: 0.05,
} as const;
const DURATION = { ...SECONDS, group: 'How long each lasts' } as const;
const INPUT = { group: 'Input', origin: 'assumed' } as const;
const OF_PICKUP = { ...INPUT, visibleWhen: { action: ['pickup'] } } as const;
const BLOCKERS = { type: 'tags', group: 'Blocked by', origin: 'documented' } as const;
const ABILITY = { group: 'Throw ability', origin: 'documented' } as const;

export const actionsSetup = {
  throwDuration: {
    ...DURATION,
    label: 'Throw Montage',
    help: 'The ability ends with its montage, and holds Busy until then.',
    default: 0.8,
    tuned: true,
  },
  fireDuration: {
    ...DURATION,
    label: 'Fire Burst',
    help: 'How long a shot or a burst holds RefireLock.',
    default: 0.3,
  },
  meleeDuration: { ...DURATION, label: 'Melee Swing', help: 'How long a melee holds Busy.', default: 0.6 },
  equipDuration: { ...DURATION, label: 'Weapon Equip', help: 'How long changing weapon holds Busy.', default: 1 },

  secondType: {
    type: 'asset',
    kind: grenadeKind.id,
    label: 'Second Type',
    help: 'Another grenade to carry, with a count of its own.',
    group: 'Types',
    default: '',
    origin: 'documented',
  },
  pickupSwitchesType: {
    type: 'boolean',
    label: 'Pickup Switches Type',
    help: 'A pickup of another type is taken, and becomes the active one. When off, it is left in the world.',
    group: 'Types',
    default: false,
    origin: 'documented',
  },

  throwBlockedBy: {
    ...BLOCKERS,
    label: 'Throw Blocked By',
    help: 'The throw ability’s blocked tags. A block keeps it from starting, and never cancels it.',
    default: [TAGS.dead, TAGS.busy, TAGS.refireLock, TAGS.sidearm],
  },
  sidearmBlockedBy: {
    ...BLOCKERS,
    label: 'Sidearm Blocked By',
    help: 'The sidearm ability’s blocked tags.',
    default: [TAGS.dead, TAGS.busy, TAGS.refireLock],
  },

  throwOwnsBusy: {
    ...ABILITY,
    type: 'boolean',
    label: 'Owns Busy',
    help: 'Busy is among its owned tags, which is what keeps other actions out of a throw.',
    default: true,
  },
  throwTrigger: {
    ...ABILITY,
    type: 'tag',
    label: 'Trigger Tag',
    help: 'The gameplay event that starts it.',
    default: THROW_EVENT,
    simulated: false,
  },
  throwNetExecution: {
    ...ABILITY,
    ...NET_EXECUTION,
    label: 'Net Execution',
    help: 'Local Predicted animates at the press, and also runs on the server, which spawns the grenade.',
    default: 'LocalPredicted',
    simulated: false,
  },
  releasedBy: {
    ...ABILITY,
    type: 'choice',
    label: 'Released By',
    help: 'What its graph waits for before the spawn.',
    options: { Delay: 'A Delay', Notify: 'An anim notify' },
    default: 'Delay',
    simulated: false,
  },

  inputs: {
    type: 'list',
    label: 'Inputs',
    itemLabel: 'Input',
    titleKeys: ['t', 'action'],
    help: 'What the player does, and when. The keys in the viewport add these too.',
    group: 'Script',
    default: [],
    origin: 'assumed',
    item: {
      t: { ...SECONDS, ...INPUT, label: 'Time', help: 'From the spawn.', default: 0, slider: [0, 20] },
      action: {
        ...INPUT,
        type: 'choice',
        label: 'Action',
        help: 'What the player does.',
        options: ACTIONS,
        default: 'throw',
      },
      amount: {
        ...OF_PICKUP,
        type: 'number',
        label: 'Amount',
        help: 'How many the pickup holds.',
        default: 2,
        unit: '',
        integer: true,
        limit: [0, 2 ** 31 - 1],
        slider: [0, 12],
        step: 1,
      },
      grenade: {
        ...OF_PICKUP,
        type: 'asset',
        kind: grenadeKind.id,
        label: 'Of Type',
        help: 'With none, it holds the scenario’s own grenade.',
        default: '',
      },
    },
    tuned: true,
  },

  ...throwSetup,
} as const satisfies FieldSet;

export type ActionsSetup = ValuesOf<typeof actionsSetup>;
