import { sameData } from '../json';
import { withDistinctPaths } from './distinct-paths';
import { copyOf, freeName } from './edit-documents';
import { commit, preview } from './history';
import { mergeFiles } from './merge';
import type { Session } from './outside-changes';
import type { FileChange, FileId, NewId, SourceFile, Workspace } from './workspace';
import { changedIds, nameOf } from './workspace';

export interface Recovered extends Session {
  /** The names of the documents that came back as copies, because other edits of theirs were in the way. */
  readonly copies: readonly string[];
}

/**
 * Puts unsaved changes back, each with the version that it was made on. Whatever has happened on disk since is then an
 * outside change like any other: it is merged, or asked about. A change to a file that has other unsaved edits is merged
 * with those, and where they disagree it comes back as a copy, so that neither is lost.
 */
export function recover(session: Session, changes: readonly FileChange[], newId: NewId): Recovered {
  const { history } = session;
  const idsByPath = (workspace: Workspace): Map<string, FileId> =>
    new Map([...workspace].map(([id, { path }]) => [path, id]));
  const [onDisk, inEditor] = [idsByPath(session.saved), idsByPath(history.committed)];
  const [saved, files] = [new Map(session.saved), new Map(history.committed)];
  const copyIds: FileId[] = [];
  const put = (workspace: Map<FileId, SourceFile>, id: FileId, file: SourceFile | null): unknown =>
    file ? workspace.set(id, file) : workspace.delete(id);

  // A new file may have taken the path of one that the same work renamed or deleted.
  const vacated = new Set(changes.flatMap(({ before }) => before?.path ?? []));
  for (const { before, after } of changes) {
    const isThere = (file: SourceFile | null): boolean =>
      file !== null && sameData(history.committed.get(inEditor.get(file.path) ?? -1), file);
    const path = (before ?? after)?.path ?? '';
    if (after ? isThere(after) && (!before || before.path === after.path || !inEditor.has(path)) : !inEditor.has(path))
      continue;
    const id = (before ? onDisk.get(path) : vacated.has(path) ? undefined : inEditor.get(path)) ?? newId();

    const current = files.get(id);
    const merge = before && after && current && mergeFiles(before, after, current);
    if (sameData(current, saved.get(id))) {
      put(saved, id, before);
      put(files, id, after);
    } else if (merge && merge.clashes.length === 0) {
      files.set(id, merge.file);
    } else if (after) {
      const copyId = newId();
      files.set(copyId, copyOf(after, freeName(files, `${nameOf(after.path)} restored`)));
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
