import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

// What the shell may use of Electron, by its documentation. Anything else throws, as does a call at the wrong time.

/** Chromium will not load app:// itself, so the page sees this address, and every request goes to the app's handler. */
export const PAGE_ORIGIN = 'http://127.0.0.1:47800';
const APP_ORIGIN = 'app://arcbench';

const ROLES = /^(appMenu|windowMenu|cut|copy|paste|selectAll|close|quit|zoomIn|zoomOut|resetZoom|togglefullscreen)$/;
const ACCELERATOR = /^(CommandOrControl\+)?(Alt\+)?(Shift\+)?([A-Z0-9,.]|F\d|Space|Home)$/;

function demand(condition, message) {
  if (!condition) throw new Error(`Electron stand-in: ${message}`);
}

const strict = (name, members) =>
  new Proxy(members, {
    get(target, key) {
      demand(typeof key === 'symbol' || key === 'then' || key in target, `${name}.${String(key)} is unknown`);
      return target[key];
    },
  });

/** `on`, `once` and `off` for these events only. `fire` gives listeners an event, and tells whether one prevented it. */
function events(owner, names) {
  const emitter = new EventEmitter();
  const checked = (method) => (name, listener) => {
    demand(names.includes(name), `${owner} has no event ${name}`);
    emitter[method](name, listener);
  };
  function fire(name, ...args) {
    let prevented = false;
    const preventDefault = () => {
      prevented = true;
    };
    emitter.emit(name, { preventDefault }, ...args);
    return prevented;
  }
  return { on: checked('on'), once: checked('once'), off: checked('off'), fire };
}

/** What was on its way to a window may be lost with it. Any other failure is one. */
const unlessGone = (window, delivery) =>
  delivery?.catch((problem) => {
    if (!window.destroyed) throw problem;
  });

/** Runs in the page: the preload gets `require('electron')` and nothing else, as in a sandbox. */
function runPreload(preload) {
  const listeners = [];
  window.deliverFromMain = (channel, message) => {
    for (const [wanted, listener] of listeners) if (wanted === channel) listener({}, message);
  };
  const electron = {
    contextBridge: {
      exposeInMainWorld: (name, api) => Object.defineProperty(window, name, { value: Object.freeze({ ...api }) }),
    },
    // A file that a script has made has no path.
    webUtils: { getPathForFile: () => '' },
    ipcRenderer: {
      invoke: (channel, message) => window.invokeMain(channel, structuredClone(message)),
      on: (channel, listener) => listeners.push([channel, listener]),
    },
  };
  preload((name) => {
    if (name !== 'electron') throw new Error(`A sandboxed preload cannot require ${name}`);
    return electron;
  });
}

export function createStandIn({ context, appPath, home, packaged, hasLock }) {
  const seen = { windows: [], menu: null, errorBoxes: [], questions: [], pickers: [], exitCode: null, lockData: null };
  /** What the user will do in the next dialogs: a button's label, or a folder, or null to cancel. */
  const answers = [];
  const paths = { userData: join(home, 'user-data'), documents: join(home, 'documents') };
  const [handlers, privileged, schemes] = [new Map(), new Set(), new Map()];
  let ready = false;
  const whenReady = new Promise((resolve) => setImmediate(resolve)).then(() => {
    ready = true;
  });
  const beforeReady = (what) => demand(!ready, `${what} must come before ready`);
  const afterReady = (what) => demand(ready, `${what} must come after ready`);
  const closings = [];
  const openWindows = () => seen.windows.filter(({ destroyed }) => !destroyed);

  const app = strict('app', {
    ...events('app', ['activate', 'second-instance', 'window-all-closed', 'before-quit']),
    isPackaged: packaged,
    commandLine: strict('commandLine', { appendSwitch: () => beforeReady('appendSwitch') }),
    whenReady: () => whenReady,
    getAppPath: () => appPath,
    getPath: (name) => strict('paths', paths)[name],
    setPath(name, path) {
      beforeReady('setPath');
      paths[name] = path;
    },
    requestSingleInstanceLock(data) {
      seen.lockData = structuredClone(data);
      return hasLock;
    },
    exit(code) {
      seen.exitCode ??= code;
    },
    quit() {
      if (seen.exitCode !== null || app.fire('before-quit')) return;
      if (openWindows().every((window) => window.userCloses({ quitting: true }))) app.exit(0);
    },
  });

  async function invoke(channel, message, url) {
    demand(handlers.has(channel), `no handler for ${channel}`);
    return structuredClone(
      await handlers.get(channel)({ senderFrame: url === null ? null : { url } }, structuredClone(message)),
    );
  }

  async function load(window, url, preload) {
    const page = await context.newPage();
    await page.route(`${PAGE_ORIGIN}/**`, async (route) => {
      const response = await schemes.get('app')(new Request(route.request().url().replace(PAGE_ORIGIN, APP_ORIGIN)));
      const fulfilled = route.fulfill({
        status: response.status,
        headers: Object.fromEntries(response.headers),
        body: Buffer.from(await response.arrayBuffer()),
      });
      await unlessGone(window, fulfilled);
    });
    await page.exposeFunction('invokeMain', (channel, message) =>
      invoke(channel, message, page.url().replace(PAGE_ORIGIN, APP_ORIGIN)),
    );
    await page.addInitScript(`(${runPreload})((require) => {${readFileSync(preload, 'utf8')}\n})`);
    window.page = page;
    const response = await page.goto(url.replace(APP_ORIGIN, PAGE_ORIGIN));
    window.webContents.fire('did-navigate', url, response.status());
    window.fire('ready-to-show');
  }

  function BrowserWindow(options) {
    afterReady('BrowserWindow');
    const alive =
      (method) =>
      (...args) => {
        demand(!window.destroyed, 'the window has been destroyed');
        return method(...args);
      };
    const remember = (key) => alive((value = true) => Object.assign(window, { [key]: value }));
    const window = strict('BrowserWindow', {
      ...events('BrowserWindow', ['ready-to-show', 'close', 'closed']),
      ...{
        options,
        page: null,
        shown: false,
        focused: false,
        destroyed: false,
        edited: false,
        openHandler: null,
        permissionHandler: null,
      },
      show: remember('shown'),
      focus: remember('focused'),
      setDocumentEdited: remember('edited'),
      isMinimized: alive(() => false),
      loadURL: alive((url) => load(window, url, options.webPreferences.preload)),
      destroy: alive(({ quitting = false } = {}) => {
        window.destroyed = true;
        closings.push(window.page?.close());
        window.fire('closed');
        if (!quitting && openWindows().length === 0) app.fire('window-all-closed');
      }),
      userCloses(how) {
        if (!window.fire('close')) window.destroy(how);
        return window.destroyed;
      },
      webContents: strict('webContents', {
        ...events('webContents', [
          'will-navigate',
          'did-navigate',
          'did-fail-load',
          'preload-error',
          'render-process-gone',
        ]),
        session: strict('session', { setPermissionRequestHandler: remember('permissionHandler') }),
        setWindowOpenHandler: remember('openHandler'),
        // As in Electron, a message to a page that does not listen yet is lost.
        send: alive((...args) =>
          unlessGone(
            window,
            window.page?.evaluate((message) => window.deliverFromMain?.(...message), structuredClone(args)),
          ),
        ),
      }),
    });
    seen.windows.push(window);
    return window;
  }

  function checkMenu(items) {
    for (const { role, type, label, accelerator, submenu = [] } of items) {
      demand(role ? ROLES.test(role) : label || type === 'separator', `a menu item is malformed: ${role}`);
      demand(accelerator === undefined || ACCELERATOR.test(accelerator), `${accelerator} is no accelerator`);
      checkMenu(submenu);
    }
    return items;
  }

  function nextAnswer(window, options, log) {
    afterReady('a dialog');
    demand(openWindows().includes(window), 'a dialog needs its window');
    demand(answers.length > 0, `nobody expected the dialog “${options.message ?? options.title}”`);
    log.push(options);
    return answers.shift();
  }

  const electron = strict('electron', {
    app,
    BrowserWindow,
    protocol: strict('protocol', {
      registerSchemesAsPrivileged(list) {
        beforeReady('registerSchemesAsPrivileged');
        demand(privileged.size === 0, 'schemes are registered once');
        for (const { scheme, privileges } of list)
          if (privileges.standard && privileges.secure && privileges.supportFetchAPI) privileged.add(scheme);
      },
      handle(scheme, handler) {
        afterReady('protocol.handle');
        demand(privileged.has(scheme) && !schemes.has(scheme), `${scheme} is not privileged, or is already handled`);
        schemes.set(scheme, handler);
      },
    }),
    ipcMain: strict('ipcMain', {
      handle(channel, handler) {
        demand(!handlers.has(channel), `${channel} already has a handler`);
        handlers.set(channel, handler);
      },
    }),
    Menu: strict('Menu', {
      buildFromTemplate: checkMenu,
      setApplicationMenu(menu) {
        afterReady('setApplicationMenu');
        seen.menu = menu;
      },
    }),
    dialog: strict('dialog', {
      showErrorBox: (_title, message) => seen.errorBoxes.push(message),
      showMessageBox: async (window, options) => ({
        response: options.buttons.indexOf(nextAnswer(window, options, seen.questions)),
      }),
      async showOpenDialog(window, options) {
        const folder = nextAnswer(window, options, seen.pickers);
        return { canceled: folder === null, filePaths: folder === null ? [] : [folder] };
      },
    }),
  });

  async function shutDown() {
    for (const window of openWindows()) window.destroy({ quitting: true });
    await Promise.all(closings);
  }

  return { shutDown, electron, app, seen, answers, invoke, fetch: (url) => schemes.get('app')(new Request(url)) };
}
