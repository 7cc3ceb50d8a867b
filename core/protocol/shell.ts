import { z } from 'zod';
import type { CommandId } from './commands';
import type { Client, Transport } from './contract';
import type { ProjectFolder } from './host';

/** What only the desktop app can do. */
export const shellRequests = {
  /** The page now listens. Events from before this were held back. */
  ready: z.null(),
  reportUnsaved: z.object({ names: z.array(z.string()).readonly() }),
  reportSave: z.object({ saved: z.boolean() }),
  reportSmokeTest: z.array(z.object({ check: z.string(), failure: z.string().nullable() })).readonly(),
  newProject: z.null(),
  /** A recent project, or with null, whichever the user picks. */
  openProject: z.object({ folder: z.string().nullable() }),
  recentProjects: z.null(),
  chooseExportFolder: z.null(),
  chooseUnrealProject: z.null(),
};

export interface ShellReplies {
  recentProjects: readonly ProjectFolder[];
  chooseExportFolder: string | null;
  /** The path of a `.uproject` file. */
  chooseUnrealProject: string | null;
}

export type ShellClient = Client<typeof shellRequests, ShellReplies>;

export type SmokeReport = z.output<typeof shellRequests.reportSmokeTest>;

export type ShellEvent =
  | { readonly type: 'command'; readonly command: CommandId }
  | { readonly type: 'project-changed' }
  /** Answered with `reportSave`. */
  | { readonly type: 'save-requested' }
  /** Answered with `reportSmokeTest`. */
  | { readonly type: 'smoke-test' };

/** `window.arcbench`, which the preload script provides. */
export interface Bridge {
  readonly host: Transport;
  readonly shell: Transport;
  onEvent(listener: (event: ShellEvent) => void): void;
  /** Of a dropped `File`. It is empty for one that is not on disk. */
  pathOf(file: object): string;
}
