import { ipcMain } from 'electron';
import { fail } from '#core/base/result';
import { CHANNELS } from '#core/protocol/channels';
import { createDispatcher, type Transport } from '#core/protocol/contract';
import { type ShellReplies, type SmokeReport, shellRequests } from '#core/protocol/shell';
import type { Host } from '../host/host';
import { isAppUrl } from './app-protocol';
import type { Editor } from './editor';
import type { Projects } from './projects';

function listen(channel: string, dispatch: Transport): void {
  // `senderFrame` is null once its frame has gone.
  ipcMain.handle(channel, ({ senderFrame }, message: unknown) =>
    senderFrame && isAppUrl(senderFrame.url) ? dispatch(message) : fail('Only the editor may send requests.'),
  );
}

export function handleRequests(
  host: Host,
  editor: Editor,
  projects: Projects,
  onSmokeReport?: (report: SmokeReport) => void,
): void {
  listen(CHANNELS.host, host.dispatch);
  listen(
    CHANNELS.shell,
    createDispatcher<typeof shellRequests, ShellReplies>(shellRequests, {
      ready: editor.onReady,
      reportUnsaved: ({ names }) => editor.onUnsaved(names),
      reportSave: ({ saved }) => editor.onSaveFinished(saved),
      reportSmokeTest: (report) => onSmokeReport?.(report),
      newProject: projects.create,
      async openProject({ folder }) {
        // The page may name only a folder that its user has opened before.
        const known = folder === null || (await projects.recents()).some((recent) => recent.folder === folder);
        if (!known) throw new Error(`${folder} is not a recent project, or no longer exists.`);
        await projects.open(folder);
      },
      recentProjects: projects.recents,
      chooseExportFolder: projects.chooseExportFolder,
      chooseUnrealProject: projects.chooseUnrealProject,
    }),
  );
}
