import { sameData } from '../json';
import { isOwn } from './document';
import { findMoves } from './outside-changes';
import { entryOf, hasRole, lineOf, projectOf } from './project';
import { readDocument } from './read-document';
import type { FileId, NewId, SourceFile, Workspace } from './workspace';

/** The share of two documents' own values that are the same in both. One value in common says nothing. */
function likeness(a: SourceFile, b: SourceFile): number {
  const [one, other] = [readDocument(a), readDocument(b)];
  if (!one || !other || one.role === 'broken' || other.role === 'broken' || one.fields !== other.fields) return 0;
  const keys = Object.keys(one.fields).filter((key) => isOwn(one, key) || isOwn(other, key));
  const same = keys.filter(
    (key) => isOwn(one, key) && isOwn(other, key) && sameData(one.values[key], other.values[key]),
  );
  return same.length > 1 ? same.length / keys.length : 0;
}

/** More pairs than this are not compared. */
const MOST_PAIRS = 10_000;

/** As Git does, takes a file that is gone for renamed and edited where a new one is more than half the same. */
function withLikeFiles(
  moves: Map<SourceFile, SourceFile>,
  gone: readonly SourceFile[],
  arrivals: readonly SourceFile[],
) {
  const taken = new Set(moves.values());
  const [left, free] = [gone.filter((file) => !moves.has(file)), arrivals.filter((file) => !taken.has(file))];
  if (left.length * free.length > MOST_PAIRS) return moves;
  const pairs = left.flatMap((from) => free.map((to) => ({ from, to, share: likeness(from, to) })));
  for (const { from, to, share } of pairs.sort((a, b) => b.share - a.share))
    if (share > 0.5 && !moves.has(from) && !taken.has(to) && taken.add(to)) moves.set(from, to);
  return moves;
}

/** Earlier files as a workspace in which each has the id that it has in `known`: by its path, or as a file that moved. */
export function alignedWith(
  known: readonly (readonly [FileId, SourceFile])[],
  earlier: readonly SourceFile[],
  newId: NewId,
): Workspace {
  const byPath = new Map(known.filter(([, { scratch }]) => !scratch).map(([id, file]) => [file.path, { id, file }]));
  const paths = new Set(earlier.map(({ path }) => path));
  const gone = earlier.filter(({ path }) => !byPath.has(path));
  const arrivals = [...byPath.values()].flatMap(({ file }) => (paths.has(file.path) ? [] : file));
  const moves = withLikeFiles(findMoves(gone, arrivals), gone, arrivals);
  const aligned = new Map<FileId, SourceFile>();
  for (const file of earlier) {
    const match = byPath.get(moves.get(file)?.path ?? file.path);
    // An unchanged file is the very same object, so that it is read and run once.
    const isSame = match?.file.path === file.path && match.file.text === file.text;
    aligned.set(match && !aligned.has(match.id) ? match.id : newId(), isSame ? match.file : file);
  }
  return aligned;
}

/** The documents that differ, and the variants that those reach. Those that are gone come last. */
export function changedSince(before: Workspace, after: Workspace): FileId[] {
  const differs = (id: FileId): boolean => {
    const [was, now] = [before.get(id), after.get(id)];
    return was?.path !== now?.path || was?.text !== now?.text;
  };
  const hasLostParent = (id: FileId): boolean => {
    const was = entryOf(before, id);
    return hasRole('asset')(was) && lineOf(was).some((one) => differs(one.id));
  };
  return [
    ...projectOf(after).entries.flatMap((entry) =>
      lineOf(entry).some(({ id }) => differs(id)) || hasLostParent(entry.id) ? entry.id : [],
    ),
    ...[...before].flatMap(([id, file]) => (after.has(id) || file.scratch || !readDocument(file) ? [] : id)),
  ];
}
