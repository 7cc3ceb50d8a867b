import type { Json, JsonObject } from '../base/json';
import type { Breakpoint } from '../damage/kills';
import type { PathPoint } from '../flight/trace';
import type { Level } from '../level/level';
import type { Pose } from '../math/quaternion';
import type { Vector } from '../math/vector';
import type { Measurement, Metrics, SimulationInput, SlotField } from './kind';

// What a type of scenario can do beyond one run. Code that serves every type asks for one of these, and so knows no
// key of a set-up.

/** Where a level puts its player. */
export interface LevelStart {
  readonly eye: Vector;
  /** Degrees */
  readonly yaw: number;
  /** The centre of a default character who stands in front of them, in plain view. */
  readonly ahead: Vector;
}

/** For a type that sends something off along a pitch and a yaw. */
export interface Aiming<Input = SimulationInput, Key extends string = string> {
  readonly pitchKey: Key;
  readonly yawKey: Key;
  from(input: Input): Vector;
  /** cm. The size of what flies. */
  radius(input: Input): number;
  /** The same with one shot that goes just where it is aimed, where chance would otherwise turn it. */
  steadied?(input: Input): Input;
  /** The same shot with nothing in its way. */
  unobstructed(input: Input): Input;
}

/** For a type whose outcome varies with the player's hand, or by chance. */
export interface Scatter<Input = SimulationInput> {
  /** Turned toward `error`, which is a direction as forward, right and up of the aim. */
  withAimError(input: Input, error: Vector): Input;
  /** The same with another roll of what the game rolls anew each time, or null if nothing is. */
  reroll?(input: Input, seed: number): Input | null;
}

/** A drag as its player made it: where the object lay, and the paths of the aimed point and of the eye. */
export interface RecordedDrag {
  readonly start: Pose;
  readonly aims: readonly PathPoint[];
  readonly eyes: readonly PathPoint[];
}

/** For a type that can be made to run as a recording from the game did. */
export interface Replaying<Input = SimulationInput, Trace extends object = object> {
  /** The same, but going on for so many seconds, whatever fuse, lifetime or range would end it. */
  lasting(input: Input, seconds: number): Input;
  /** One flight that starts at a place, and with a velocity if that is given. */
  withLaunch?(input: Input, position: Vector, velocity?: Vector): Input;
  /** The same objects, with the held one dragged as a player once dragged it. */
  withDrag?(input: Input, drag: RecordedDrag): Input;
  /** What a recording may be of, where that is more than the type's `paths`. A recorded drag is of the last. */
  tracks?(trace: Trace): readonly (readonly PathPoint[])[];
}

/** A field that is valid, but has no effect while it is near its present value. */
export interface IdleField extends SlotField {
  readonly reason: string;
  /** The fields that do have that effect. */
  readonly instead: readonly SlotField[];
}

type MetricBounds = readonly { readonly metric: string; readonly min?: number }[];

/** For a type that knows more about which values to change than a blind search could find out. */
export interface Tuning<Input = SimulationInput> {
  /** The fields that a designer would expect to act here, and that do not. */
  idleFields(input: Input): IdleField[];
  /** Whether the solver must not go from one input to another for these targets, though both can be run. */
  forbids(from: Input, to: Input, targets: MetricBounds): boolean;
  /** An input that meets these targets or comes near, where that can be worked out. The solver tries its values first. */
  propose(input: Input, targets: MetricBounds, isFree: (field: SlotField) => boolean): Input | null;
}

/** For a type whose set-up holds values that suit only one asset, as a grab point does. */
export interface Placing<Input = SimulationInput, Setup = SimulationInput['setup']> {
  /** The name of the slot whose asset the figures are about. */
  subject(setup: Setup): string;
  /** What a new scenario needs for these assets in this level. */
  start(input: Input): Partial<Setup>;
  /** What must change where `tried` has other assets than `own`, whose set-up it is. */
  retarget(tried: Input, own: Input): Partial<Setup>;
  /** Tells the designer what `retarget` does. */
  readonly note: string;
}

/** For a type in which assets of one kind stand about the level, each as an item of a list in the set-up. */
export interface PropList {
  readonly kind: string;
  readonly list: string;
  /** The items that rest these assets on the level around a spot, in a row along a level direction. */
  layOut(
    level: Level,
    assets: readonly { readonly name: string; readonly values: object }[],
    spot: Vector,
    along: Vector,
  ): JsonObject[];
  /** What else changes in an item when its asset does. An asset is undefined where there is none, and a value to remove. */
  refit?(
    item: JsonObject,
    from: object | undefined,
    to: object | undefined,
  ): Readonly<Record<string, Json | undefined>>;
}

/** A run's figures, with those about kills worked out for one enemy. */
export interface Matchup {
  readonly metrics: Metrics;
  readonly breakpoint: Breakpoint | null;
  /** The figures about kills, with the enemy at each of the ranges that were asked for. */
  readonly byRange?: readonly Metrics[];
}

/** For a type whose subject deals damage. */
export interface Combat<Input = SimulationInput> {
  /** What `killsIn` counts, such as `blast`. */
  readonly strike: string;
  /** The field that `moreDamage` is added to. */
  readonly damage: SlotField;
  /** The metrics that depend on the enemy, the most telling first. */
  readonly metrics: readonly string[];
  /** The enemy that those are about: its name, or its health where the scenario names none. */
  enemyName(input: Input): string;
  /**
   * cm. Where the figures depend on how far off the enemy stands: the ranges at which a roster ranks its assets by the
   * first of `metrics`, least first, unless it is given others.
   */
  readonly ranges?: readonly number[];
  /** One run serves every enemy and range. Null is the scenario's own enemy. */
  against(input: Input, enemies: readonly (object | null)[], ranges?: readonly number[]): Matchup[];
}

/** Metrics that come of many runs of their own. A study that repeats the run finds them once, and passes them as `sampled`. */
export interface Sampling<Input = SimulationInput> {
  /** Each of them as null, for a run that goes without. */
  readonly absent: Metrics;
  /** They take more than a frame, so a preview waits for a worker to find them. */
  isHeavy(input: Input): boolean;
  run(input: Input): Metrics;
}

/** For a type that counts its work: how dear a run is, and the cheaper ways to the same answers. */
export interface Cost<Input = SimulationInput> {
  /** A quick run takes microseconds, so only a very large study gains from threads. A slow one takes milliseconds. */
  readonly pace?: 'quick' | 'slow';
  /** An input that stops at its first moment, and so is within every limit. */
  atStart(input: Input): Input;
  /** A lighter input that looks alike, or null if this one can be run within a frame. */
  coarse?(input: Input): Input | null;
  /** The same figures as `simulate`, without the work of a trace. */
  measure?(input: Input): Measurement;
  readonly sample?: Sampling<Input>;
}
