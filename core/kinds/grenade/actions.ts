import type { JsonPath } from '../../base/json';
import { defaultsOf } from '../../fields/field';
import { firstFindings, warning } from '../../fields/finding';
import { formatNumber } from '../../fields/format';
import { tidy } from '../../math/scalar';
import { type Budget, createBudget } from '../budget';
import { DUMMY_PROPS } from '../enemy';
import type { Measurement, Metric, Metrics, ScenarioType, Simulation, SimulationInput, StageFinding } from '../kind';
import { assetIn, setupSlot } from '../slots';
import { type AbilityEvent, createAbilities, type Played, type TagSpan } from './abilities';
import { checkWiring } from './ability-wiring';
import { actionsSetup } from './actions-setup';
import { type Grenade, grenadeFields } from './fields';
import { canCook } from './fuse';
import { grenadeKind } from './grenade';
import { measureThrow, type ThrowTrace, throwAtStart, throwScenario, traceThrow } from './throw';
import { type ThrowMetric, throwMetrics } from './throw-metrics';

const assets = { grenade: grenadeKind };
export type ActionsInput = SimulationInput<typeof assets, typeof actionsSetup>;

const actionsMetrics = {
  thrown: { label: 'Thrown', unit: '', help: 'How many grenades left the hand.' },
  grenadeCount: { label: 'Still carried', unit: '', help: 'How many of the active type are carried at the end.' },
  droppedCount: { label: 'Dropped at death', unit: '', help: 'How many were dropped at death.' },
  blockedCount: {
    label: 'Inputs blocked',
    unit: '',
    help: 'How many inputs did nothing, because a gameplay tag blocked them.',
  },
  lostCount: { label: 'Throws cut short', unit: '', help: 'How many throws ended before their release.' },
  pressToDetonation: throwMetrics.pressToDetonation,
  noEscapeRadius: throwMetrics.noEscapeRadius,
  escapeMargin: throwMetrics.escapeMargin,
} as const satisfies Record<string, Metric>;

export type ActionsMetric = keyof typeof actionsMetrics;

export type ActionsEvent =
  AbilityEvent | { readonly t: number; readonly type: 'contact' | 'blast' | 'dud'; readonly grenade: number };

export interface ActionsTrace {
  readonly events: readonly ActionsEvent[];
  readonly tags: readonly TagSpan[];
  /** For each type of grenade, its one throw. Every release of that type flies so. */
  readonly throws: readonly Simulation<ThrowTrace, ThrowMetric>[];
}

export interface GrenadeType {
  /** Empty for the scenario's own grenade. */
  readonly name: string;
  readonly slot: string;
  readonly grenade: Grenade;
}

/** Where a set-up names a grenade. */
export interface GrenadeUse {
  readonly name: string;
  readonly path: JsonPath;
}

/** The scenario's own grenade, and then each other that is used. */
export function typesAmong(
  input: Pick<SimulationInput, 'assets' | 'names'>,
  own: Grenade,
  uses: readonly GrenadeUse[],
): GrenadeType[] {
  const seen = new Set(['', input.names?.grenade]);
  const others = uses.flatMap((use) => {
    const [name, slot] = [use.name.normalize(), setupSlot(grenadeKind, ...use.path)];
    if (seen.has(name)) return [];
    seen.add(name);
    return { name, slot: slot.name, grenade: assetIn(input, slot) ?? (defaultsOf(grenadeFields) as Grenade) };
  });
  return [{ name: '', slot: grenadeKind.id, grenade: own }, ...others];
}

/** The second type, and then those that a pickup among the inputs holds. */
export const grenadeUses = ({
  secondType,
  inputs,
}: {
  readonly secondType: string;
  readonly inputs: readonly { readonly action: string; readonly grenade: string }[];
}): GrenadeUse[] => [
  { name: secondType, path: ['secondType'] },
  ...inputs.flatMap(({ action, grenade }, index) =>
    action === 'pickup' ? { name: grenade, path: ['inputs', index, 'grenade'] } : [],
  ),
];

export const typesOf = (input: ActionsInput): GrenadeType[] =>
  typesAmong(input, input.assets.grenade, grenadeUses(input.setup));

/** Gives the place of a grenade among these types, by its name. */
export function typeFinder(types: readonly GrenadeType[]): (name: string) => number {
  const places = new Map(types.map(({ name }, index) => [name, index]));
  return (name) => places.get(name.normalize()) ?? 0;
}

const REMEDY = 'Lower Fuse Time or Tick Rate, or use fewer inputs or types of grenade.';

function play({ setup }: ActionsInput, types: readonly GrenadeType[], budget: Budget): Played {
  const typeOf = typeFinder(types);
  const rules = { setup, types: types.map(({ grenade }) => grenade), carried: typeOf(setup.secondType) + 1 };
  const abilities = createAbilities(rules, budget);
  for (const { t, action, grenade, amount } of setup.inputs.toSorted((a, b) => a.t - b.t)) {
    abilities.passTo(t);
    if (action === 'pickup') abilities.collect(typeOf(grenade), amount);
    else if (action === 'throw') abilities.holdThrow(setup.cookTime);
    else abilities.act(action);
  }
  abilities.passTo(Infinity);
  return abilities;
}

/** `thrown` is of the scenario's own grenade. */
function metricsFrom(events: readonly ActionsEvent[], thrown: Metrics<ThrowMetric>): Metrics<ActionsMetric> {
  const countOf = (wanted: ActionsEvent['type']): number => events.filter(({ type }) => type === wanted).length;
  const last = events.findLast((event) => event.type === 'count');
  return {
    thrown: countOf('release'),
    grenadeCount: last?.counts[last.active] ?? 0,
    droppedCount: events.reduce((sum, event) => sum + (event.type === 'drop' ? event.amount : 0), 0),
    blockedCount: countOf('blocked'),
    lostCount: countOf('lost'),
    pressToDetonation: thrown.pressToDetonation,
    noEscapeRadius: thrown.noEscapeRadius,
    escapeMargin: thrown.escapeMargin,
  };
}

/** The throw of one type. Even a tap cooks a grenade until its release. */
export const throwOfType = (input: ActionsInput, grenade: Grenade): ActionsInput => ({
  ...input,
  assets: { ...input.assets, grenade },
  setup: canCook(grenade)
    ? { ...input.setup, cookTime: Math.max(input.setup.cookTime, grenade.ThrowReleaseTime) }
    : input.setup,
});

/** No metric depends on how the other types fly. */
function measure(input: ActionsInput): Measurement {
  const budget = createBudget(input, REMEDY);
  const events = play(input, typesOf(input), budget).events.toSorted((a, b) => a.t - b.t);
  const thrown = measureThrow(throwOfType(input, input.assets.grenade), budget);
  return { ...thrown, metrics: metricsFrom(events, thrown.metrics) };
}

function simulate(input: ActionsInput): Simulation<ActionsTrace, ActionsMetric> {
  const budget = createBudget(input, REMEDY);
  const types = typesOf(input);
  const played = play(input, types, budget);
  const throws = types.map(({ grenade }) => traceThrow(throwOfType(input, grenade), budget));

  const events = played.events
    .flatMap((event): ActionsEvent[] => {
      const flight = event.type === 'release' && throws[event.grenade]?.trace;
      if (!flight) return [event];
      const after = (type: 'contact' | 'blast' | 'dud', time: number): ActionsEvent => ({
        t: tidy(event.t + time),
        type,
        grenade: event.grenade,
      });
      return [
        event,
        ...flight.contacts.slice(0, 1).map(({ t }) => after('contact', t)),
        ...(flight.end.isCutShort ? [] : [after(flight.detonation ? 'blast' : 'dud', flight.end.t)]),
      ];
    })
    .sort((a, b) => a.t - b.t);

  const { metrics, findings } = throws[0] as (typeof throws)[number];
  return { trace: { events, tags: played.tags, throws }, metrics: metricsFrom(events, metrics), findings };
}

function check(input: ActionsInput): StageFinding[] {
  const { throwDuration } = input.setup;
  const lost = typesOf(input)
    .filter(({ grenade }) => grenade.ThrowReleaseTime > throwDuration)
    .map(({ name, grenade }) => ({
      ...warning(
        [name === '' ? 'ThrowReleaseTime' : 'throwDuration'],
        `The montage ends at ${formatNumber(throwDuration)} s, before ${name === '' ? 'the' : `${name}’s`} release at ${formatNumber(grenade.ThrowReleaseTime)} s, so every throw is lost. Release sooner, or use a longer montage.`,
      ),
      about: name === '' ? grenadeKind.id : 'setup',
    }));

  return [...firstFindings(lost), ...checkWiring(input.setup)].map((finding) => ({ about: 'setup', ...finding }));
}

export const actionsScenario: ScenarioType<typeof assets, typeof actionsSetup, ActionsTrace, ActionsMetric> = {
  id: 'actions',
  label: 'Actions',
  assets,
  setup: actionsSetup,
  metrics: actionsMetrics,
  props: DUMMY_PROPS,
  headline: ['thrown', 'pressToDetonation', 'escapeMargin'],
  startingSetup: { inputs: [{ t: 0, action: 'throw' }] },
  startAt: throwScenario.startAt,
  paths: ({ throws }) => throws.slice(0, 1).flatMap(({ trace }) => throwScenario.paths?.(trace) ?? []),
  check,
  cost: {
    atStart: (input) => throwAtStart({ ...input, setup: { ...input.setup, secondType: '', inputs: [] } }),
    measure,
  },
  simulate,
};
