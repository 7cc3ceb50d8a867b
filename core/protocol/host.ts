import { z } from 'zod';
import { ENCODINGS, type SourceFile } from '../document/workspace';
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

/** The file service. `project` is the folder that the editor believes is open. */
export const hostRequests = {
  read: z.null(),
  /** All of the changes or none. */
  save: z.object({
    project: z.string(),
    changes: z.array(z.object({ before: sourceFile.nullable(), after: sourceFile.nullable() })).readonly(),
  }),
  /** `folder` is inside the project, or one that the user picked in a native dialog. */
  export: z.object({
    project: z.string(),
    folder: z.string(),
    files: z.array(z.object({ name: z.string(), text: z.string() })).readonly(),
  }),
};

export interface ProjectFolder {
  readonly folder: string;
  readonly name: string;
}

export interface HostReplies {
  /** Null while no project is open. */
  read: (ProjectFolder & { readonly files: readonly SourceFile[] }) | null;
  save: null;
  /** The folder's full path, and the earlier exports in it that this one did not replace. */
  export: { readonly folder: string; readonly leftovers: readonly string[] };
}

export type HostHandlers = Handlers<typeof hostRequests, HostReplies>;
export type HostClient = Client<typeof hostRequests, HostReplies>;
