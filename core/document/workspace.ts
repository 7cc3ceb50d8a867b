import { sameData } from '../json';

export const ENCODINGS = ['utf-8', 'utf-8-bom', 'utf-16le', 'utf-16be', 'windows-1252'] as const;
export type Encoding = (typeof ENCODINGS)[number];

/** A `*.json` file of a project. Its text is the truth: every edit is an edit of the text. */
export interface SourceFile {
  /** From the project's folder, with forward slashes. */
  readonly path: string;
  readonly text: string;
  readonly encoding: Encoding;
  /** Why there is no text. */
  readonly unreadable?: string;
  /** It exists only so that an asset can be previewed, and is never listed or saved. */
  readonly scratch?: true;
}

/** Names a file through renames, so that selection, undo and save can follow it. */
export type FileId = number;

/** Every file at one moment. */
export type Workspace = ReadonlyMap<FileId, SourceFile>;

/** What a save does to one file: create, rewrite, move or delete. `before` is what must still be on disk. */
export interface FileChange {
  readonly before: SourceFile | null;
  readonly after: SourceFile | null;
}

export const workspaceOf = (files: readonly SourceFile[]): Workspace => new Map(files.entries());

export function withFile(workspace: Workspace, id: FileId, file: SourceFile | undefined): Workspace {
  if (sameData(workspace.get(id), file)) return workspace;
  const changed = new Map(workspace);
  if (file) changed.set(id, file);
  else changed.delete(id);
  return changed;
}

/** An id that none of these workspaces uses. */
export function freshId(workspaces: readonly Workspace[]): FileId {
  let highest = -1;
  for (const workspace of workspaces) for (const id of workspace.keys()) highest = Math.max(highest, id);
  return highest + 1;
}

export const changedIds = (before: Workspace, after: Workspace): FileId[] =>
  [...new Set([...before.keys(), ...after.keys()])].filter((id) => !sameData(before.get(id), after.get(id)));

export const unsavedIds = (saved: Workspace, current: Workspace): FileId[] =>
  changedIds(saved, current).filter((id) => !current.get(id)?.scratch);

export const changesToSave = (saved: Workspace, current: Workspace): FileChange[] =>
  unsavedIds(saved, current).map((id) => ({ before: saved.get(id) ?? null, after: current.get(id) ?? null }));

/** With its closing slash, or empty at the top of the project. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** macOS may hand back `é` as two code points, where a reference to it holds one. */
export const nameOf = (path: string): string => path.slice(folderOf(path).length, -'.json'.length).normalize();
