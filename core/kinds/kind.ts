import type { JsonObject } from '../base/json';
import { memoize } from '../base/memoize';
import type { FieldSet, Members, NumberField, ValuesOf } from '../fields/field';
import type { Finding } from '../fields/finding';
import type { Unit } from '../fields/units';
import type { PathPoint } from '../flight/trace';
import type { Level } from '../level/level';
import type { Vector } from '../math/vector';
import type { Aiming, Combat, Cost, LevelStart, Placing, PropList, Replaying, Scatter, Tuning } from './capabilities';
import type { PreviewMapping } from './mapping';

// The contract between one kind of gameplay data and everything that serves all kinds. `check` and `simulate` are
// methods so that a kind with exact value types fits a list of kinds; `readFields` is what makes their input true.

export interface AssetKind<Fields extends FieldSet = FieldSet> {
  /** The `kind` in its files, or their `class`. */
  readonly id: string;
  readonly label: string;
  readonly plural: string;
  readonly fields: Fields;
  /** Set where it is one of the project's own classes. */
  readonly class?: ClassOfKind;
  /** It describes the preview, and has no export. */
  readonly previewOnly?: true;
  /** The one curve that says most about an asset, for a report to draw before and after. */
  curve?(values: ValuesOf<Fields>): Plot;
  /** What an asset records of its place in the game: the object path of each owner of its fields. */
  readonly links?: FieldSet;
  /** What an asset that is made with New holds. */
  readonly startingValues?: JsonObject;
  /** The values that follow from an asset's name. A new asset has them, and keeps up with its name until it is saved. */
  fromName?(name: string): JsonObject;
  /** Warnings about values that are each valid, but wrong together or in the game. Paths are field names. */
  check(values: ValuesOf<Fields>): Finding[];
  /** For each of a project's assets of this kind, the warnings that only the others can show. One call serves all. */
  checkTogether?(assets: readonly NamedValues<Fields>[]): Finding[][];
}

export interface ClassOfKind {
  /** All of the class's file. */
  readonly json: JsonObject;
  /** Nested, as the game has them. The kind's `fields` are these with each struct opened up. */
  readonly properties: Members;
  readonly preview: ClassPreview | undefined;
  /** The first error in the class's file. */
  readonly fault: Finding | undefined;
}

export interface ClassPreview {
  /** The built-in kind that it is previewed as. */
  readonly kind: AssetKind;
  readonly mapping: PreviewMapping;
}

export interface Plot {
  readonly title: string;
  readonly units: readonly [x: Unit, y: Unit];
  readonly points: readonly (readonly [x: number, y: number])[];
}

export interface NamedValues<Fields extends FieldSet = FieldSet> {
  readonly name: string;
  readonly values: ValuesOf<Fields>;
}

export interface Metric {
  readonly label: string;
  readonly unit: Unit;
  /** A length that is always shown in centimetres. */
  readonly small?: true;
  /** It says how far inside some bound a thing is, so that from 0 up all is well. */
  readonly isMargin?: true;
  /** It runs from 0 to 1, and is shown as a percentage. */
  readonly isShare?: true;
  /** It is the time of a mishap, so that never is better than any. */
  readonly isDeadline?: true;
  /** Set where it measures one item of a list in the set-up. `measures` is alike for every item, such as `damage`. */
  readonly item?: { readonly list: string; readonly index: number; readonly measures: string };
  readonly help: string;
}

/** By name; null where the thing did not occur. */
export type Metrics<Name extends string = string> = Readonly<Record<Name, number | null>>;

type AssetKinds = Readonly<Record<string, AssetKind>>;

/** Plain data, so that it can be sent to a worker. */
export interface SimulationInput<Assets extends AssetKinds = AssetKinds, Setup extends FieldSet = FieldSet> {
  /** By slot. Those that the set-up declares are here too, and are read with `assetIn`. */
  readonly assets: { readonly [Kind in keyof Assets]: ValuesOf<Assets[Kind]['fields']> };
  readonly setup: ValuesOf<Setup>;
  readonly level: Level;
  /** By slot, the name of the asset that is in it. */
  readonly names?: Readonly<Record<string, string>>;
  /** Fewer steps of work than the usual limit, for a caller that has something lighter to fall back on. */
  readonly stepLimit?: number;
  /** What the type's `cost.sample` gives, from a caller that has it already or has no use for it. */
  readonly sampled?: Metrics;
  /** Why a value that is being tried cannot be simulated, as when it makes a formula divide by zero. */
  readonly fault?: string | undefined;
}

/** A finding that needs a whole scenario. `about` is the name of a slot, or `setup`. */
export interface StageFinding extends Finding {
  readonly about: string;
}

/** A field of the asset in a slot. */
export interface SlotField {
  readonly slot: string;
  readonly key: string;
}

export interface Simulation<Trace extends object = object, Name extends string = string> {
  /** Printed as it is by `simulate --json`, so its keys are a public format. */
  readonly trace: Trace;
  readonly metrics: Metrics<Name>;
  /** What only running it could show. */
  readonly findings: readonly StageFinding[];
}

/** All that a bulk run needs of a simulation. */
export interface Measurement {
  readonly metrics: Metrics;
  /** Where each thing ended. */
  readonly ends: readonly Vector[];
  /** The work that it took, where that is counted. */
  readonly steps?: number;
}

/** A pure computation that can be split into parts, and each part sent to a worker. */
export interface Study<Input = SimulationInput, Part = unknown, Outcome = unknown> {
  readonly id: string;
  run(input: Input, part: Part, type: ScenarioType): Outcome;
}

/** The key of a number in a set-up. */
type NumberKey<Setup extends FieldSet> = string extends keyof Setup
  ? string
  : { [Key in keyof Setup & string]: Setup[Key] extends NumberField ? Key : never }[keyof Setup & string];

/** The one key that every type's set-up has. */
export const TICK_RATE_KEY = 'tickRate';

export interface ScenarioType<
  Assets extends AssetKinds = AssetKinds,
  Setup extends FieldSet = FieldSet,
  Trace extends object = object,
  Name extends string = string,
> {
  /** The `type` in its files. */
  readonly id: string;
  readonly label: string;
  /** Its own slots, keyed by kind. */
  readonly assets: Assets;
  /** It runs many kinds together. Any of its slots may be empty, and then no defaults stand in. */
  readonly isMixed?: true;
  readonly setup: Setup & { readonly [TICK_RATE_KEY]: NumberField };
  readonly metrics: Readonly<Record<Name, Metric>>;
  /** The metrics that a set-up adds to `metrics`, such as one for each dummy. */
  moreMetrics?(setup: ValuesOf<Setup>): Readonly<Record<string, Metric>>;
  /** The metrics that a roster shows until others are chosen. */
  readonly headline?: readonly Name[];
  /** Loads what `simulate` needs. It must have finished first, except for a coarse run. */
  prepare?(): Promise<unknown>;
  /** What a new scenario holds. */
  readonly startingSetup?: JsonObject;
  /** The part of a set-up that puts its player at a level's start. */
  startAt?(start: LevelStart): JsonObject;
  /** What can be asked of it beyond one run. */
  readonly studies?: readonly Study[];

  readonly cost?: Cost<SimulationInput<Assets, Setup>>;
  readonly aim?: Aiming<SimulationInput<Assets, Setup>, NumberKey<Setup>>;
  readonly scatter?: Scatter<SimulationInput<Assets, Setup>>;
  readonly replay?: Replaying<SimulationInput<Assets, Setup>, Trace>;
  readonly tuning?: Tuning<SimulationInput<Assets, Setup>>;
  readonly placing?: Placing<SimulationInput<Assets, Setup>, ValuesOf<Setup>>;
  readonly props?: PropList;
  readonly combat?: Combat<SimulationInput<Assets, Setup>>;

  /** What is wrong with these assets and this set-up together, without running them. */
  check?(input: SimulationInput<Assets, Setup>): StageFinding[];
  /** The way that each thing went. With it, a run can be drawn as a ghost and compared with a recording. */
  paths?(trace: Trace): readonly (readonly PathPoint[])[];
  /**
   * Pure: the same input gives the same result in the editor, a worker, the command line and a test. Past a limit on
   * work it throws a `LimitError`, and so does `cost.measure`.
   */
  simulate(input: SimulationInput<Assets, Setup>): Simulation<Trace, Name>;
}

const metricsBySetup = memoize((type: ScenarioType) =>
  memoize((setup: object) => ({ ...type.metrics, ...type.moreMetrics?.(setup as SimulationInput['setup']) })),
);

/** Every metric of one scenario. */
export const metricsOf = (type: ScenarioType, setup: object): Readonly<Record<string, Metric>> =>
  metricsBySetup(type)(setup);

export const withSetup = (input: SimulationInput, values: object): SimulationInput => ({
  ...input,
  setup: { ...input.setup, ...values },
});
