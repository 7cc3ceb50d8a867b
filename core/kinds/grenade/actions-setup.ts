import { TIME } from '../../fields/common';
import type { FieldSet, ValuesOf } from '../../fields/field';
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

export type PlayerAction = keyof typeof ACTIONS;

const SECONDS = { ...TIME, origin: 'assumed', slider: [0, 3], step: 0.05 } as const;
const DURATION = { ...SECONDS, group: 'How long each lasts' } as const;
const INPUT = { group: 'Input', origin: 'assumed' } as const;
const OF_PICKUP = { ...INPUT, visibleWhen: { action: ['pickup'] } } as const;
const BLOCKERS = { type: 'tags', group: 'Blocked by', rule: 'Abilities', origin: 'documented' } as const;
const ABILITY = { group: 'Throw ability', rule: 'Abilities', origin: 'documented' } as const;

export const actionsSetup = {
  throwDuration: {
    ...DURATION,
    rule: 'Abilities',
    label: 'Throw Montage',
    help: 'How long the throw’s animation lasts. The player has the Busy tag until it ends.',
    default: 0.8,
    tuned: true,
  },
  fireDuration: {
    ...DURATION,
    label: 'Fire Burst',
    help: 'How long a shot or a burst gives the player the RefireLock tag.',
    default: 0.3,
  },
  meleeDuration: {
    ...DURATION,
    rule: 'Abilities',
    label: 'Melee Swing',
    help: 'How long a melee gives the player the Busy tag.',
    default: 0.6,
  },
  equipDuration: {
    ...DURATION,
    rule: 'Abilities',
    label: 'Weapon Equip',
    help: 'How long changing weapon gives the player the Busy tag.',
    default: 1,
  },

  secondType: {
    type: 'asset',
    kind: grenadeKind.id,
    label: 'Second Grenade',
    help: 'Another grenade to carry, with a count of its own.',
    group: 'Types',
    default: '',
    origin: 'documented',
  },
  pickupSwitchesType: {
    type: 'boolean',
    rule: 'Grenades',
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
    label: 'Sets the Busy Tag',
    help: 'The throw ability has Busy among its owned tags. That is what blocks other actions during a throw.',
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
    help: 'What the ability’s graph waits for before it spawns the grenade.',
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
      t: {
        ...SECONDS,
        ...INPUT,
        label: 'Time',
        help: 'When the player does it, counted from when they spawn.',
        default: 0,
        slider: [0, 20],
      },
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
        label: 'Grenade Type',
        help: 'With none, it holds the scenario’s own grenade.',
        default: '',
      },
    },
    tuned: true,
  },

  ...throwSetup,
} as const satisfies FieldSet;

export type ActionsSetup = ValuesOf<typeof actionsSetup>;
