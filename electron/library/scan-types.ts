import type { Diagnostic, OnProgress, Value } from './types';

export interface ScanOptions {
  /** Paths such as `/Game/Grenades/BP_Frag`. Only these are read, and each comes with its values. */
  readonly only?: readonly string[];
  readonly onProgress?: OnProgress;
  /** Stops the scan. */
  readonly signal?: AbortSignal;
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
