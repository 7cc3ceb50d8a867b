import { formatPath, isList, type Json, sameData } from '../../base/json';
import type { Catalog } from '../../kinds/catalog';
import { PROPERTIES_KEY } from '../classes/property';
import { EXTRA_KEY, isOwn, LINKS_KEY, NOTES_KEY, type ReadableDocument } from '../document';
import { type Entry, entryOf, hasRole, lineOf, projectOf, referencesIn, rulesOf } from '../project';
import { holdsDocument, readDocument } from '../read/read-document';
import { TARGETS_KEY } from '../read/read-targets';
import { type FileId, type NewId, nameOf, type SourceFile, type Workspace, workspaceFrom } from '../workspace';
import { findMoves } from './outside-changes';

type Moves = Map<SourceFile, SourceFile>;

/** Undefined for a file that is no document, or a broken one. */
type Reader = (file: SourceFile) => ReadableDocument | undefined;

/** Each thing that a document says: a value, an item of a list, a target, or a name as `nameNow` gives it. */
function traitsOf(document: ReadableDocument | undefined, nameNow = (name: string): string => name): Set<string> {
  if (!document) return new Set();
  const { fields, values, json } = document;
  const itemsOf = (value: Json | undefined): readonly Json[] => (isList(value) ? value : []);
  const traits = [
    ...Object.entries(fields).flatMap(([key, { type }]) =>
      isOwn(document, key) ? (type === 'list' ? itemsOf(values[key]) : [values[key]]).map((value) => [key, value]) : [],
    ),
    ...itemsOf(json[TARGETS_KEY]),
    ...Object.entries(document.role === 'class' ? (json[PROPERTIES_KEY] ?? {}) : {}),
    ...[NOTES_KEY, EXTRA_KEY, LINKS_KEY].flatMap((key) => (json[key] === undefined ? [] : [[key, json[key]]])),
    ...referencesIn(document).flatMap(({ path, name }) => (name === null ? [] : [[path, nameNow(name)]])),
  ];
  return new Set(traits.map((trait) => JSON.stringify(trait)));
}

/** The share of the fuller one's traits that the other has too. One in common says nothing, unless it is all that they have. */
function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const [same, all] = [[...a].filter((trait) => b.has(trait)).length, Math.max(a.size, b.size)];
  return same > 1 || (same === 1 && all === 1) ? same / all : 0;
}

/** More pairs than this are not compared. */
const MOST_PAIRS = 10_000;

/** As Git does, takes a file that is gone for renamed and edited where a new one is more than half the same. */
function likeFiles(gone: readonly SourceFile[], arrivals: readonly SourceFile[], moves: Moves, readable: Reader) {
  if (gone.length * arrivals.length > MOST_PAIRS) return [];
  const names = new Map([...moves].map(([from, to]) => [nameOf(from.path), nameOf(to.path)]));
  const [was, now] = [
    gone.map((file) => traitsOf(readable(file), (name) => names.get(name) ?? name)),
    arrivals.map((file) => traitsOf(readable(file))),
  ];
  return gone
    .flatMap((from, row) =>
      arrivals.map((to, column) => ({ from, to, share: likeness(was[row] ?? new Set(), now[column] ?? new Set()) })),
    )
    .filter(({ share }) => share > 0.5)
    .sort((a, b) => b.share - a.share);
}

/** A rename is written into each document that uses the name, so where one names a new file for one that is gone, it is that. */
function followedFiles(
  gone: readonly SourceFile[],
  arrivals: readonly SourceFile[],
  kept: Iterable<readonly [SourceFile, SourceFile]>,
  readable: Reader,
) {
  const [olds, news] = [gone, arrivals].map((files) => new Map(files.map((file) => [nameOf(file.path), file])));
  return [...kept].flatMap((versions) => {
    const [was = [], now = []] = versions.map((file) => [readable(file) ?? []].flat().flatMap(referencesIn));
    const named = new Map(now.map(({ path, name }) => [formatPath(path), name]));
    return was.flatMap(({ path, name }) => {
      const [from, to] = [olds?.get(name ?? ''), news?.get(named.get(formatPath(path)) ?? '')];
      return from && to ? { from, to } : [];
    });
  });
}

/** `edited` are the two versions of each file that stayed where it was. One rename can show another, as a parent's does its variant's. */
function findRenames(
  gone: readonly SourceFile[],
  arrivals: readonly SourceFile[],
  edited: readonly (readonly [SourceFile, SourceFile])[],
  catalog: Catalog,
): Moves {
  const readable: Reader = (file) => {
    const document = readDocument(file, catalog);
    return document?.role === 'broken' ? undefined : (document ?? undefined);
  };
  const areOfOneKind = (a: SourceFile, b: SourceFile): boolean =>
    readable(a) !== undefined && readable(a)?.fields === readable(b)?.fields;
  const moves = findMoves(gone, arrivals);
  const taken = new Set(moves.values());
  for (let found = -1; found < moves.size; ) {
    found = moves.size;
    const [left, free] = [gone.filter((file) => !moves.has(file)), arrivals.filter((file) => !taken.has(file))];
    if (left.length === 0 || free.length === 0) break;
    for (const { from, to } of [
      ...followedFiles(left, free, [...edited, ...moves], readable),
      ...likeFiles(left, free, moves, readable),
    ])
      if (!moves.has(from) && !taken.has(to) && areOfOneKind(from, to) && taken.add(to)) moves.set(from, to);
  }
  return moves;
}

/** Earlier files as a workspace in which each has the id that it has in `known`: by its path, or as a file that moved. */
export function alignedWith(
  known: readonly (readonly [FileId, SourceFile])[],
  earlier: readonly SourceFile[],
  newId: NewId,
  catalog: Catalog,
): Workspace {
  const byPath = new Map(known.filter(([, { scratch }]) => !scratch).map(([id, file]) => [file.path, { id, file }]));
  const paths = new Set(earlier.map(({ path }) => path));
  const gone = earlier.filter(({ path }) => !byPath.has(path));
  const arrivals = [...byPath.values()].flatMap(({ file }) => (paths.has(file.path) ? [] : file));
  const edited = earlier.flatMap((file) => {
    const now = byPath.get(file.path)?.file;
    return now && now.text !== file.text ? [[file, now] as const] : [];
  });
  const moves = findRenames(gone, arrivals, edited, catalog);
  const aligned = workspaceFrom([], catalog);
  for (const file of earlier) {
    const match = byPath.get(moves.get(file)?.path ?? file.path);
    // An unchanged file is the very same object, so that it is read and run once.
    const isSame = match?.file.path === file.path && match.file.text === file.text;
    aligned.set(match && !aligned.has(match.id) ? match.id : newId(), isSame ? match.file : file);
  }
  return aligned;
}

/** The documents that differ, the variants that those reach, and the scenarios that a changed rule does. Those that are gone come last. */
export function changedSince(before: Workspace, after: Workspace): FileId[] {
  const differs = (id: FileId): boolean => {
    const [was, now] = [before.get(id), after.get(id)];
    return was?.path !== now?.path || was?.text !== now?.text;
  };
  const hasLostParent = (id: FileId): boolean => {
    const was = entryOf(before, id);
    return hasRole('asset')(was) && lineOf(was).some((one) => differs(one.id));
  };
  const hasOtherRules = ({ id, document: now }: Entry): boolean => {
    const was = now.role === 'scenario' && rulesOf(before) !== rulesOf(after) && entryOf(before, id)?.document;
    return !!was && was.role === 'scenario' && !sameData([was.values, was.findings], [now.values, now.findings]);
  };
  return [
    ...projectOf(after).entries.flatMap((entry) =>
      lineOf(entry).some(({ id }) => differs(id)) || hasLostParent(entry.id) || hasOtherRules(entry) ? entry.id : [],
    ),
    ...[...before].flatMap(([id, file]) => (after.has(id) || file.scratch || !holdsDocument(file) ? [] : id)),
  ];
}
