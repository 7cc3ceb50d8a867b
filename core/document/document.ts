import { isList, type Json, type JsonObject, type JsonPath, own, startsWithPath, valueAt } from '../base/json';
import { type Field, type FieldSet, fieldAt } from '../fields/field';
import type { Finding } from '../fields/finding';
import { listSome } from '../fields/format';
import { keyAtPath, pathOfKey } from '../fields/members';
import { didYouMean } from '../fields/suggest';
import { toStored } from '../fields/values';
import type { AssetKind, ScenarioType } from '../kinds/kind';
import type { Level } from '../level/level';
import type { FileId, SourceFile } from './workspace';

/** The version that a new file gets. Every earlier one is read too, and a field works in any of them. */
export const FORMAT = 3;

export const FORMATS: readonly number[] = Array.from({ length: FORMAT }, (_, index) => index + 1);

/** Format 1 has no variants, so there the key `parent` is the user's own, and must not start to change values. */
export const hasVariants = ({ format }: JsonObject): boolean => format !== 1;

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
  /** Every field, with its inherited value or its default where it is absent, and its default where it is bad. */
  readonly values: JsonObject;
}

/** A file that has been parsed, before its kind is known. */
export type ParsedFile = Named & Pick<Readable, 'json'>;

export interface AssetDocument extends Readable {
  readonly role: 'asset';
  readonly kind: AssetKind;
  /** The values of its kind's `links`. */
  readonly links: JsonObject;
  /** The name of the asset that this is a variant of. */
  readonly parent: string | null;
  /** That asset, where it can be used. Only a project can tell, so a file that is read alone has none. */
  readonly base: { readonly id: FileId; readonly document: AssetDocument } | null;
  /** As `json`, with every value that it inherits written out. */
  readonly flat: JsonObject;
  /** The designer's own text and columns. They are never inherited or exported. */
  readonly notes: string;
  readonly extra: JsonObject;
}

/** It has no fields of its own: `edit/classes.ts` changes it. */
export interface ClassDocument extends Readable {
  readonly role: 'class';
  /** The kind of its assets. */
  readonly declares: AssetKind;
}

export interface LevelDocument extends Readable {
  readonly role: 'level';
  readonly values: Level & JsonObject;
}

/** What a designer wants of a metric. With `never`, that the thing does not occur at all. */
export type Target = {
  readonly metric: string;
  readonly min?: number;
  readonly max?: number;
  readonly never?: true;
};

/** A place where a scenario takes an asset, or its level. */
export interface SlotReference {
  /** The slot's name: `grenade`, `level` or `setup.props[2].asset`. */
  readonly slot: string;
  /** A kind of asset, or `level`. */
  readonly kind: string;
  readonly path: JsonPath;
  /** The document that the file names there. Null is none. */
  readonly name: string | null;
  /** A slot of the set-up in which any asset of its kind can be tried. */
  readonly canBeTried?: true;
}

export interface ScenarioDocument extends Readable {
  readonly role: 'scenario';
  readonly type: ScenarioType;
  /** Its type's own slots, its level, and then each slot of its set-up that names an asset. */
  readonly slots: readonly SlotReference[];
  /** Those of its `expect` that can be used, each with its place in that list. */
  readonly targets: readonly (Target & { readonly index: number })[];
}

/** A file that cannot be understood. It is listed, and never edited. */
export interface BrokenDocument extends Named {
  readonly role: 'broken';
}

export type ReadableDocument = AssetDocument | ClassDocument | LevelDocument | ScenarioDocument;
export type Document = ReadableDocument | BrokenDocument;

/** Where in an asset's file its links are. */
export const LINKS_KEY = 'unreal';

/** The `kind` of a class's file, and of the files of its assets, which name it under `CLASS_KEY`. */
export const CLASS_KIND = 'class';
export const CLASS_ASSET_KIND = 'asset';
export const CLASS_KEY = 'class';

export const PARENT_KEY = 'parent';
export const NOTES_KEY = 'notes';
export const EXTRA_KEY = 'extra';

/** Where a file records which of its values were fitted to a recording. */
export const FITTED_KEY = 'fitted';

/** Marks a variant that holds a solution, which no later solution may move. */
export const KEPT_KEY = 'keptSolution';

/** The keys that a file of any kind may have. */
export const COMMON_KEYS = ['$schema', 'format', 'kind', FITTED_KEY, KEPT_KEY];

/** The descriptor of a place, or of where a file holds one. */
export function fieldIn(document: ReadableDocument, path: JsonPath): Field | undefined {
  if (document.role === 'asset' && path[0] === LINKS_KEY) return fieldAt(document.kind.links ?? {}, path.slice(1));
  if (!startsWithPath(path, document.root)) return undefined;
  const inner = path.slice(document.root.length);
  const member = document.role === 'asset' && document.kind.class && keyAtPath(document.fields, inner);
  return fieldAt(document.fields, member ? [member] : inner);
}

/** Where the file holds a place. The two differ for a struct's member, whose place is `['values', 'Damage.Base']`. */
export function storedPath({ role, root, fields }: ReadableDocument, path: JsonPath): JsonPath {
  const [top, key, ...rest] = path;
  return role === 'asset' && top === root[0] && typeof key === 'string'
    ? [...root, ...pathOfKey(fields, key), ...rest]
    : path;
}

/** The value at a place, as the document's own file holds it. */
export const ownAt = (document: ReadableDocument | undefined, path: JsonPath): Json | undefined =>
  document && valueAt(document.json, storedPath(document, path));

/** The value at a path from the top of a file, as it is stored there or in the ancestor that it comes from. */
export const storedAt = (document: ReadableDocument | undefined, path: JsonPath): Json | undefined =>
  document && valueAt(document.role === 'asset' ? document.flat : document.json, storedPath(document, path));

/** As `storedAt`, or else the field's default as a file would hold it. */
export function storedOrDefaultAt(document: ReadableDocument, path: JsonPath): Json | undefined {
  const field = fieldIn(document, path);
  return storedAt(document, path) ?? (field && toStored(field, field.default));
}

/** In its own file, or anywhere along its chain of parents. */
export const isSet = (document: ReadableDocument, key: string): boolean =>
  storedAt(document, [...document.root, key]) !== undefined;

/** In its own file. */
export const isOwn = (document: ReadableDocument, key: string): boolean =>
  ownAt(document, [...document.root, key]) !== undefined;

/** The `kind` in its file, or the name of its class. */
export const kindOf = (document: Document): string => (document.role === 'asset' ? document.kind.id : document.role);

/** The kind of slot that takes it. */
export const slotKindOf = (document: Document): string =>
  (document.role === 'asset' && document.kind.class?.preview?.kind.id) || kindOf(document);

export const whyBroken = ({ findings }: BrokenDocument): string => findings.map(({ message }) => message).join(' ');

export function noSuchField(document: ReadableDocument, key: string): string {
  const keys = Object.keys(document.fields);
  const member = keys.find((one) => one.startsWith(`${key}.`));
  if (member !== undefined) return `${key} is a struct. Name one of its members, such as ${member}.`;
  const [, list = '', index] = /^(.+?)\[(\d+)\]/s.exec(key) ?? [];
  const items = own(document.values, list);
  if (isList(items) && Number(index) >= items.length)
    return `${document.name} has no ${list}[${index}]. Items count from 0.`;
  const sources = document.role === 'asset' ? document.kind.class?.preview?.mapping.sources : undefined;
  const reads = own(sources ?? {}, key)?.reads ?? [];
  const hint = reads.length > 0 ? ` The preview takes that from ${listSome(reads)}.` : didYouMean(key, keys);
  return `${document.name} has no field “${key}”.${hint}`;
}
