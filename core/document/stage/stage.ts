import { own } from '../../base/json';
import { memoize } from '../../base/memoize';
import { defaultsOf } from '../../fields/field';
import { listSome } from '../../fields/format';
import type { Metric, SimulationInput } from '../../kinds/kind';
import { metricsOf, withSetup } from '../../kinds/kind';
import { BARE_FLOOR } from '../../level/level';
import type { Document, ScenarioDocument, SlotReference } from '../document';
import { isSet, slotKindOf } from '../document';
import type { Meshes } from '../meshes';
import { valuesWithMeshes } from '../meshes';
import type { Entry, Project } from '../project';
import { findEntry, hasRole, lineOf } from '../project';
import { levelPullOf } from '../pulled-level';

export interface FilledSlot extends SlotReference {
  /** What is in it. Undefined where it is empty, or names a document that is missing. */
  readonly entry: Entry | undefined;
  /** The class of that, if it has one. */
  readonly class?: Entry;
}

/** By the name of a slot, what goes into it in place of what the scenario names. */
export type Tried = Readonly<Record<string, Entry>>;

/** One run: a scenario, and the document in each of its slots. */
export interface Stage<Input = SimulationInput> {
  readonly scenario: Entry<ScenarioDocument>;
  readonly slots: readonly FilledSlot[];
  /** The slots that hold something other than what the scenario names. With any, this is not the scenario's own run. */
  readonly tried: readonly FilledSlot[];
  /** A missing asset is its kind's defaults, and a missing level the bare floor, so that there is always a preview. */
  readonly input: Input;
}

type Filled = Pick<Stage, 'scenario' | 'slots'>;

function inputOf({ scenario: { document }, slots }: Filled, meshes: Meshes): SimulationInput {
  const assets = slots.flatMap(({ slot, entry }) => (hasRole('asset')(entry) ? [[slot, entry.document] as const] : []));
  const level = entryIn({ slots }, 'level');
  return {
    assets: Object.fromEntries([
      ...Object.values(document.type.isMixed ? {} : document.type.assets).map(({ id, fields }) => [
        id,
        defaultsOf(fields),
      ]),
      ...assets.map(([slot, asset]) => [slot, valuesWithMeshes(asset, meshes)]),
    ]),
    names: Object.fromEntries(assets.map(([slot, { name }]) => [slot, name])),
    setup: document.values as SimulationInput['setup'],
    level: hasRole('level')(level) ? valuesWithMeshes(level.document, meshes) : BARE_FLOOR,
  };
}

function namedEntry(project: Project, { name, kind }: SlotReference): Entry | undefined {
  const found = name === null ? null : findEntry(project, name, kind);
  return found?.ok ? found.value : undefined;
}

function filled(
  project: Project,
  { class: _replaced, ...slot }: SlotReference & Partial<FilledSlot>,
  entry: Entry | undefined,
): FilledSlot {
  const [declared] =
    (hasRole('asset')(entry) &&
      entry.document.kind.class &&
      project.byName.get(entry.document.kind.id)?.filter(hasRole('class'))) ||
    [];
  return { ...slot, entry, ...(declared && { class: declared }) };
}

/** The one resolver: it follows every name in a scenario. */
export function stageOf(project: Project, scenario: Entry<ScenarioDocument>, trying: Tried = {}): Stage {
  const { document } = scenario;
  const { meshes } = project;
  const named = document.slots.map((reference) => filled(project, reference, namedEntry(project, reference)));
  const slots = named.map((slot) => {
    const entry = own(trying, slot.slot);
    const fits = entry && slotKindOf(entry.document) === slot.kind && entry.id !== slot.entry?.id;
    return fits ? filled(project, slot, entry) : slot;
  });
  const input = inputOf({ scenario, slots }, meshes);
  const { placing } = document.type;

  // A quick preview has no assets of its own, so nothing in it is tried in place of another.
  if (document.file.scratch) {
    const level = entryIn({ slots }, 'level');
    const start = hasRole('level')(level) && levelPullOf(level.document)?.start;
    const usual = { ...(start && document.type.startAt?.(start)), ...placing?.start(input) };
    const unset = Object.entries(usual).filter(([key]) => !isSet(document, key));
    return { scenario, slots, tried: [], input: withSetup(input, Object.fromEntries(unset)) };
  }
  const tried = slots.filter((slot, index) => slot !== named[index]);
  const adapted = tried.length > 0 && placing?.retarget(input, inputOf({ scenario, slots: named }, meshes));
  return { scenario, slots, tried, input: adapted ? withSetup(input, adapted) : input };
}

const isSame = (a: Entry | undefined, b: Entry | undefined): boolean => a?.id === b?.id && a?.document === b?.document;

const lastStages = memoize((_meshes: Meshes) => new WeakMap<ScenarioDocument, Stage>());

/** Every scenario with its own assets. A stage stays the same object while its documents do, so an edit redoes only those that it reaches. */
export const stagesIn = memoize((project: Project): readonly Stage[] =>
  project.entries.filter(hasRole('scenario')).map((scenario) => {
    const stages = lastStages(project.meshes);
    const last = stages.get(scenario.document);
    const holds =
      last?.scenario.id === scenario.id && last.slots.every((slot) => isSame(slot.entry, namedEntry(project, slot)));
    const stage = holds ? last : stageOf(project, scenario);
    stages.set(scenario.document, stage);
    return stage;
  }),
);

export const entryIn = ({ slots }: Pick<Stage, 'slots'>, name: string): Entry | undefined =>
  slots.find(({ slot }) => slot === name)?.entry;

const distinctEntries = (entries: readonly Entry[]): Entry[] => [
  ...new Map(entries.map((entry) => [entry.id, entry])).values(),
];

/** Each document of a run once, the scenario first. */
export const entriesOn = ({ scenario, slots }: Filled): Entry[] =>
  distinctEntries([scenario, ...slots.flatMap(({ entry }) => entry ?? [])]);

/** As `entriesOn`, and the ancestors and classes of its assets too: every document in which an edit can change the run. */
export const entriesBehind = (stage: Filled): Entry[] =>
  distinctEntries([...entriesOn(stage).flatMap(lineOf), ...stage.slots.flatMap((slot) => slot.class ?? [])]);

/** The name of the slot whose asset the figures are about. */
export const subjectSlotOf = ({ type, values }: ScenarioDocument): string =>
  type.placing?.subject(values as SimulationInput['setup']) ?? Object.keys(type.assets)[0] ?? '';

export const subjectOf = (stage: Filled): Entry | undefined => entryIn(stage, subjectSlotOf(stage.scenario.document));

/** The slot in which a document is tried: the subject's if that is of its kind. Undefined where none takes it. */
export function slotFor(scenario: ScenarioDocument, document: Document): string | undefined {
  const fitting = scenario.slots.filter(({ kind }) => kind === slotKindOf(document));
  const subject = fitting.find(({ slot }) => slot === subjectSlotOf(scenario));
  return (subject ?? fitting.find(({ slot, kind, canBeTried }) => slot === kind || canBeTried))?.slot;
}

export const triedNames = ({ tried }: Pick<Stage, 'tried'>): string =>
  listSome(tried.flatMap(({ entry }) => entry?.document.name ?? []));

/** `Range Throw`, or `Range Throw with Plasma` */
export const describeStage = (stage: Pick<Stage, 'scenario' | 'tried'>): string =>
  `${stage.scenario.document.name}${stage.tried.length > 0 ? ` with ${triedNames(stage)}` : ''}`;

export const metricsOn = ({ scenario: { document } }: Pick<Stage, 'scenario'>): Readonly<Record<string, Metric>> =>
  metricsOf(document.type, document.values);
