import { findMoves } from './outside-changes';
import { entryOf, hasRole, lineOf, projectOf } from './project';
import { readDocument } from './read-document';
import type { FileId, NewId, SourceFile, Workspace } from './workspace';

/** Earlier files as a workspace in which each has the id that it has in `known`: by its path, or as a file that moved. */
export function alignedWith(
  known: readonly (readonly [FileId, SourceFile])[],
  earlier: readonly SourceFile[],
  newId: NewId,
): Workspace {
  const byPath = new Map(known.filter(([, { scratch }]) => !scratch).map(([id, file]) => [file.path, { id, file }]));
  const paths = new Set(earlier.map(({ path }) => path));
  const moves = findMoves(
    earlier.filter(({ path }) => !byPath.has(path)),
    [...byPath.values()].flatMap(({ file }) => (paths.has(file.path) ? [] : file)),
  );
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
