import { sameData } from '../json';
import { freeName, renamed } from './edit-documents';
import { mergeFiles } from './merge';
import { type FileChange, type FileId, nameOf, type SourceFile, type Workspace, withFiles } from './workspace';

/**
 * Makes unsaved changes again, on files that may have changed since. Where both changed a field, the recovered value
 * stands, as an edit that can be undone. What cannot be merged comes back as a copy. New files take ids from `firstId` up.
 */
export function recover(workspace: Workspace, changes: readonly FileChange[], firstId: FileId): Workspace {
  const ids = new Map([...workspace].filter(([, { scratch }]) => !scratch).map(([id, { path }]) => [path, id]));
  const vacated = new Set(changes.flatMap(({ before }) => before?.path ?? []));

  const asNew = (file: SourceFile, ownsPath: boolean): SourceFile =>
    ownsPath ? file : renamed(file, freeName(workspace, `${nameOf(file.path)} recovered`));

  const files = changes.flatMap(({ before, after }, index): [FileId, SourceFile | undefined][] => {
    const id = ids.get(before?.path ?? after?.path ?? '');
    const now = id === undefined ? undefined : workspace.get(id);
    if (!after) return id !== undefined && sameData(now, before) ? [[id, undefined]] : [];
    if (sameData(now, after)) return [];
    const pathIsFree = !ids.has(after.path) || vacated.has(after.path);
    if (id === undefined || !now || !before) return [[firstId + index, asNew(after, pathIsFree)]];
    const merged = sameData(now, before) ? after : mergeFiles(before, after, now)?.file;
    return merged
      ? [[id, pathIsFree ? merged : { ...merged, path: now.path }]]
      : [[firstId + index, asNew(after, false)]];
  });
  return withFiles(workspace, files);
}
