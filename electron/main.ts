import { app } from 'electron';
import { messageOf } from '#core/base/result';
import { createHost } from './host/host';
import { createProject } from './host/starter';
import { userState } from './host/user-state';
import { registerAppScheme, serveAppScheme } from './shell/app-protocol';
import { createEditor } from './shell/editor';
import { handleRequests } from './shell/ipc';
import { folderArgument, locations } from './shell/locations';
import { installMenu } from './shell/menu';
import { createProjects } from './shell/projects';
import { prepareSmokeTest } from './shell/smoke-test';
import { showFailure } from './shell/window';

// 1. Before the app is ready. A smoke test moves the user's data folder, so it goes before the lock that lives there.
const smokeTest = process.argv.includes('--smoke-test') ? prepareSmokeTest() : null;
const reportFailure = smokeTest?.fail ?? showFailure;
const launch = { folder: smokeTest?.project ?? folderArgument() };
registerAppScheme();

async function boot(): Promise<void> {
  // 2. Handlers are registered once, and outlive windows: macOS closes the window and keeps the app.
  await app.whenReady();
  const where = locations();
  const host = createHost(userState(smokeTest?.userData), { gameWorker: where.gameWorker });
  const editor = createEditor(where.preload, reportFailure, host.discardDrafts);
  const projects = createProjects(host, editor, where, (recents) => installMenu(editor, projects, recents));
  serveAppScheme(where.page);
  handleRequests(host, editor, projects, smokeTest?.finish);

  // 3. A project is open before the page asks for one.
  if (smokeTest) await createProject(where.presets, smokeTest.project);
  await projects.openAtLaunch(launch.folder, reportFailure);
  editor.show();
  if (smokeTest) editor.send({ type: 'smoke-test' });

  // 4. The rest of the app's life.
  app.on('activate', editor.show);
  app.on('second-instance', (_event, _argv, _directory, handover) => {
    editor.show();
    const { folder } = handover as typeof launch;
    if (folder) projects.openFromShell(folder);
  });
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit();
  });
}

if (app.requestSingleInstanceLock(launch)) {
  boot().catch((problem: unknown) => {
    reportFailure(`Arcbench could not start: ${messageOf(problem)}`);
    app.exit(1);
  });
} else {
  app.quit();
}
