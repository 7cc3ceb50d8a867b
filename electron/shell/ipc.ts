import { ipcMain } from 'electron';
import { fail, type Result, succeed } from '#core/base/result';
import { CHANNELS } from '#core/protocol/channels';
import { createDispatcher, type Transport } from '#core/protocol/contract';
import { type ShellReplies, type SmokeReport, shellRequests } from '#core/protocol/shell';
import type { Host } from '../host/host';
import { isAppUrl } from './app-protocol';
import type { Editor } from './editor';
import type { Projects } from './projects';

async function done(work: unknown): Promise<Result<null>> {
  await work;
  return succeed(null);
}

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
      ready: () => done(editor.onReady()),
      reportUnsaved: ({ names }) => done(editor.onUnsaved(names)),
      reportSave: ({ saved }) => done(editor.onSaveFinished(saved)),
      reportSmokeTest: (report) => done(onSmokeReport?.(report)),
      newProject: () => done(projects.create()),
      async openProject({ folder }) {
        // The page may name only a folder that its user has opened before.
        const known = folder === null || (await projects.recents()).some((recent) => recent.folder === folder);
        return known ? done(projects.open(folder)) : fail(`${folder} is not a recent project, or no longer exists.`);
      },
      recentProjects: async () => succeed(await projects.recents()),
      chooseExportFolder: async () => succeed(await projects.chooseExportFolder()),
    }),
  );
}
