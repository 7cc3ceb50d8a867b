import { sameData } from '../json';
import { commit, preview, statesOf } from './history';
import type { Session } from './outside-changes';
import { type FileChange, type FileId, freshId, type SourceFile, withFiles } from './workspace';

/**
 * Puts unsaved changes back as they were, each with the version that it was made on. Whatever has happened on disk
 * since is then an outside change like any other: it is merged, or asked about.
 */
export function recover({ saved, history }: Session, changes: readonly FileChange[]): Session {
  const ids = new Map([...saved].map(([id, { path }]) => [path, id]));
  const firstFreeId = freshId([saved, ...statesOf(history)]);
  const placed = changes
    .map(({ before, after }, index) => ({
      before,
      after,
      id: ids.get((before ?? after)?.path ?? '') ?? firstFreeId + index,
    }))
    .filter(({ id, after }) => !sameData(history.committed.get(id), after ?? undefined));
  const versions = (side: keyof FileChange): [FileId, SourceFile | undefined][] =>
    placed.map((change) => [change.id, change[side] ?? undefined]);

  return {
    saved: withFiles(saved, versions('before')),
    history: commit(preview(history, withFiles(history.committed, versions('after'))), 'Restore Unsaved Work'),
  };
}
