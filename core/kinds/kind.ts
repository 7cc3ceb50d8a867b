import type { FieldSet, ValuesOf } from '../fields/field';
import type { Finding } from '../fields/finding';
import type { Unit } from '../fields/units';
import type { PathPoint } from '../flight/trace';
import type { JsonObject } from '../json';
import type { Level } from '../level/level';
import type { Vector } from '../math/vector';

// The contract between one kind of gameplay data and everything that serves all kinds. `check` and `simulate` are
// methods so that a kind with exact value types fits a list of kinds; `readFields` is what makes their input true.

export interface AssetKind<Fields extends FieldSet = FieldSet> {
  /** The `kind` in its files. */
  readonly id: string;
  readonly label: string;
  readonly plural: string;
  readonly fields: Fields;
  /** What an asset records of its place in the game: the object path of each owner of its fields. */
  readonly links?: FieldSet;
  /** The values that follow from an asset's name. A new asset has them, and keeps up with its name until it is saved. */
  fromName?(name: string): JsonObject;
  /** Warnings about values that are each valid, but wrong together or in the game. Paths are field names. */
  check(values: ValuesOf<Fields>): Finding[];
  /** For each of a project's assets of this kind, the warnings that only the others can show. One call serves all. */
  checkTogether?(assets: readonly NamedValues<Fields>[]): Finding[][];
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
  /** It is the time of a mishap, so that never is better than any. */
  readonly isDeadline?: true;
  readonly help: string;
}

/** By name; null where the thing did not occur. */
export type Metrics<Name extends string = string> = Readonly<Record<Name, number | null>>;

type AssetKinds = Readonly<Record<string, AssetKind>>;

/** Plain data, so that it can be sent to a worker. */
export interface SimulationInput<Assets extends AssetKinds = AssetKinds, Setup extends FieldSet = FieldSet> {
  readonly assets: { readonly [Kind in keyof Assets]: ValuesOf<Assets[Kind]['fields']> };
  readonly setup: ValuesOf<Setup>;
  readonly level: Level;
  /** The values of the assets that the set-up names. */
  readonly linked?: Readonly<Record<string, object>>;
}

/** A finding that needs a whole scenario. `about` is a kind of asset, or `setup`. */
export interface StageFinding extends Finding {
  readonly about: string;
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
}

/** A pure computation that can be split into parts, and each part sent to a worker. */
export interface Study<Input = SimulationInput, Part = unknown, Outcome = unknown> {
  readonly id: string;
  run(input: Input, part: Part, type: ScenarioType): Outcome;
}

export interface ScenarioType<
  Assets extends AssetKinds = AssetKinds,
  Setup extends FieldSet = FieldSet,
  Trace extends object = object,
  Name extends string = string,
> {
  /** The `type` in its files. */
  readonly id: string;
  readonly label: string;
  /** What it needs, keyed by kind. */
  readonly assets: Assets;
  readonly setup: Setup;
  readonly metrics: Readonly<Record<Name, Metric>>;
  /** Loads what `simulate` needs. It must have finished first, except for a draft. */
  prepare?(): Promise<unknown>;
  /** What a new scenario holds. */
  readonly startingSetup?: JsonObject;
  /** What can be asked of it beyond one run. */
  readonly studies?: readonly Study[];
  /** What is wrong with these assets and this set-up together, without running them. */
  check?(input: SimulationInput<Assets, Setup>): StageFinding[];
  /** A lighter input that looks alike, or null if this one can be run within a frame. */
  draft?(input: SimulationInput<Assets, Setup>): SimulationInput<Assets, Setup> | null;
  /** The metrics that a set-up adds to `metrics`, such as one for each dummy. */
  moreMetrics?(setup: ValuesOf<Setup>): Readonly<Record<string, Metric>>;
  /** The same figures as `simulate`, without the work of a trace. */
  measure?(input: SimulationInput<Assets, Setup>): Measurement;
  /** The way that each thing went. With it, a run can be drawn as a ghost and compared with a recording. */
  paths?(trace: Trace): readonly (readonly PathPoint[])[];
  /** What a recording may be of, where that is more than `paths`. */
  tracks?(trace: Trace): readonly (readonly PathPoint[])[];
  readonly aim?: {
    /** Turned toward `error`, which is a direction as forward, right and up of the aim. */
    withError(input: SimulationInput<Assets, Setup>, error: Vector): SimulationInput<Assets, Setup>;
    /** For a type whose set-up has a `pitch` and a `yaw`: where it aims from, and the size of what flies. */
    from?(input: SimulationInput<Assets, Setup>): Vector;
    radius?(input: SimulationInput<Assets, Setup>): number;
  };
  /** The same with another roll of what the game rolls anew each time, or null if nothing is. */
  reroll?(input: SimulationInput<Assets, Setup>, seed: number): SimulationInput<Assets, Setup> | null;
  /** One flight that starts at a place, and with a velocity if that is given. */
  withLaunch?(
    input: SimulationInput<Assets, Setup>,
    position: Vector,
    velocity?: Vector,
  ): SimulationInput<Assets, Setup>;
  /** Pure: the same input gives the same result in the editor, a worker, the command line and a test. */
  simulate(input: SimulationInput<Assets, Setup>): Simulation<Trace, Name>;
}

/** Every metric of one scenario. */
export const metricsOf = (type: ScenarioType, setup: object): Readonly<Record<string, Metric>> => ({
  ...type.metrics,
  ...type.moreMetrics?.(setup as SimulationInput['setup']),
});
