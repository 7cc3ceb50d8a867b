import { sameData } from '../../base/json';
import { CLASS_ASSET_KIND, whyBroken } from '../document';
import { freeName, savedAs } from '../edit/documents';
import { amend, commit, type History, preview } from '../edit/history';
import { documentJson, readDocument } from '../read/read-document';
import { type FileId, type NewId, nameOf, type SourceFile, type Workspace, withFile, withFiles } from '../workspace';
import { withDistinctPaths } from './distinct-paths';
import { type Clash, type Merge, mergeFiles, withValue } from './merge';

/** What is being edited, and what the disk was last seen to hold. */
export interface EditSession {
  readonly history: History<Workspace>;
  readonly saved: Workspace;
}

/** A file that is no longer on disk as it was last seen. */
export interface OutsideChange {
  readonly id: FileId;
  /** Absent if it was deleted. */
  readonly onDisk: SourceFile | undefined;
  /** Only the user can say which version stands. */
  readonly conflicts: boolean;
  /** Where it has unsaved edits here too, and the two can be merged. Without one, a conflict is over the whole file. */
  readonly merge?: Merge;
  /** Why what is on disk cannot be understood, as with a newer format or an unfinished merge. It is never saved over. */
  readonly whyBroken?: string;
}

const nameAndKindOf = (file: SourceFile): string => `${documentJson(file)?.kind}/${nameOf(file.path)}`;

/** A file that is gone has been moved, if a new one has its name and kind, or else its very text. */
export function findMoves(gone: readonly SourceFile[], arrivals: readonly SourceFile[]): Map<SourceFile, SourceFile> {
  const moves = new Map<SourceFile, SourceFile>();
  const free = new Set(arrivals);
  for (const markOf of [nameAndKindOf, ({ text }: SourceFile) => text]) {
    const left = gone.filter((file) => !moves.has(file));
    const byMark = new Map(left.length > 0 ? [...free].reverse().map((file) => [markOf(file), file]) : []);
    for (const file of left) {
      const arrival = byMark.get(markOf(file));
      if (arrival && free.delete(arrival)) moves.set(file, arrival);
    }
  }
  return moves;
}

export function findOutsideChanges(
  { history, saved }: EditSession,
  disk: readonly SourceFile[],
  newId: NewId,
): OutsideChange[] {
  const { present } = history;
  const unclaimed = new Map(disk.map((file) => [file.path, file]));
  const claim = (path: string): SourceFile | undefined => {
    const file = unclaimed.get(path);
    unclaimed.delete(path);
    return file;
  };

  const inPlace = [...saved].map(([id, file]) => ({ id, file, onDisk: claim(file.path) }));
  const moves = findMoves(
    inPlace.flatMap(({ file, onDisk }) => (onDisk ? [] : file)),
    [...unclaimed.values()],
  );
  const seen = inPlace.map(({ id, file, onDisk }) => ({ id, onDisk: onDisk ?? claim(moves.get(file)?.path ?? '') }));
  const createdHere = [...present].filter(([id, file]) => !saved.has(id) && !file.scratch);
  seen.push(...createdHere.map(([id, file]) => ({ id, onDisk: claim(file.path) })));
  seen.push(...[...unclaimed.values()].map((onDisk) => ({ id: newId(), onDisk })));

  return seen
    .filter(({ id, onDisk }) => !sameData(saved.get(id), onDisk))
    .map(({ id, onDisk }) => {
      const [base, mine] = [saved.get(id), present.get(id)];
      if (sameData(mine, base) || sameData(mine, onDisk)) return { id, onDisk, conflicts: false };
      const theirs = onDisk && readDocument(onDisk, present.catalog);
      // Its class may have come, or been renamed, with this very change.
      const isOfClass = onDisk && documentJson(onDisk)?.kind === CLASS_ASSET_KIND;
      if (theirs?.role === 'broken' && !isOfClass) return { id, onDisk, conflicts: true, whyBroken: whyBroken(theirs) };
      const merge = mine && onDisk && mergeFiles(base ?? emptied(mine), mine, onDisk, present.catalog);
      return merge ? { id, onDisk, conflicts: merge.clashes.length > 0, merge } : { id, onDisk, conflicts: true };
    });
}

/** What two files that were made apart have in common. */
function emptied(file: SourceFile): SourceFile {
  const { kind, type } = documentJson(file) ?? {};
  return { ...file, text: JSON.stringify({ kind, type }) };
}

/**
 * Takes the disk's versions, and merges unsaved edits into them unless they conflict. It makes no step, since undo must
 * not take back a colleague's edit. Where one of their files has the path that an unsaved one wanted, that one gives way.
 */
export function takeTheirs(session: EditSession, changes: readonly OutsideChange[]): EditSession {
  if (changes.length === 0) return session;
  const saved = withChanges(session.saved, changes);
  const history = amend(session.history, (workspace) => {
    const files = changes.map(({ id, onDisk, merge, conflicts }) => {
      const file = workspace.get(id);
      const merged =
        file &&
        onDisk &&
        merge &&
        !conflicts &&
        mergeFiles(session.saved.get(id) ?? emptied(file), file, onDisk, workspace.catalog);
      return [id, merged ? merged.file : onDisk] as const;
    });
    return withDistinctPaths(withFiles(workspace, files), saved, true);
  });
  return { history, saved };
}

/** Notes what is on disk and keeps the edits, so that the next save may replace it. */
export const acknowledge = (session: EditSession, changes: readonly OutsideChange[]): EditSession => ({
  history: session.history,
  saved: withChanges(session.saved, changes),
});

const withChanges = (workspace: Workspace, changes: readonly OutsideChange[]): Workspace =>
  withFiles(
    workspace,
    changes.map(({ id, onDisk }) => [id, onDisk]),
  );

/** One thing to ask. With no `clash`, it is about the whole file. */
export interface Question {
  readonly change: OutsideChange;
  readonly clash?: Clash;
}

export interface ConflictAnswer extends Question {
  readonly keep: 'mine' | 'theirs';
}

export const questionsOf = (changes: readonly OutsideChange[]): Question[] =>
  changes.flatMap((change) => change.merge?.clashes.map((clash) => ({ change, clash })) ?? { change });

/** Settles conflicts. Giving up an edit is a step of its own, so that undo brings it back. */
export function settle(session: EditSession, answers: readonly ConflictAnswer[], newId: NewId): EditSession {
  const changes = [...new Set(answers.map(({ change }) => change))];
  const mine = session.history.committed;
  const taken = takeTheirs(
    session,
    changes.filter((change) => change.merge || change.whyBroken).map((change) => ({ ...change, conflicts: false })),
  );
  const { history, saved } = acknowledge(taken, changes);

  const settled = answers.reduce((workspace, { change, clash, keep }) => {
    const [file, own] = [workspace.get(change.id), mine.get(change.id)];
    if (change.whyBroken) {
      const copy = own && keep === 'mine' ? savedAs(own, freeName(workspace, `${nameOf(own.path)} mine`)) : undefined;
      return withFile(workspace, newId(), copy);
    }
    if (keep === 'mine') return workspace;
    return withFile(
      workspace,
      change.id,
      clash && file ? withValue(file, clash.path, clash.theirs, change.onDisk) : change.onDisk,
    );
  }, history.committed);
  return {
    history: commit(preview(history, withDistinctPaths(settled, saved, true)), 'Take the Disk’s Version'),
    saved,
  };
}
