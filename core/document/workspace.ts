import { sameData } from '../base/json';
import { folderOf } from '../base/paths';
import type { Catalog } from '../kinds/catalog';
import { BUILT_IN } from './built-in-kinds';
import { catalogWith, holdsClass } from './classes/class-catalog';
import { Revision } from './revision';

export const ENCODINGS = ['utf-8', 'utf-8-bom', 'utf-16le', 'utf-16be', 'windows-1252'] as const;
export type Encoding = (typeof ENCODINGS)[number];

/** A `*.json` file of a project. Its text is the truth: every edit is an edit of the text. */
export interface SourceFile {
  /** From the project's folder, with forward slashes. */
  readonly path: string;
  readonly text: string;
  readonly encoding: Encoding;
  /** Why there is no text. Such a file may also stand for a folder or a link that cannot be opened. */
  readonly unreadable?: string;
  /** It is behind a symbolic link, through which nothing is saved. */
  readonly isLinked?: true;
  /** It exists only so that an asset can be previewed, and is never listed or saved. */
  readonly scratch?: true;
}

/** Names a file through renames, so that selection, undo and save can follow it. No id is ever used twice. */
export type FileId = number;

/** Every file at one moment, and the kinds that they are read as. */
export interface Workspace extends ReadonlyMap<FileId, SourceFile> {
  readonly catalog: Catalog;
}

/** What a save does to one file: create, rewrite, move or delete. `before` is what must still be on disk. */
export interface FileChange {
  readonly before: SourceFile | null;
  readonly after: SourceFile | null;
}

type OpenWorkspace = Map<FileId, SourceFile> & Workspace;

/**
 * Of files that have their ids already. It can be filled further, until it is handed on. Its catalog is the built-in
 * kinds of the given one, and the classes among its own files.
 */
export function workspaceFrom(files: Iterable<readonly [FileId, SourceFile]>, catalog: Catalog): OpenWorkspace {
  const workspace = new Map(files);
  let own: Catalog | undefined;
  const get = (): Catalog => (own ??= catalogWith(catalog, workspace.values()));
  return Object.defineProperty(workspace, 'catalog', { get }) as OpenWorkspace;
}

export const workspaceOf = (files: readonly SourceFile[], catalog = BUILT_IN): Workspace =>
  workspaceFrom(files.entries(), catalog);

const isSamePlace = (a: SourceFile | undefined, b: SourceFile | undefined): boolean =>
  a !== undefined && a.path === b?.path && a.scratch === b.scratch;

/** Puts files in, or with undefined takes them out. If nothing differs, it is the same workspace. */
export function withFiles(
  workspace: Workspace,
  files: readonly (readonly [FileId, SourceFile | undefined])[],
): Workspace {
  const differing = files.filter(([id, file]) => !sameData(workspace.get(id), file));
  if (differing.length === 0) return workspace;
  const changesClass = differing.some(([id, file]) => holdsClass(file) || holdsClass(workspace.get(id)));
  const rewritten = differing.filter((change): change is [FileId, SourceFile] =>
    isSamePlace(workspace.get(change[0]), change[1]),
  );
  if (!changesClass && rewritten.length === differing.length) return new Revision(workspace, new Map(rewritten));
  const { catalog } = workspace;
  const changed = changesClass ? workspaceFrom(workspace, catalog) : Object.assign(new Map(workspace), { catalog });
  for (const [id, file] of differing) {
    if (file) changed.set(id, file);
    else changed.delete(id);
  }
  return changed;
}

export const withFile = (workspace: Workspace, id: FileId, file: SourceFile | undefined): Workspace =>
  withFiles(workspace, [[id, file]]);

/** Gives another id on each call. */
export type NewId = () => FileId;

/** The source of ids for a project that was opened as this workspace. */
export function idsAfter(workspace: Workspace): NewId {
  let next = [...workspace.keys()].reduce((free, id) => Math.max(free, id + 1), 0);
  return () => next++;
}

export const changedIds = (before: Workspace, after: Workspace): FileId[] =>
  [...new Set([...before.keys(), ...after.keys()])].filter((id) => !sameData(before.get(id), after.get(id)));

/** Whether two workspaces hold the same files in the same places, whatever their texts. */
export function hasSamePaths(a: Workspace, b: Workspace): boolean {
  if (a.size !== b.size) return false;
  const ids = b.keys();
  for (const [id, file] of a) if (id !== ids.next().value || !isSamePlace(file, b.get(id))) return false;
  return true;
}

export const unsavedIds = (saved: Workspace, current: Workspace): FileId[] =>
  changedIds(saved, current).filter((id) => !current.get(id)?.scratch);

export const changesToSave = (saved: Workspace, current: Workspace): FileChange[] =>
  unsavedIds(saved, current).map((id) => ({ before: saved.get(id) ?? null, after: current.get(id) ?? null }));

/** The folder for a new document that belongs with this one. */
export const folderBeside = ({ path, isLinked }: SourceFile): string => (isLinked ? '' : folderOf(path));

export { nameOf } from '../base/paths';
