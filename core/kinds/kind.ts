import type { Json, JsonObject } from '../base/json';
import { memoize } from '../base/memoize';
import type { Breakpoint } from '../damage/kills';
import type { FieldSet, NumberField, ValuesOf } from '../fields/field';
import type { Finding } from '../fields/finding';
import type { Unit } from '../fields/units';
import type { PathPoint } from '../flight/trace';
import type { Level } from '../level/level';
import type { Pose } from '../math/quaternion';
import type { Vector } from '../math/vector';

// The contract between one kind of gameplay data and everything that serves all kinds. `check` and `simulate` are
// methods so that a kind with exact value types fits a list of kinds; `readFields` is what makes their input true.

export interface AssetKind<Fields extends FieldSet = FieldSet> {
  /** The `kind` in its files. */
  readonly id: string;
  readonly label: string;
  readonly plural: string;
  readonly fields: Fields;
  /** It describes the preview, and has no export. */
  readonly previewOnly?: true;
  /** The first format that has it. */
  readonly since?: number;
  /** The one curve that says most about an asset, for a report to draw before and after. */
  curve?(values: ValuesOf<Fields>): Curve;
  /** What an asset records of its place in the game: the object path of each owner of its fields. */
  readonly links?: FieldSet;
  /** The values that follow from an asset's name. A new asset has them, and keeps up with its name until it is saved. */
  fromName?(name: string): JsonObject;
  /** Warnings about values that are each valid, but wrong together or in the game. Paths are field names. */
  check(values: ValuesOf<Fields>): Finding[];
  /** For each of a project's assets of this kind, the warnings that only the others can show. One call serves all. */
  checkTogether?(assets: readonly NamedValues<Fields>[]): Finding[][];
}

/** A drag as its player made it: where the object lay, and the ways of the aimed point and of the eye. */
export interface HandWay {
  readonly start: Pose;
  readonly aims: readonly PathPoint[];
  readonly eyes: readonly PathPoint[];
}

export interface Curve {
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
  /** What the type's `sample` gives, from a caller that has it already or has no use for it. */
  readonly sampled?: Metrics;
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

/** A field that is valid, but has no effect while it is near its present value. */
export interface IdleField extends SlotField {
  readonly reason: string;
  /** The fields that do have that effect. */
  readonly instead: readonly SlotField[];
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

/** For a type that sends something off along a pitch and a yaw. */
export interface Aiming<Assets extends AssetKinds = AssetKinds, Setup extends FieldSet = FieldSet> {
  readonly pitchKey: NumberKey<Setup>;
  readonly yawKey: NumberKey<Setup>;
  from(input: SimulationInput<Assets, Setup>): Vector;
  /** cm. The size of what flies. */
  radius(input: SimulationInput<Assets, Setup>): number;
  /** The same shot with nothing in its way. */
  unobstructed(input: SimulationInput<Assets, Setup>): SimulationInput<Assets, Setup>;
}

/** For a type whose set-up holds values that suit only one asset, as a grab point does. */
export interface Placing<Assets extends AssetKinds = AssetKinds, Setup extends FieldSet = FieldSet> {
  /** What a new scenario needs for these assets in this level. */
  start(input: SimulationInput<Assets, Setup>): Partial<ValuesOf<Setup>>;
  /** What must change where `tried` has other assets than `own`, whose set-up it is. */
  retarget(tried: SimulationInput<Assets, Setup>, own: SimulationInput<Assets, Setup>): Partial<ValuesOf<Setup>>;
  /** Tells the designer what `retarget` does. */
  readonly note: string;
}

type Named = { readonly name: string; readonly values: object };

/** For a type in which assets of one kind stand about the level, each as an item of a list in the set-up. */
export interface Props<Assets extends AssetKinds = AssetKinds, Setup extends FieldSet = FieldSet> {
  readonly kind: string;
  readonly list: string;
  /** The items that rest these assets on the level around a spot, in a row along a level direction. */
  layOut(level: Level, assets: readonly Named[], spot: Vector, along: Vector): JsonObject[];
  /** What else changes in an item when its asset does. An asset is undefined where there is none, and a value to remove. */
  refit?(
    item: JsonObject,
    from: object | undefined,
    to: object | undefined,
  ): Readonly<Record<string, Json | undefined>>;
  /** A whole scenario in which to compare these assets side by side. Null where fewer than two can take part. */
  ladder?(
    input: SimulationInput<Assets, Setup>,
    assets: readonly Named[],
  ): { readonly first: string; readonly setup: JsonObject; readonly expect: Json } | null;
}

/** A run's figures, with those about kills worked out for one enemy. */
export interface Matchup {
  readonly metrics: Metrics;
  readonly breakpoint: Breakpoint | null;
}

/** For a type whose subject deals damage. */
export interface Combat<Assets extends AssetKinds = AssetKinds, Setup extends FieldSet = FieldSet> {
  /** What `killsIn` counts, such as `blast`. */
  readonly strike: string;
  /** The field that `moreDamage` is added to. */
  readonly damage: SlotField;
  /** The metrics that depend on the enemy, the most telling first. */
  readonly metrics: readonly string[];
  /** The enemy that those are about: its name, or its health where the scenario names none. */
  enemyName(input: SimulationInput<Assets, Setup>): string;
  /** One run serves every enemy. Null is the scenario's own. */
  against(input: SimulationInput<Assets, Setup>, enemies: readonly (object | null)[]): Matchup[];
}

/** Metrics that come of many runs of their own. A study that repeats the run finds them once, and passes them as `sampled`. */
export interface Sample<Assets extends AssetKinds = AssetKinds, Setup extends FieldSet = FieldSet> {
  /** Each of them as null, for a run that goes without. */
  readonly absent: Metrics;
  /** They take more than a frame, so a preview waits for a worker to find them. */
  isHeavy(input: SimulationInput<Assets, Setup>): boolean;
  run(input: SimulationInput<Assets, Setup>): Metrics;
}

/** What a type can do beyond one run is optional. Code that serves every type asks for it, and knows no set-up key. */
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
  readonly setup: Setup;
  readonly metrics: Readonly<Record<Name, Metric>>;
  /** Loads what `simulate` needs. It must have finished first, except for a coarse run. */
  prepare?(): Promise<unknown>;
  /** What a new scenario holds. */
  readonly startingSetup?: JsonObject;
  readonly tickRateKey: NumberKey<Setup>;
  /** One run takes milliseconds, not microseconds, so a study starts with fewer. */
  readonly isSlow?: true;
  /** One run takes microseconds, so only a very large study gains from more threads. */
  readonly isQuick?: true;
  /** The name of the slot whose asset the figures are about. Without this, it is the first of `assets`. */
  subject?(setup: ValuesOf<Setup>): string;
  readonly placing?: Placing<Assets, Setup>;
  readonly props?: Props<Assets, Setup>;
  readonly combat?: Combat<Assets, Setup>;
  /** The metrics that a roster shows until others are chosen. */
  readonly headline?: readonly Name[];
  readonly sample?: Sample<Assets, Setup>;
  /** Whether the solver must not go from one input to another for these targets, though both can be run. */
  forbids?(
    from: SimulationInput<Assets, Setup>,
    to: SimulationInput<Assets, Setup>,
    targets: readonly { readonly metric: string }[],
  ): boolean;
  /** An input that meets these targets or comes near, where that can be worked out. The solver tries its values first. */
  propose?(
    input: SimulationInput<Assets, Setup>,
    targets: readonly { readonly metric: string; readonly min?: number }[],
    isFree: (field: SlotField) => boolean,
  ): SimulationInput<Assets, Setup> | null;
  /** What can be asked of it beyond one run. */
  readonly studies?: readonly Study[];
  /** What is wrong with these assets and this set-up together, without running them. */
  check?(input: SimulationInput<Assets, Setup>): StageFinding[];
  /** The fields that a designer would expect to act here, and that do not. */
  idleFields?(input: SimulationInput<Assets, Setup>): IdleField[];
  /** A lighter input that looks alike, or null if this one can be run within a frame. */
  coarse?(input: SimulationInput<Assets, Setup>): SimulationInput<Assets, Setup> | null;
  /** An input that stops at its first moment, and so is within every limit. A type that counts its work has this. */
  atStart?(input: SimulationInput<Assets, Setup>): SimulationInput<Assets, Setup>;
  /** The metrics that a set-up adds to `metrics`, such as one for each dummy. */
  moreMetrics?(setup: ValuesOf<Setup>): Readonly<Record<string, Metric>>;
  /** The same figures as `simulate`, without the work of a trace. */
  measure?(input: SimulationInput<Assets, Setup>): Measurement;
  /** The way that each thing went. With it, a run can be drawn as a ghost and compared with a recording. */
  paths?(trace: Trace): readonly (readonly PathPoint[])[];
  /** What a recording may be of, where that is more than `paths`. */
  tracks?(trace: Trace): readonly (readonly PathPoint[])[];
  /** Turned toward `error`, which is a direction as forward, right and up of the aim. */
  withAimError?(input: SimulationInput<Assets, Setup>, error: Vector): SimulationInput<Assets, Setup>;
  readonly aim?: Aiming<Assets, Setup>;
  /** The same with another roll of what the game rolls anew each time, or null if nothing is. */
  reroll?(input: SimulationInput<Assets, Setup>, seed: number): SimulationInput<Assets, Setup> | null;
  /** The same objects, with the held one dragged as a player once dragged it. */
  withDrag?(input: SimulationInput<Assets, Setup>, drag: HandWay): SimulationInput<Assets, Setup>;
  /** One flight that starts at a place, and with a velocity if that is given. */
  withLaunch?(
    input: SimulationInput<Assets, Setup>,
    position: Vector,
    velocity?: Vector,
  ): SimulationInput<Assets, Setup>;
  /** The same, but going on for so many seconds, whatever fuse, lifetime or range would end it. */
  lasting?(input: SimulationInput<Assets, Setup>, seconds: number): SimulationInput<Assets, Setup>;
  /**
   * Pure: the same input gives the same result in the editor, a worker, the command line and a test. Past a limit on
   * work it throws a `LimitError`, and so does `measure`.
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
