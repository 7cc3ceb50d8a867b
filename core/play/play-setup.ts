import { AIM_PITCH, AIM_YAW, assumedIn, POSITION, SHARE, TICK_RATE, TIME } from '../fields/common';
import type { FieldSet, ValuesOf } from '../fields/field';
import { equipmentKind } from '../kinds/equipment/equipment';
import { grabHandleKind } from '../kinds/grab/grab-handle';
import { grabSetup } from '../kinds/grab/grab-setup';
import { ACTIONS, actionsSetup } from '../kinds/grenade/actions-setup';
import { grenadeKind } from '../kinds/grenade/grenade';
import { throwSetup } from '../kinds/grenade/throw-setup';
import type { SimulationInput } from '../kinds/kind';
import { HEADSHOT_SHARE } from '../kinds/volley/as-volley';
import { projectileKind } from '../kinds/volley/projectile';
import { volleyKind } from '../kinds/volley/volley';
import { volleySetup } from '../kinds/volley/volley-setup';
import { weaponKind } from '../kinds/volley/weapon';
import { weaponEquipKind } from '../kinds/weapon-equip/weapon-equip';
import { DUMMIES } from '../level/character';
import { walkerFields } from '../level/walker-fields';

export const PLAY_ACTIONS = {
  move: 'Move',
  look: 'Look',
  jump: 'Jump',
  ...ACTIONS,
  holdThrow: 'Hold throw',
  releaseThrow: 'Release throw',
  holdFire: 'Hold fire button',
  releaseFire: 'Release fire button',
  reload: 'Reload',
  switchGun: 'Switch weapon and volley',
  rethrow: 'Rethrow',
  grab: 'Grab',
  push: 'Push or pull',
  letGo: 'Let go',
} as const;

const { t, action, amount, grenade } = actionsSetup.inputs.item;
const ofAction = (name: keyof typeof PLAY_ACTIONS) =>
  ({ ...assumedIn('Input'), visibleWhen: { action: [name] } }) as const;
const STICK = {
  ...ofAction('move'),
  type: 'number',
  default: 0,
  unit: '',
  limit: [-1, 1],
  slider: [-1, 1],
  step: 0.1,
} as const;

const inputFields = {
  t,
  action: { ...action, options: PLAY_ACTIONS },
  forward: { ...STICK, label: 'Forward', help: 'From -1, which is back, to 1. It holds until the next move.' },
  right: { ...STICK, label: 'Right', help: 'From -1, which is left, to 1. It holds until the next move.' },
  pitch: { ...AIM_PITCH, ...ofAction('look') },
  yaw: { ...AIM_YAW, ...ofAction('look') },
  amount,
  grenade,
  item: {
    ...ofAction('equip'),
    type: 'asset',
    kind: equipmentKind.id,
    label: 'Item',
    help: 'The equipment to change to. With none, the same item is drawn again.',
    default: '',
  },
  notches: {
    ...STICK,
    ...ofAction('push'),
    label: 'Notches',
    help: 'Turns of the wheel. Positive pushes the held object away.',
    default: 1,
    integer: true,
    limit: [-1000, 1000],
    slider: [-10, 10],
    step: 1,
  },
} as const satisfies FieldSet;

const SECONDS = { ...TIME, slider: [0, 20], step: 0.5 } as const;
const ASSUMPTION = assumedIn('Assumptions');

export const playSetup = {
  endlessGrenades: {
    ...assumedIn('Grenades'),
    type: 'boolean',
    label: 'Endless Grenades',
    help: 'A throw uses no grenade up.',
    default: false,
    tuned: true,
  },
  secondType: { ...actionsSetup.secondType, group: 'Grenades', tuned: true },
  pickupSwitchesType: { ...actionsSetup.pickupSwitchesType, group: 'Grenades' },
  pickups: {
    ...assumedIn('Grenades'),
    type: 'list',
    label: 'Pickups',
    itemLabel: 'Pickup',
    titleKeys: ['grenade'],
    help: 'Grenades that lie in the level, for the player to walk into.',
    default: [],
    item: {
      position: {
        ...POSITION,
        ...assumedIn('Pickup'),
        label: 'Position',
        help: 'Where it floats.',
        default: [300, 0, 50],
      },
      amount: { ...amount, group: 'Pickup', visibleWhen: undefined },
      grenade: { ...grenade, group: 'Pickup', visibleWhen: undefined },
    },
  },
  throwDuration: actionsSetup.throwDuration,
  fireDuration: {
    ...actionsSetup.fireDuration,
    help: 'How long a volley gives the player the RefireLock tag, and so the time from one to the next. A weapon has its own rate.',
    tuned: true,
  },
  meleeDuration: actionsSetup.meleeDuration,
  equipDuration: {
    ...actionsSetup.equipDuration,
    help: 'How long changing equipment takes. A weapon equip in the loadout gives its own times instead.',
  },
  ...walkerFields,
  dummies: DUMMIES,
  respawnTime: {
    ...SECONDS,
    ...assumedIn('Dummies'),
    label: 'Respawn Time',
    help: 'A killed dummy stands up, and a taken pickup comes back, after this long. With 0 they do so only in live play, after 3 s.',
    default: 0,
    sentinel: { value: 0, label: 'Only live' },
  },
  props: {
    ...grabSetup.props,
    group: 'Loot',
    help: 'Grabbables that lie in the level. Grabbing them takes a grab handle.',
  },
  ladder: {
    ...grabSetup.ladder,
    group: 'Loot',
    tuned: undefined,
    label: 'Size by Mass',
    help: 'A prop with no shape of its own gets a size that suggests its mass, as in a weight ladder.',
  },
  liftLimitKg: { ...grabSetup.liftLimitKg, group: 'Loot' },
  eye: {
    ...throwSetup.eye,
    group: 'Start',
    help: 'Where the player’s eyes start, and return to after a fall out of the level.',
  },
  pitch: { ...AIM_PITCH, group: 'Start', tuned: undefined },
  yaw: { ...AIM_YAW, group: 'Start', tuned: undefined },
  duration: {
    ...SECONDS,
    ...assumedIn('What was played'),
    label: 'Duration',
    help: 'How long the replay runs.',
    default: 6,
  },
  inputs: {
    ...actionsSetup.inputs,
    group: 'What was played',
    tuned: undefined,
    help: 'What the player does, and when. Save Play writes these.',
    item: inputFields,
  },
  throwBlockedBy: actionsSetup.throwBlockedBy,
  sidearmBlockedBy: actionsSetup.sidearmBlockedBy,
  throwOwnsBusy: { ...actionsSetup.throwOwnsBusy, group: 'Blocked by' },
  tickRate: TICK_RATE,
  spawnOffset: { ...throwSetup.spawnOffset, ...ASSUMPTION },
  inheritedShare: {
    ...ASSUMPTION,
    rule: 'Grenades',
    ...SHARE,
    label: 'Inherited Motion',
    help: 'The share of the player’s own velocity that a grenade leaves with. We assume that the game adds none.',
    default: 0,
    step: 0.05,
  },
  upBiasAxis: throwSetup.upBiasAxis,
  renormalize: throwSetup.renormalize,
  afterMaxBounces: throwSetup.afterMaxBounces,
  damageDistance: throwSetup.damageDistance,
  headshotShare: { ...HEADSHOT_SHARE, ...ASSUMPTION, tuned: undefined },
  previewSeed: { ...volleySetup.previewSeed, ...ASSUMPTION },
  steadyCone: { ...volleySetup.steadyCone, ...ASSUMPTION },
} as const satisfies FieldSet;

export type PlaySetup = ValuesOf<typeof playSetup>;

export const playAssets = {
  grenade: grenadeKind,
  weapon: weaponKind,
  volley: volleyKind,
  projectile: projectileKind,
  'grab-handle': grabHandleKind,
  equipment: equipmentKind,
  'weapon-equip': weaponEquipKind,
};

type WithEveryAsset = SimulationInput<typeof playAssets, typeof playSetup>;
export type PlayInput = Omit<WithEveryAsset, 'assets'> & { readonly assets: Partial<WithEveryAsset['assets']> };

type Logged = PlaySetup['inputs'][number];
/** One thing that the player does. It needs only the keys of its action. */
export type PlayCommand = Pick<Logged, 'action'> & Partial<Omit<Logged, 't'>>;

/** These move the player and the aim, and interrupt nothing. */
export const STEERING: readonly PlayCommand['action'][] = ['move', 'look', 'jump'];
