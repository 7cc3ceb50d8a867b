import { z } from 'zod';
import { ENCODINGS, type FileChange, type SourceFile } from '../document/workspace';
import type { Client, Handlers } from './contract';

/** Where the loopback server takes requests, and the header that must hold its token. */
export const HOST_ROUTE = '/api/host';
export const TOKEN_HEADER = 'x-arcbench-token';

const sourceFile = z.object({
  path: z.string(),
  text: z.string(),
  encoding: z.enum(ENCODINGS),
  unreadable: z.string().optional(),
});

const changes = z.array(z.object({ before: sourceFile.nullable(), after: sourceFile.nullable() })).readonly();
const project = z.string();

/** The file service. `project` is the folder that the editor believes is open. */
export const hostRequests = {
  read: z.null(),
  /** All of the changes or none. */
  save: z.object({ project, changes }),
  /** `folder` is inside the project, or one that the user has chosen for it, in a native dialog or a command. */
  export: z.object({
    project,
    folder: z.string(),
    files: z.array(z.object({ name: z.string(), text: z.string() })).readonly(),
  }),
  /** Cheap enough to ask for all the time. A page that names itself is thereby known to be open. */
  revision: z.object({ project, page: z.uuid().optional() }),
  /** A piece of a mesh file, so that a large one can show its progress. */
  readMesh: z.object({ project, path: z.string(), offset: z.int().min(0) }),
  /** Copies a mesh and its buffers in, as base64. It replaces a file of that name only if told to. */
  addMesh: z.object({
    project,
    files: z.array(z.object({ path: z.string(), base64: z.string() })).readonly(),
    replace: z.boolean(),
  }),
  /** The text of a file to import, in whichever encoding it has. */
  decode: z.object({ base64: z.string() }),
  /** Keeps one page's unsaved work, outside the project. With no changes, it forgets that page's. */
  keepDraft: z.object({ project, page: z.uuid(), changes }),
  drafts: z.object({ project }),
  /** Writes the JSON Schema, and points VS Code at it. */
  writeSchema: z.object({ project }),
};

export interface ProjectFolder {
  readonly folder: string;
  readonly name: string;
}

/** A `.glb`, `.gltf` or `.bin` file. Its stamp changes when it does. */
export interface MeshFile {
  readonly path: string;
  readonly stamp: string;
}

/** Unsaved work that a page left behind. */
export interface RecoveryCopy {
  readonly page: string;
  /** ms since 1970 */
  readonly keptAt: number;
  /** Its page has just been heard from, so the work is not abandoned. */
  readonly isOpen?: boolean;
  readonly changes: readonly FileChange[];
}

export interface HostReplies {
  /** Null while no project is open. */
  read: (ProjectFolder & { readonly files: readonly SourceFile[]; readonly meshFiles: readonly MeshFile[] }) | null;
  save: null;
  /** The folder's full path, and the earlier exports in it that this one did not replace. */
  export: { readonly folder: string; readonly leftovers: readonly string[] };
  /** It changes whenever a file of the project may have. */
  revision: string;
  readMesh: { readonly base64: string; readonly size: number };
  /** The files that differ from what is there, and so were not replaced. If there are any, nothing was written. */
  addMesh: { readonly inTheWay: readonly string[] };
  decode: string;
  keepDraft: null;
  drafts: readonly RecoveryCopy[];
  writeSchema: readonly string[];
}

export type HostHandlers = Handlers<typeof hostRequests, HostReplies>;
export type HostClient = Client<typeof hostRequests, HostReplies>;
