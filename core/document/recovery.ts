import { sameData } from '../json';
import { commit, preview } from './history';
import type { Session } from './outside-changes';
import type { NewId } from './workspace';
import { type FileChange, type FileId, type SourceFile, withFiles } from './workspace';

/**
 * Puts unsaved changes back as they were, each with the version that it was made on. Whatever has happened on disk
 * since is then an outside change like any other: it is merged, or asked about.
 */
export function recover({ saved, history }: Session, changes: readonly FileChange[], newId: NewId): Session {
  const ids = new Map([...saved].map(([id, { path }]) => [path, id]));

  const placed = changes
    .map(({ before, after }) => ({
      before,
      after,
      id: ids.get((before ?? after)?.path ?? '') ?? newId(),
    }))
    .filter(({ id, after }) => !sameData(history.committed.get(id), after ?? undefined));
  const versions = (side: keyof FileChange): [FileId, SourceFile | undefined][] =>
    placed.map((change) => [change.id, change[side] ?? undefined]);

  return {
    saved: withFiles(saved, versions('before')),
    history: commit(preview(history, withFiles(history.committed, versions('after'))), 'Restore Unsaved Work'),
  };
}
