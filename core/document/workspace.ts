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

/** Puts files in, or with undefined takes them out. If nothing differs, it is the same workspace. */
export function withFiles(
  workspace: Workspace,
  files: readonly (readonly [FileId, SourceFile | undefined])[],
): Workspace {
  const differing = files.filter(([id, file]) => !sameData(workspace.get(id), file));
  if (differing.length === 0) return workspace;
  const changed = new Map(workspace);
  for (const [id, file] of differing) {
    if (file) changed.set(id, file);
    else changed.delete(id);
  }
  return changed;
}

export const withFile = (workspace: Workspace, id: FileId, file: SourceFile | undefined): Workspace =>
  withFiles(workspace, [[id, file]]);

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

/** Where a path that is written in a file leads, from the project's folder. It is null where that is outside. */
export function resolvePath(from: string, written: string): string | null {
  if (/^([/\\]|[a-z]:)/i.test(written)) return null;
  const steps: string[] = [];
  for (const step of (folderOf(from) + written).split(/[/\\]/)) {
    if (step === '..' && steps.pop() === undefined) return null;
    if (!['..', '.', ''].includes(step)) steps.push(step);
  }
  return steps.join('/');
}

/** What to write in the file at `from`, to lead to `path`. */
export function relativePath(from: string, path: string): string {
  const [here, there] = [from.split('/').slice(0, -1), path.split('/')];
  const parted = here.findIndex((folder, depth) => folder !== there[depth]);
  const shared = parted < 0 ? here.length : parted;
  return [...here.slice(shared).fill('..'), ...there.slice(shared)].join('/');
}
