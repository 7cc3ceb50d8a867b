// The library's public types. They import nothing, so that they compile with no other package installed.

/** An error or a warning. A part that does not apply is an empty string. */
export interface Diagnostic {
  readonly severity: 'error' | 'warning';
  readonly document: string;
  readonly field: string;
  readonly message: string;
  /** From the project's folder. */
  readonly file: string;
}

/** A project folder as it was when it was opened. Open it again to see later changes. */
export interface Project {
  /** Its full path. */
  readonly folder: string;
  readonly documents: readonly {
    readonly name: string;
    /** The one in the file, such as `grenade`, `class` or `scenario`, or `broken` where that cannot be read. */
    readonly kind: string;
    /** Where the kind is `asset`: which of the project's own classes it is of. */
    readonly class?: string;
    readonly file: string;
  }[];
}

/** A value as a file holds it. */
export type Value = number | string | boolean | null | readonly Value[] | { readonly [key: string]: Value };

/** Values that are used for one call and not saved, such as `{ 'Frag.FuseTime': 3, 'Range Throw.eye': [0, 0, 170] }`. */
export type TriedValues = Readonly<Record<string, Value>>;

/** By name, in cm, s, kg and degrees. Null is a thing that did not occur. */
export type Metrics = Readonly<Record<string, number | null>>;

/** Called as a long job advances. */
export type OnProgress = (done: number, total: number) => void;

/** A design bound on a metric. */
export interface Target {
  readonly metric: string;
  readonly min?: number;
  readonly max?: number;
  readonly never?: true;
}

export interface Verdict extends Target {
  readonly scenario: string;
  readonly value: number | null;
  readonly met: boolean;
  /** How far inside the nearer bound the value is, or below 0, how far outside. */
  readonly margin: number | null;
}

export interface ValidateResult {
  readonly diagnostics: readonly Diagnostic[];
}

export interface SimulateResult {
  readonly metrics: Metrics;
  readonly diagnostics: readonly Diagnostic[];
  /** The trace. Its keys, such as `samples` or `shots`, depend on the scenario's type. */
  readonly [trace: string]: unknown;
}

export interface CheckOptions {
  /** An Unreal project, by its folder or its `.uproject`. All that was pulled is compared with its saved packages. */
  readonly game?: string;
  readonly onProgress?: OnProgress;
}

/** A value that the project and the game do not agree on. For a row that one of them lacks, `field` is empty and that side is null. */
export interface GameDifference {
  /** For one of the game's rules, it is `rules`. */
  readonly asset: string;
  readonly field: string;
  readonly ours: Value;
  readonly game: Value;
}

export interface CheckResult {
  /** False if a target is missed or cannot be run, or if the game differs. */
  readonly passed: boolean;
  readonly targets: readonly Verdict[];
  /** Only with `game`. */
  readonly differences?: readonly GameDifference[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface ScatterOptions {
  /** How many runs. The default is 1,000. */
  readonly count?: number;
  /** The half angle of the cone, in degrees. The default is 2. */
  readonly aimError?: number;
  /** The default is 1. */
  readonly seed?: number;
  /** How many threads. The result is the same for any number. */
  readonly workers?: number;
  readonly tried?: TriedValues;
  readonly onProgress?: OnProgress;
}

export interface ScatterResult {
  readonly count: number;
  /** Each is over the `count` runs in which the thing occurred. */
  readonly metrics: Readonly<
    Record<
      string,
      { readonly count: number } & Readonly<Record<'min' | 'p5' | 'median' | 'p95' | 'max', number | null>>
    >
  >;
  /** The share of all runs, from 0 to 1, that meets each target and that ends on the wanted side of each zone. */
  readonly shares: readonly (Target & { readonly says: string; readonly share: number })[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface SweepOptions {
  /** A number field, as `Asset.Field`. The default is the tick rate. */
  readonly vary?: string;
  /** The default is 11 values across the field's slider. */
  readonly values?: readonly number[];
  readonly tried?: TriedValues;
  readonly onProgress?: OnProgress;
}

export interface SweepResult {
  readonly field: string;
  readonly runs: readonly { readonly value: number; readonly metrics: Metrics }[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface SolveOptions {
  /** The number fields that may change, each as `Asset.Field`. */
  readonly vary: readonly string[];
  /** Other scenarios whose targets may fail. Any other target that passes now must still pass. */
  readonly ignore?: readonly string[];
  /** Saves a solution. The project then holds what is on disk. */
  readonly write?: boolean;
}

export interface SolveResult {
  readonly solved: boolean;
  /** By `Asset.Field`. With no solution, they are the nearest that were found. */
  readonly values: Readonly<Record<string, number>>;
  /** Those of the given scenarios, and those of others that stood in the way. */
  readonly targets: readonly Verdict[];
  /** With no solution, the targets that could not be met together. */
  readonly conflict: readonly Verdict[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface ExportOptions {
  /** The default is the format that the project remembers. */
  readonly as?: 'json' | 'json-objects' | 'datatable-json' | 'datatable-csv' | 'unreal-python';
  /** A folder, from the current one. The default is the one that the project remembers. */
  readonly out?: string;
  /** Replaces files that this project did not export, or that were edited since. A document is never replaced. */
  readonly force?: boolean;
  /** The names of the assets to export. A table always has every asset of its kind. */
  readonly only?: readonly string[];
  /** Lists only the files that the folder lacked, or held with other values. The others are never touched. */
  readonly changed?: boolean;
}

export interface ExportResult {
  /** The full path of the folder that was written to. */
  readonly folder: string;
  readonly files: readonly string[];
  /** Earlier exports in that folder that this one did not replace, such as those of a renamed asset. */
  readonly leftovers: readonly string[];
  /** With `unreal-python`, the assets that have no path in Unreal yet. */
  readonly unlinked?: readonly string[];
  /** With `json-objects`, by asset, the fields that have no property to go to. */
  readonly byHand?: Readonly<Record<string, readonly string[]>>;
  /** By asset, the fields that a table holds although the asset does not set them and their default is not the game's. */
  readonly assumed: Readonly<Record<string, readonly string[]>>;
  readonly diagnostics: readonly Diagnostic[];
}

export interface ImportClassOptions {
  /** The class to make or extend. */
  readonly class: string;
  /** The built-in kind that it is previewed as. */
  readonly previewAs?: string;
  /** From a property to the simulated field that it feeds. */
  readonly map?: Readonly<Record<string, string>>;
  /** From a property to its unit. */
  readonly unit?: Readonly<Record<string, string>>;
  /** The table that the file is a newer copy of. The default is the file's name. */
  readonly table?: string;
  /** For the values that were tuned since the last import. Without it they are kept, and one that the file changed too is refused. */
  readonly tuned?: 'keep' | 'merge' | 'replace';
  /** A workbook's sheet. */
  readonly sheet?: string;
  /** For a text file whose own cannot be told. */
  readonly encoding?: string;
  readonly decimal?: 'point' | 'comma';
  readonly dryRun?: boolean;
}

/** The assets, by what the import did to them. */
export interface ImportResult {
  readonly created: readonly string[];
  readonly updated: readonly string[];
  readonly unchanged: readonly string[];
  /** The paths of the files that were written. */
  readonly saved: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface RosterOptions {
  /** Of any kind that the scenario takes. The default is every asset of its main kind. */
  readonly assets?: readonly string[];
  /** The default is the scenario's own. */
  readonly enemies?: readonly string[];
  /** cm. Where to rank weapons or volleys by their time to kill. For weapons the default is 5, 10, 20 and 40 m. */
  readonly ranges?: readonly number[];
  readonly tried?: TriedValues;
  readonly onProgress?: OnProgress;
}

export interface RosterRow {
  readonly asset: string;
  /** Null where no enemies were given. */
  readonly enemy: string | null;
  readonly metrics: Metrics;
  /** This much more damage kills the enemy in so many blasts or volleys. Null where no more would gain one. */
  readonly breakpoint: { readonly moreDamage: number; readonly killsIn: number } | null;
  /** Nearest first, where the assets are ranked by range. */
  readonly ranges?: readonly RankedRange[];
}

export interface RankedRange {
  /** cm */
  readonly range: number;
  /** The figures about kills, with the enemy there. */
  readonly metrics: Metrics;
  /** Among the assets, against this enemy: 1 kills soonest. Null where it cannot kill. */
  readonly rank: number | null;
  /** The best placed of the assets that were quicker at nearer ranges and are slower here. */
  readonly overtakes: string | null;
}

export interface RosterResult {
  readonly rows: readonly RosterRow[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface ReportOptions {
  /** Another folder, a Git revision, a checkpoint's name, or `export` for the last export. */
  readonly since: string;
  /** An `.html` file to write, from the current folder. */
  readonly out?: string;
  readonly onProgress?: OnProgress;
}

export interface ReportResult {
  /** The whole page. */
  readonly html: string;
  /** The full path of the file that was written. */
  readonly file: string | null;
  /** What has changed, in a line. */
  readonly summary: string;
  readonly diagnostics: readonly Diagnostic[];
}

export interface ScanOptions {
  /** Paths such as `/Game/Grenades/BP_Frag`. Only these are read, and each comes with its values. */
  readonly only?: readonly string[];
  readonly onProgress?: OnProgress;
}

export interface ScannedAsset {
  readonly path: string;
  readonly sort: 'blueprint' | 'dataAsset' | 'table' | 'level';
  /** Such as `BP_Frag_C`. A table's is its row struct. */
  readonly class: string;
  /** The kind that it looks like, such as `grenade`, or `level`. */
  readonly previewAs: string | null;
  /** How much it looks like that, from 0 to 1. */
  readonly likelihood: number;
  /** By dotted path, each effective value that is known. A table's paths start with the row. */
  readonly values?: Readonly<Record<string, Value>>;
  /** Where each of those came from, in a sentence. */
  readonly sources?: Readonly<Record<string, string>>;
  /** By dotted path, why each other value is unknown. */
  readonly unknown?: Readonly<Record<string, string>>;
  /** Why it may have properties beyond these. */
  readonly incomplete?: string;
}

export interface ScanResult {
  /** cm/s², downward. */
  readonly gravity: number;
  /** The likeliest first. */
  readonly assets: readonly ScannedAsset[];
  /** The packages that cannot be read. Each `file` starts from the game's folder. */
  readonly skipped: readonly { readonly file: string; readonly reason: string }[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface PullOptions {
  /** Paths such as `/Game/Grenades/BP_Frag`. Without them, all that was pulled before is updated. */
  readonly only?: readonly string[];
  /** The built-in kind that their classes are previewed as, such as `grenade`. */
  readonly previewAs?: string;
  /** From a property to the simulated field that it gives. */
  readonly map?: Readonly<Record<string, string>>;
  /** The conflicts that keep the project's value: `Asset.Field`, `Asset` for all of its own, or `*`. */
  readonly keep?: readonly string[];
  /** Those that take the game's. */
  readonly take?: readonly string[];
  /** Saves nothing. */
  readonly dryRun?: boolean;
}

/** A level that was pulled from one of the game's maps. */
export interface LevelResult {
  readonly level: string;
  /** Of the map, such as `/Game/Maps/Arena`. */
  readonly path: string;
  readonly outcome: 'created' | 'updated' | 'unchanged';
  /** The name of the scenario that was made with it, if one was. */
  readonly scenario: string | null;
  /** The actors whose collision it lacks, wholly or in part. */
  readonly leftOut: readonly { readonly actor: string; readonly reason: string }[];
}

export interface PullResult {
  /** The names of the assets that it made. */
  readonly created: readonly string[];
  readonly levels: readonly LevelResult[];
  /** What only the game had changed. `ours` is the value from before. */
  readonly taken: readonly GameDifference[];
  /** What only the project has changed. */
  readonly kept: readonly GameDifference[];
  /** What both have changed. The project's value stays, and each is an error among the diagnostics. */
  readonly conflicts: readonly GameDifference[];
  /** The paths of the files that were written. */
  readonly saved: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}
