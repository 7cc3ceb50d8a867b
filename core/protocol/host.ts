import { z } from 'zod';
import { EXPORT_FORMATS } from '../document/settings';
import { ENCODINGS, type FileChange, type SourceFile } from '../document/workspace';
import type { Tab } from '../sheets/sheet';
import type { GameScan } from '../unreal/game/scan';
import { type Game, type LinkState, request as linkRequest, routeList } from '../unreal/link/messages';
import type { WholeReading } from '../unreal/pull/whole-pull';
import type { Client, Handlers } from './contract';

/** Where the loopback server takes requests, and the header that must hold its token. */
export const HOST_ROUTE = '/api/host';
export const TOKEN_HEADER = 'x-arcbench-token';

const sourceFile = z.object({
  path: z.string(),
  text: z.string(),
  encoding: z.enum(ENCODINGS),
  unreadable: z.string().optional(),
  isLinked: z.literal(true).optional(),
});

const changes = z.array(z.object({ before: sourceFile.nullable(), after: sourceFile.nullable() })).readonly();
const project = z.string();

const exportJob = z.object({
  project,
  /** Inside the project, or one that the user has chosen for it, in a native dialog or a command. */
  folder: z.string(),
  files: z.array(z.object({ name: z.string(), text: z.string() })).readonly(),
  format: z.enum(EXPORT_FORMATS),
});

/** A long reading of the game. The page names it, so that it can ask how far it is, or cancel it. */
const gameJob = z.object({ project, job: z.uuid() });
const gamePaths = z.array(z.string()).readonly();

/** A checkpoint's name, or null for the documents as they were last exported. */
const snapshotName = z.string().min(1).max(100).nullable();

/** The file service. `project` is the folder that the editor believes is open. */
export const hostRequests = {
  read: z.null(),
  /** All of the changes or none. */
  save: z.object({ project, changes }),
  /** It fails if it would replace a file that is not this project's unedited export, unless `force` is set. */
  export: exportJob.extend({ force: z.boolean().optional() }),
  /** What an export would do to its folder. It writes nothing. */
  checkExport: exportJob,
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
  /** The tabs of a workbook as text. Any other file is one tab. */
  readTabs: z.object({ base64: z.string(), name: z.string() }),
  /** Keeps one page's unsaved work, outside the project. With no changes, it forgets that page's. */
  keepDraft: z.object({ project, page: z.uuid(), changes }),
  drafts: z.object({ project }),
  /** The documents in Git's last commit. It fails with why there is none. */
  readCommit: z.object({ project }),
  snapshots: z.object({ project }),
  readSnapshot: z.object({ project, name: snapshotName }),
  /** The meshes that differ from those of a checkpoint or the last export, or with no `name`, of Git's last commit. */
  changedMeshes: z.object({ project, name: snapshotName.optional() }),
  /** Keeps documents outside the project, in place of any of that name. With no files, it forgets those. */
  keepSnapshot: z.object({ project, name: snapshotName, files: z.array(sourceFile).readonly().nullable() }),
  /** Writes the JSON Schema, and points VS Code at it. */
  writeSchema: z.object({ project }),
  game: z.object({ project }),
  /** The Unreal project at a typed path: its folder, its `.uproject` or one of its packages. */
  findGame: z.object({ project, game: z.string().min(1) }),
  /** Remembers an Unreal project for this user. Scans, pulls and the link reach no other. */
  chooseGame: z.object({ project, game: z.string().min(1) }),
  scanGame: gameJob,
  /** What a pull needs. With `watchFor`, the host keeps which files that took, for that page's `hasGameChanged`. */
  readGame: gameJob.extend({
    request: z.object({ paths: gamePaths, known: gamePaths }),
    watchFor: z.uuid().optional(),
  }),
  gameProgress: gameJob,
  cancelGameJob: gameJob,
  hasGameChanged: z.object({ project, page: z.uuid() }),
  /** Installs the link's plugin into an Unreal project, or removes it. It writes no text that the page gives. */
  setUpLink: z.object({ project, game: z.string().min(1), remove: z.boolean() }),
  link: z.object({
    project,
    page: z.uuid(),
    request: linkRequest,
    routes: routeList.optional(),
    /** The stamp of the last report that the page has. */
    seen: z.string(),
    /** It ends the link. */
    isLast: z.boolean().optional(),
    /** It takes the link from another window. */
    force: z.boolean().optional(),
  }),
  /** What a report has announced, and is too large to be part of it. */
  readLink: z.object({ project, name: z.enum(['answer', 'recordings']) }),
};

export type LinkPost = z.output<typeof hostRequests.link>;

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

/** The documents at some moment, which this user has kept to compare with. */
export interface KeptSnapshot {
  /** Null for the last export. */
  readonly name: string | null;
  /** ms since 1970 */
  readonly keptAt: number;
}

export interface ExportCheck {
  /** The files that the folder lacks, or holds with another text. */
  readonly changed: readonly string[];
  /** Those of them that only `force` replaces. `why` is whole sentences, which say what would be lost. */
  readonly inTheWay: readonly { readonly name: string; readonly why: string }[];
}

export interface PluginChange {
  /** The plugin's. */
  readonly folder: string;
  /** Those that were written, or removed. */
  readonly files: readonly string[];
  /** Those that were left, since someone has changed them. */
  readonly kept: readonly string[];
}

/** In files. `total` is 0 where it is not known. */
export interface GameProgress {
  readonly done: number;
  readonly total: number;
}

export interface OpenedProject extends ProjectFolder {
  /** The documents, damaged ones included, and the settings file. */
  readonly files: readonly SourceFile[];
  readonly meshFiles: readonly MeshFile[];
  /** The paths of all other JSON. A save refuses to put a document at one, in any message case. */
  readonly otherJson: readonly string[];
  /** What became of an interrupted save, in words. Only the read that found it has this. */
  readonly recovered?: string;
}

export interface HostReplies {
  /** Null while no project is open. */
  read: OpenedProject | null;
  /** The folder's full path, and the earlier exports of this format in it that this one did not replace. */
  export: { readonly folder: string; readonly leftovers: readonly string[] };
  checkExport: ExportCheck;
  /** It changes whenever a file of the project may have. */
  revision: string;
  readMesh: { readonly base64: string; readonly size: number };
  /** The files that differ from what is there, and so were not replaced. If there are any, nothing was written. */
  addMesh: { readonly inTheWay: readonly string[] };
  readTabs: readonly Tab[];
  drafts: readonly RecoveryCopy[];
  /** The newest is first. */
  snapshots: readonly KeptSnapshot[];
  readCommit: { readonly title: string; readonly files: readonly SourceFile[] };
  readSnapshot: readonly SourceFile[];
  changedMeshes: readonly string[];
  writeSchema: readonly string[];
  game: Game | null;
  findGame: Game;
  chooseGame: Game;
  /** Null once it is cancelled, as is `readGame`. */
  scanGame: GameScan | null;
  readGame: WholeReading | null;
  /** Null for a job that is not under way. */
  gameProgress: GameProgress | null;
  /** `watched` is the number of files that a look takes. */
  hasGameChanged: { readonly hasChanged: boolean; readonly watched: number };
  setUpLink: PluginChange;
  /** Null where the host lacks the request's routes, so that they must be sent with it. */
  link: LinkState | null;
  readLink: unknown;
}

export type HostHandlers = Handlers<typeof hostRequests, HostReplies>;
export type HostClient = Client<typeof hostRequests, HostReplies>;
