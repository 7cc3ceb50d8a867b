import { LIMITS } from '../../base/limits';
import { TIME } from '../../fields/common';
import { type FieldSet, NONE, type ValuesOf } from '../../fields/field';
import { MODELS } from '../../mannequin/poses';
import { NET_EXECUTION } from '../net-execution';
import { EQUIPPING, wiringFor } from './wiring';

/** The game's own example. */
const EXAMPLE = wiringFor('AR');

const DATA_ASSET = {
  group: 'Weapon data',
  origin: 'documented',
  unreal: { owner: 'Weapon data asset', object: 'DataAsset' },
} as const;
const ABILITY_CLASS = { ...DATA_ASSET, type: 'reference', isClass: true, byName: true } as const;

const on = (view: 'TP' | 'FP', property: string, within?: string) =>
  ({
    group: `${view === 'TP' ? 'Third' : 'First'}-person ability`,
    origin: 'documented',
    unreal: {
      owner: `${view} equip ability, class defaults`,
      object: `${view}Ability`,
      property,
      ...(within && { within }),
    },
  }) as const;

const TRIGGER = 'AbilityTriggers[0]';
const SOURCE = {
  type: 'choice',
  help: 'It must be Gameplay Event, since an event is all that is sent.',
  options: { GameplayEvent: 'Gameplay Event', OwnedTagAdded: 'Owned Tag Added', OwnedTagPresent: 'Owned Tag Present' },
  default: 'GameplayEvent',
} as const;

export const SECONDS = { ...TIME, origin: 'assumed', slider: [0, 3], step: 0.01 } as const;
const TIMING = { ...SECONDS, group: 'Montages' } as const;
/** How the Blueprints are wired. No script can read or change a graph, so the designer states it. */
const GRAPH = { group: 'In the graphs', origin: 'documented', previewOnly: true } as const;

export const weaponEquipFields = {
  Model: {
    type: 'choice',
    label: 'Looks Like',
    help: 'The shape in the mannequins’ hands. By its name, Launcher Equip looks like the equipment Launcher.',
    group: 'Montages',
    options: { Auto: 'By its name', ...MODELS },
    default: 'Auto',
    origin: 'assumed',
    previewOnly: true,
    simulated: false,
  },
  TPMontageLength: {
    ...TIMING,
    label: 'TP Montage Length',
    help: 'How long the third-person (TP) equip animation lasts. Its ability and the Equipping tag last as long.',
    default: 1,
    tuned: true,
  },
  TPAttachTime: {
    ...TIMING,
    label: 'TP Attach Time',
    help: 'Where the Equip_Attach notify is: the frame in which the hand takes the weapon.',
    default: 0.4,
    tuned: true,
  },
  FPMontageLength: {
    ...TIMING,
    label: 'FP Montage Length',
    help: 'How long the first-person (FP) equip animation lasts. Its ability ends with it.',
    default: 0.8,
    tuned: true,
  },
  FPAttachTime: {
    ...TIMING,
    label: 'FP Attach Time',
    help: 'A second notify, in the first-person montage. Without one, the arms attach on the third-person notify.',
    default: -1,
    limit: [-1, LIMITS.duration],
    sentinel: { value: -1, label: 'With TP' },
    tuned: true,
  },
  CueTime: {
    ...TIMING,
    label: 'Cue Time',
    help: 'When the ability calls ExecuteEquipCue. Only the server’s call counts, and it is sent on to everyone.',
    default: -1,
    limit: [-1, LIMITS.duration],
    sentinel: { value: -1, label: 'At the attach' },
  },

  EquipAbilityClass: {
    ...ABILITY_CLASS,
    label: 'Equip Ability Class',
    help: 'The third-person ability. The server fires its first trigger’s tag.',
    default: EXAMPLE.EquipAbilityClass,
  },
  FPEquipAbilityClass: {
    ...ABILITY_CLASS,
    label: 'FP Equip Ability Class',
    help: 'The first-person ability, which the other starts on the owner’s machine.',
    default: EXAMPLE.FPEquipAbilityClass,
  },
  EquipCueTag: {
    ...DATA_ASSET,
    type: 'tag',
    label: 'Equip Cue Tag',
    help: 'Sounds and effects that everyone gets. It is optional.',
    default: NONE,
  },

  TPNetExecutionPolicy: {
    ...on('TP', 'NetExecutionPolicy'),
    ...NET_EXECUTION,
    label: 'TP Net Execution',
    help: 'Server Initiated runs it on the server and then on the owner.',
    default: 'ServerInitiated',
  },
  TPAbilityTags: {
    ...on('TP', 'AbilityTags'),
    type: 'tags',
    label: 'TP Ability Tags',
    help: 'They name the ability, and must hold its trigger’s tag.',
    default: EXAMPLE.TPAbilityTags,
    simulated: false,
  },
  TPActivationOwnedTags: {
    ...on('TP', 'ActivationOwnedTags'),
    type: 'tags',
    label: 'TP Owned Tags',
    help: 'Held while it runs. IsEquipping looks for the Equipping tag.',
    default: [EQUIPPING],
  },
  TPTriggerTag: {
    ...on('TP', 'TriggerTag', TRIGGER),
    type: 'tag',
    label: 'TP Trigger Tag',
    help: 'The gameplay tag of the event that starts this ability.',
    default: EXAMPLE.TPTriggerTag,
  },
  TPTriggerSource: { ...on('TP', 'TriggerSource', TRIGGER), ...SOURCE, label: 'TP Trigger Source' },

  FPNetExecutionPolicy: {
    ...on('FP', 'NetExecutionPolicy'),
    ...NET_EXECUTION,
    label: 'FP Net Execution',
    help: 'Local Only keeps it on the owner’s machine.',
    default: 'LocalOnly',
  },
  FPNetSecurityPolicy: {
    ...on('FP', 'NetSecurityPolicy'),
    type: 'choice',
    label: 'FP Net Security',
    help: 'A client starts it, so clients must be allowed to.',
    options: {
      ClientOrServer: 'Client or Server',
      ServerOnlyExecution: 'Server Only Execution',
      ServerOnlyTermination: 'Server Only Termination',
      ServerOnly: 'Server Only',
    },
    default: 'ClientOrServer',
  },
  FPAbilityTags: {
    ...on('FP', 'AbilityTags'),
    type: 'tags',
    label: 'FP Ability Tags',
    help: 'They name the ability, and must hold its trigger’s tag.',
    default: EXAMPLE.FPAbilityTags,
    simulated: false,
  },
  FPActivationOwnedTags: {
    ...on('FP', 'ActivationOwnedTags'),
    type: 'tags',
    label: 'FP Owned Tags',
    help: 'Leave these empty. The Equipping tag belongs to the other ability alone.',
    default: [],
  },
  FPTriggerTag: {
    ...on('FP', 'TriggerTag', TRIGGER),
    type: 'tag',
    label: 'FP Trigger Tag',
    help: 'The gameplay tag of the event that starts this ability.',
    default: EXAMPLE.FPTriggerTag,
  },
  FPTriggerSource: { ...on('FP', 'TriggerSource', TRIGGER), ...SOURCE, label: 'FP Trigger Source' },

  ParentClass: {
    ...GRAPH,
    type: 'text',
    label: 'Parent Class',
    help: 'What both ability Blueprints derive from.',
    default: 'SLGameplayAbility_Equip',
    simulated: false,
  },
  WeaponSource: {
    ...GRAPH,
    type: 'choice',
    label: 'Gets the Weapon From',
    help: 'The event’s object may not have reached the owner yet. The equipped weapon always has.',
    options: { GetEquippedWeapon: 'GetEquippedWeapon', OptionalObject: 'OptionalObject' },
    default: 'GetEquippedWeapon',
    simulated: false,
  },
  SendsFPEvent: {
    ...GRAPH,
    type: 'boolean',
    label: 'Sends the FP Event',
    help: 'The third-person ability starts the first-person one, where it is locally controlled.',
    default: true,
  },
  AttachesOnce: {
    ...GRAPH,
    type: 'boolean',
    label: 'Only Trigger Once',
    help: 'Each wait for Equip_Attach answers the first notify alone.',
    default: true,
    simulated: false,
  },
  EndsOnInterrupt: {
    ...GRAPH,
    type: 'boolean',
    label: 'Ends on Interrupt',
    help: 'OnInterrupted and OnCancelled lead to EndAbility, as OnCompleted does.',
    default: true,
  },
  MaterialSetup: {
    ...GRAPH,
    type: 'choice',
    label: 'Materials Are Made In',
    help: 'The weapon actor is told when it has been attached, on every machine.',
    options: { WeaponActor: 'The weapon actor', Ability: 'The equip ability' },
    default: 'WeaponActor',
    simulated: false,
  },
} as const satisfies FieldSet;

export type WeaponEquip = ValuesOf<typeof weaponEquipFields>;
