import { foldedPath } from '../../base/paths';
import { freeName, renamed, renameReferences } from '../edit/documents';
import { type FileId, nameOf, type SourceFile, type Workspace, withFile } from '../workspace';

// Two documents must never be written to one path. Windows and macOS ignore a path's case, so this does too.

const keyOf = ({ path }: SourceFile): string => foldedPath(path);

/** The files whose path another one has. A file that was at its path in `settled` already has the right to it. */
export function displacedIn(workspace: Workspace, settled: Workspace): FileId[] {
  const files = [...workspace].filter(([, { scratch }]) => !scratch);
  const isSettled = ([id, { path }]: (typeof files)[number]): boolean => settled.get(id)?.path === path;
  const taken = new Set(files.filter(isSettled).map(([, file]) => keyOf(file)));
  return files
    .filter((one) => !isSettled(one))
    .flatMap(([id, file]) => (taken.size === taken.add(keyOf(file)).size ? id : []));
}

/** Gives each displaced file a free name. With `isMeant`, the scenarios that use its old name mean it, and so follow. */
export function withDistinctPaths(workspace: Workspace, settled: Workspace, isMeant = false): Workspace {
  return displacedIn(workspace, settled).reduce((edited, id) => {
    const file = edited.get(id) as SourceFile;
    const name = freeName(edited, nameOf(file.path));
    const moved = withFile(edited, id, renamed(file, name));
    return isMeant ? renameReferences(moved, nameOf(file.path), name) : moved;
  }, workspace);
}
