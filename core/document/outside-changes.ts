import { sameData } from '../json';
import { type History, rewriteHistory, statesOf } from './history';
import { changedIds, type FileId, freshId, type SourceFile, type Workspace, withFile } from './workspace';

/** What is being edited, and what the disk was last seen to hold. */
export interface Session {
  readonly history: History<Workspace>;
  readonly saved: Workspace;
}

/** A file that is no longer on disk as it was last seen. */
export interface OutsideChange {
  readonly id: FileId;
  /** Absent if it was deleted. */
  readonly onDisk: SourceFile | undefined;
  /** It has unsaved edits here too, and they differ. */
  readonly conflicts: boolean;
}

export function findOutsideChanges({ history, saved }: Session, disk: readonly SourceFile[]): OutsideChange[] {
  const { present } = history;
  const unclaimed = new Map(disk.map((file) => [file.path, file]));
  const claim = (path: string): SourceFile | undefined => {
    const file = unclaimed.get(path);
    unclaimed.delete(path);
    return file;
  };

  const seen = [...saved].map(([id, file]) => ({ id, onDisk: claim(file.path) }));
  const createdHere = [...present].filter(([id, file]) => !saved.has(id) && !file.scratch);
  seen.push(...createdHere.map(([id, file]) => ({ id, onDisk: claim(file.path) })));
  const firstFreeId = freshId([saved, ...statesOf(history)]);
  seen.push(...[...unclaimed.values()].map((onDisk, index) => ({ id: firstFreeId + index, onDisk })));

  return seen
    .filter(({ id, onDisk }) => !sameData(saved.get(id), onDisk))
    .map(({ id, onDisk }) => ({
      id,
      onDisk,
      conflicts: ![saved.get(id), onDisk].some((file) => sameData(present.get(id), file)),
    }));
}

/** Takes the disk's versions, at every step of the history: undo must not take back a colleague's edit. */
export function takeTheirs(session: Session, changes: readonly OutsideChange[]): Session {
  if (changes.length === 0) return session;
  const history = rewriteHistory(
    session.history,
    (workspace) => withChanges(workspace, changes),
    (a, b) => changedIds(a, b).length === 0,
  );
  return { history, saved: withChanges(session.saved, changes) };
}

/** Notes what is on disk and keeps the edits, so that the next save may replace it. */
export const acknowledge = (session: Session, changes: readonly OutsideChange[]): Session => ({
  history: session.history,
  saved: withChanges(session.saved, changes),
});

export const withChanges = (workspace: Workspace, changes: readonly OutsideChange[]): Workspace =>
  changes.reduce((changed, { id, onDisk }) => withFile(changed, id, onDisk), workspace);
