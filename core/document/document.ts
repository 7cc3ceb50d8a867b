import type { Target } from '../analysis/targets';
import { type Field, type FieldSet, fieldAt } from '../fields/field';
import type { Finding } from '../fields/finding';
import { type JsonObject, type JsonPath, startsWithPath, valueAt } from '../json';
import type { AssetKind, ScenarioType } from '../kinds/kind';
import type { Level } from '../level/level';
import type { SourceFile } from './workspace';

/** The version of the files that this release reads and writes. */
export const FORMAT = 1;

interface Named {
  readonly name: string;
  readonly file: SourceFile;
  /** What can be told from this file alone. Paths start at the top of the file. */
  readonly findings: readonly Finding[];
}

interface Readable extends Named {
  readonly json: JsonObject;
  readonly fields: FieldSet;
  /** Where in the file the fields are. */
  readonly root: JsonPath;
  /** Every field, with its default where it is absent or bad. */
  readonly values: JsonObject;
}

export interface AssetDocument extends Readable {
  readonly role: 'asset';
  readonly kind: AssetKind;
  /** The values of its kind's `links`. */
  readonly links: JsonObject;
}

export interface LevelDocument extends Readable {
  readonly role: 'level';
  readonly values: Level & JsonObject;
}

/** One document naming another. */
export interface Reference {
  readonly path: JsonPath;
  /** A kind of asset, or `level`. */
  readonly kind: string;
  readonly name: string;
  /** It stands in the set-up, as a prop does, and is not one of the scenario's own assets. */
  readonly inSetup?: true;
}

export interface ScenarioDocument extends Readable {
  readonly role: 'scenario';
  readonly type: ScenarioType;
  readonly references: readonly Reference[];
  /** Those of its `expect` that can be used, each with its place in that list. */
  readonly targets: readonly (Target & { readonly index: number })[];
}

/** A file that cannot be understood. It is listed, and never edited. */
export interface BrokenDocument extends Named {
  readonly role: 'broken';
}

export type ReadableDocument = AssetDocument | LevelDocument | ScenarioDocument;
export type Document = ReadableDocument | BrokenDocument;

/** Where in an asset's file its links are. */
export const LINKS_KEY = 'unreal';

/** Where a file records which of its values were fitted to a recording. */
export const FITTED_KEY = 'fitted';

/** The descriptor at a path from the top of a file. */
export function fieldIn(document: ReadableDocument, path: JsonPath): Field | undefined {
  if (document.role === 'asset' && path[0] === LINKS_KEY) return fieldAt(document.kind.links ?? {}, path.slice(1));
  return startsWithPath(path, document.root) ? fieldAt(document.fields, path.slice(document.root.length)) : undefined;
}

export const isSet = ({ json, root }: ReadableDocument, key: string): boolean =>
  valueAt(json, [...root, key]) !== undefined;

/** The `kind` in its file. */
export const kindOf = (document: Document): string => (document.role === 'asset' ? document.kind.id : document.role);
