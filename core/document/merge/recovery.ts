import { sameData } from '../../base/json';
import { copyOf, freeName } from '../edit/documents';
import { commit, preview } from '../edit/history';
import {
  changedIds,
  type FileChange,
  type FileId,
  type NewId,
  nameOf,
  type SourceFile,
  type Workspace,
  workspaceFrom,
} from '../workspace';
import { withDistinctPaths } from './distinct-paths';
import { mergeFiles } from './merge';
import { type EditSession, findMoves } from './outside-changes';

export interface Recovered extends EditSession {
  /** The names of the documents that came back as copies, because other edits of theirs were in the way. */
  readonly copies: readonly string[];
}

/** The same changes, made to each file where it is now, if it has been moved or renamed since. */
function followingMoves(changes: readonly FileChange[], saved: Workspace): FileChange[] {
  const onDisk = new Map([...saved.values()].map((file) => [file.path, file]));
  const gone = changes.flatMap(({ before }) => (before && !onDisk.has(before.path) ? before : []));
  for (const { before, after } of changes) for (const file of [before, after]) onDisk.delete(file?.path ?? '');
  const moves = findMoves(gone, [...onDisk.values()]);
  return changes.map((change) => {
    const { before, after } = change;
    // A deletion does not follow a move, or it could delete another file that only looks the same.
    const path = before && after && moves.get(before)?.path;
    if (!path) return change;
    return { before: { ...before, path }, after: after.path === before.path ? { ...after, path } : after };
  });
}

/**
 * Puts unsaved changes back, each with the version that it was made on. Whatever has happened on disk since is then an
 * outside change like any other: it is merged, or asked about. A change to a file that has other unsaved edits is merged
 * with those, and where they disagree it comes back as a copy, so that neither is lost.
 */
export function recover(session: EditSession, changes: readonly FileChange[], newId: NewId): Recovered {
  const { history } = session;
  const { catalog } = history.committed;
  const idsByPath = (workspace: Workspace): Map<string, FileId> =>
    new Map([...workspace].map(([id, { path }]) => [path, id]));
  const [onDisk, inEditor] = [idsByPath(session.saved), idsByPath(history.committed)];
  const [saved, files] = [workspaceFrom(session.saved, catalog), workspaceFrom(history.committed, catalog)];
  const copyIds: FileId[] = [];
  const put = (workspace: Map<FileId, SourceFile>, id: FileId, file: SourceFile | null): unknown =>
    file ? workspace.set(id, file) : workspace.delete(id);

  // A new file may have taken the path of one that the same work renamed or deleted.
  const vacated = new Set(changes.flatMap(({ before }) => before?.path ?? []));
  for (const { before, after } of followingMoves(changes, session.saved)) {
    const isThere = (file: SourceFile | null): boolean =>
      file !== null && sameData(history.committed.get(inEditor.get(file.path) ?? -1), file);
    const path = (before ?? after)?.path ?? '';
    if (after ? isThere(after) && (!before || before.path === after.path || !inEditor.has(path)) : !inEditor.has(path))
      continue;
    const id = (before ? onDisk.get(path) : vacated.has(path) ? undefined : inEditor.get(path)) ?? newId();

    const current = files.get(id);
    const merge = before && after && current && mergeFiles(before, after, current, catalog);
    if (sameData(current, saved.get(id))) {
      put(saved, id, before);
      put(files, id, after);
    } else if (merge && merge.clashes.length === 0) {
      files.set(id, merge.file);
    } else if (after) {
      const copyId = newId();
      // The same work may have taught scenarios a new name, which must then exist.
      const name = nameOf(after.path);
      files.set(copyId, copyOf(after, freeName(files, name) === name ? name : freeName(files, `${name} restored`)));
      copyIds.push(copyId);
    }
  }

  if (changedIds(history.committed, files).length === 0) return { ...session, copies: [] };
  return {
    saved,
    history: commit(preview(history, withDistinctPaths(files, history.committed)), 'Restore Unsaved Work'),
    copies: copyIds.map((id) => nameOf(files.get(id)?.path ?? '')),
  };
}
