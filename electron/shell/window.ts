import { BrowserWindow, type BrowserWindowConstructorOptions, dialog } from 'electron';
import { APP_URL } from './app-protocol';

export type ReportFailure = (message: string) => void;

export const showFailure: ReportFailure = (message) => dialog.showErrorBox('Arcbench', message);

const windowOptions = (preload: string): BrowserWindowConstructorOptions => ({
  title: 'Arcbench',
  width: 1600,
  height: 940,
  minWidth: 1024,
  minHeight: 640,
  show: false,
  backgroundColor: '#16181c',
  webPreferences: {
    preload,
    sandbox: true,
    // The live link must keep telling Unreal that it is there, while Unreal is in front.
    backgroundThrottling: false,
    contextIsolation: true,
    nodeIntegration: false,
    // The spell checker downloads dictionaries.
    spellcheck: false,
  },
});

/** For copying and pasting a field, and for looking around in Play. The page is granted nothing else. */
const PERMISSIONS = ['clipboard-read', 'clipboard-sanitized-write', 'pointerLock'];

/** Chromium's code for a load that another replaced, which is no failure. */
const ABORTED = -3;

/** A sandboxed window that can show our page and nothing else. */
export function openWindow(preload: string, reportFailure: ReportFailure): BrowserWindow {
  const window = new BrowserWindow(windowOptions(preload));
  const { webContents } = window;
  const fail = (message: string): void => {
    window.show();
    reportFailure(message);
  };

  window.once('ready-to-show', () => window.show());
  // A file dropped on the window would otherwise replace the editor.
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.session.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(PERMISSIONS.includes(permission)),
  );

  webContents.on('did-fail-load', (_event, code, description) => {
    if (code !== ABORTED) fail(`The editor could not be loaded: ${description}`);
  });
  webContents.on('did-navigate', (_event, _url, status) => {
    if (status >= 400) fail('The editor’s files are missing. Build or install Arcbench again.');
  });
  webContents.on('preload-error', (_event, _path, error) =>
    fail(`The editor cannot reach its files: ${error.message}`),
  );
  webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit')
      fail(
        `The editor stopped (${reason}). Saved files are unharmed. Start Arcbench again, and it offers back what was not saved.`,
      );
  });
  // A rejection here is the did-fail-load above.
  window.loadURL(APP_URL).catch(() => undefined);
  return window;
}
