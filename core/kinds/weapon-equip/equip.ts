import { PLAYHEAD_RATE } from '../../fields/common';
import { type FieldSet, NONE } from '../../fields/field';
import type { Finding } from '../../fields/finding';
import { warning } from '../../fields/finding';
import { formatNumber } from '../../fields/format';
import { tidy } from '../../math/scalar';
import type { Metric, ScenarioType, Simulation, SimulationInput, StageFinding } from '../kind';
import { findingsAbout } from '../slots';
import { SECONDS, type WeaponEquip } from './fields';
import { holdsTag, timingRules, toWarnings } from './rules';
import { weaponEquipKind } from './weapon-equip';
import { EQUIPPING } from './wiring';

const assets = { 'weapon-equip': weaponEquipKind };

const TRIAL = {
  ...SECONDS,
  group: 'Try other times',
  default: -1,
  limit: [-1, SECONDS.limit[1]],
  sentinel: { value: -1, label: 'The asset’s' },
} as const;

export const equipSetup = {
  latency: {
    ...SECONDS,
    label: 'Latency',
    help: 'Between the server and each client: half the ping. Type 0.15, or 150 ms.',
    group: 'Network',
    default: 0.05,
    slider: [0, 0.5],
    step: 0.005,
    tuned: true,
  },
  montageLength: {
    ...TRIAL,
    label: 'Montage Length',
    help: 'Stands in for the asset’s TP Montage Length, in this scenario alone.',
  },
  attachTime: {
    ...TRIAL,
    label: 'Attach Time',
    help: 'Stands in for the asset’s TP Attach Time, in this scenario alone.',
  },
  interruptTime: {
    ...TRIAL,
    label: 'Interrupt At',
    help: 'Another montage takes over, this far into the third-person one.',
    sentinel: { value: -1, label: 'Never' },
  },
  linkLayers: {
    type: 'choice',
    label: 'Link Anim Layers',
    help: 'When the weapon’s animation layers are linked. The game’s design allows both. We assume before the montage, so that the arms are right from its first frame.',
    group: 'Assumptions',
    options: { start: 'Before the montage', attach: 'At the attach' },
    default: 'start',
    origin: 'assumed',
  },
  tickRate: PLAYHEAD_RATE,
} as const satisfies FieldSet;

const equipMetrics = {
  equippedTime: {
    label: 'Counts as equipped',
    unit: 's',
    help: 'The time from the equip request until the owner’s state says that it is equipped.',
  },
  inHandTime: {
    label: 'In the owner’s hands',
    unit: 's',
    help: 'The time from the equip request until the first-person attach.',
  },
  readyTime: {
    label: 'Equipping ends',
    unit: 's',
    help: 'The time from the equip request until the owner loses the Equipping tag.',
  },
  observerEarlyTime: {
    label: 'Observer sees it early',
    unit: 's',
    help: 'How long an observer sees the weapon in the hand before the hand has reached it.',
  },
} as const satisfies Record<string, Metric>;

export type EquipInput = SimulationInput<typeof assets, typeof equipSetup>;
export type EquipMetric = keyof typeof equipMetrics;

export const MACHINES = ['server', 'owner', 'proxy'] as const;
export type Machine = (typeof MACHINES)[number];

export interface EquipEvent {
  readonly t: number;
  readonly machine: Machine;
  /** `reach` is the frame in which the hand gets to the weapon, whether or not anything attaches. */
  readonly type:
    | 'request'
    | 'equipped'
    | 'link'
    | 'montageStart'
    | 'reach'
    | 'attach'
    | 'cue'
    | 'montageEnd'
    | 'equippingStart'
    | 'equippingEnd'
    | 'fpMontageStart'
    | 'fpAttach'
    | 'fpMontageEnd';
}

export interface EquipTrace {
  readonly events: readonly EquipEvent[];
}

function timesOf({ assets: { 'weapon-equip': weapon }, setup }: EquipInput): { length: number; attach: number } {
  return {
    length: setup.montageLength < 0 ? weapon.TPMontageLength : setup.montageLength,
    attach: setup.attachTime < 0 ? weapon.TPAttachTime : setup.attachTime,
  };
}

const answersEvent = (weapon: WeaponEquip, view: 'TP' | 'FP'): boolean =>
  weapon[`${view}TriggerSource`] === 'GameplayEvent' && weapon[`${view}TriggerTag`] !== NONE;

/** Which abilities start. An event on one machine cannot start an ability whose policy has another start it. */
function abilitiesOf(weapon: WeaponEquip): { server: boolean; owner: boolean; arms: boolean } {
  const server =
    weapon.EquipAbilityClass !== NONE && answersEvent(weapon, 'TP') && weapon.TPNetExecutionPolicy.startsWith('Server');
  const owner = server && weapon.TPNetExecutionPolicy === 'ServerInitiated';
  const clientMay =
    weapon.FPNetExecutionPolicy.startsWith('Local') &&
    ['ClientOrServer', 'ServerOnlyTermination'].includes(weapon.FPNetSecurityPolicy);
  return {
    server,
    owner,
    arms:
      owner && weapon.SendsFPEvent && weapon.FPEquipAbilityClass !== NONE && answersEvent(weapon, 'FP') && clientMay,
  };
}

function eventsOf(input: EquipInput): EquipEvent[] {
  const weapon = input.assets['weapon-equip'];
  const { latency, interruptTime, linkLayers } = input.setup;
  const { length, attach } = timesOf(input);
  const runs = abilitiesOf(weapon);
  const interrupted = interruptTime >= 0 && interruptTime < length;
  const end = interrupted ? interruptTime : length;
  const reached = attach <= end ? attach : null;
  const cue = weapon.CueTime < 0 ? reached : weapon.CueTime <= end ? weapon.CueTime : null;
  const armsAttach = weapon.FPAttachTime < 0 ? reached : weapon.FPAttachTime;

  const events: EquipEvent[] = [{ t: 0, machine: 'owner', type: 'request' }];
  for (const machine of MACHINES) {
    const start = machine === 'server' ? latency : 2 * latency;
    const add = (type: EquipEvent['type'], after: number | null): unknown =>
      after !== null && events.push({ t: tidy(start + after), machine, type });

    add('equipped', 0);
    // A proxy runs no ability. It does both as soon as the state arrives.
    if (machine === 'proxy') for (const type of ['link', 'attach'] as const) add(type, 0);
    else if (runs[machine]) {
      const ownTag =
        machine === 'owner' && runs.arms && holdsTag(weapon.FPActivationOwnedTags, EQUIPPING)
          ? [weapon.FPMontageLength]
          : [];
      const tagSpans = [
        ...(holdsTag(weapon.TPActivationOwnedTags, EQUIPPING)
          ? [interrupted && !weapon.EndsOnInterrupt ? Infinity : end]
          : []),
        ...ownTag,
      ];
      if (tagSpans.length > 0) add('equippingStart', 0);
      if (Number.isFinite(Math.max(...tagSpans))) add('equippingEnd', Math.max(...tagSpans));
      add('link', linkLayers === 'start' ? 0 : reached);
      add('attach', reached);
    }
    if (runs.server) {
      add('montageStart', 0);
      add('reach', reached);
      add('cue', weapon.EquipCueTag === NONE ? null : cue);
      add('montageEnd', end);
    }
    if (machine === 'owner' && runs.arms) {
      add('fpMontageStart', 0);
      add('fpAttach', armsAttach !== null && armsAttach <= weapon.FPMontageLength ? armsAttach : null);
      add('fpMontageEnd', weapon.FPMontageLength);
    }
  }
  return events.sort((a, b) => a.t - b.t);
}

export const timeOf = ({ events }: EquipTrace, machine: Machine, type: EquipEvent['type']): number | null =>
  events.find((event) => event.machine === machine && event.type === type)?.t ?? null;

function simulate(input: EquipInput): Simulation<EquipTrace, EquipMetric> {
  const trace = { events: eventsOf(input) };
  const reach = timeOf(trace, 'proxy', 'reach');
  return {
    trace,
    metrics: {
      equippedTime: timeOf(trace, 'owner', 'equipped'),
      inHandTime: timeOf(trace, 'owner', 'fpAttach'),
      readyTime: timeOf(trace, 'owner', 'equippingEnd'),
      observerEarlyTime: reach === null ? null : tidy(reach - (timeOf(trace, 'proxy', 'attach') ?? 0)),
    },
    findings: [],
  };
}

/** The asset's own times have its own warnings. These are for the times that the set-up tries in their place. */
function checkTrial(input: EquipInput): Finding[] {
  if (input.setup.montageLength < 0 && input.setup.attachTime < 0) return [];
  const { length, attach } = timesOf(input);
  const path = [input.setup.attachTime < 0 ? 'montageLength' : 'attachTime'];
  return toWarnings(timingRules(input.assets['weapon-equip'], length, attach)).map((finding) => ({ ...finding, path }));
}

/** s. No match is played over a longer delay, so a figure past it was meant in milliseconds. */
const PLAYABLE_LATENCY = 2;

export function latencySlip(latency: number): string | undefined {
  const typed = formatNumber(latency);
  return latency > PLAYABLE_LATENCY ? `This is ${typed} seconds. For milliseconds, type ${typed} ms.` : undefined;
}

function check(input: EquipInput): StageFinding[] {
  const message = latencySlip(input.setup.latency);
  return findingsAbout('setup', [...(message ? [warning(['latency'], message)] : []), ...checkTrial(input)]);
}

export const equipScenario: ScenarioType<typeof assets, typeof equipSetup, EquipTrace, EquipMetric> = {
  id: 'equip',
  label: 'Equip',
  assets,
  setup: equipSetup,
  metrics: equipMetrics,
  check,
  simulate,
};
