import { rmSync } from 'node:fs';
import { vi } from 'vitest';
import * as engine from '#core/kinds/grab/engine';
import { createClient } from '#core/protocol/contract';
import { createHost } from '../../electron/host/host';
import { userState } from '../../electron/host/user-state';
import { newFolder, writeFiles } from './projects';

// The editor's state with no browser around it: the real stores and edits, on the real host.

const MODULES = [
  ...'checks classes derived documents editor field-choice edits files ghost-sources ghosts goals lists measurements pins playing'.split(
    ' ',
  ),
  ...'recovery rules selection slots targets variants view'.split(' '),
]
  .map((name) => `state/${name}`)
  .concat(
    ['dock-tabs', 'dropping', 'open-project', 'restoring'].map((name) => `app/${name}`),
    ['grab/keep-drag', 'grab/lay-out-ladder', 'grab/live', 'play/game', 'play/keeping', 'stage-edits'].map(
      (name) => `features/${name}`,
    ),
    ['baseline', 'comparison', 'review'].map((name) => `tools/compare/${name}`),
    ['cell-edits', 'columns', 'own-columns', 'roster', 'roster-view'].map((name) => `tools/roster/${name}`),
    ['link/link', 'link/link-store', 'recording/recording', 'solve/solving', 'study-choices'].map(
      (name) => `tools/${name}`,
    ),
    ['follow-game', 'game-store', 'pulling'].map((name) => `tools/game/${name}`),
    ['inspector/pulled-origin', 'workers/pacing', 'ui/drag', 'ui/pending-entries', 'ui/project-scope'],
  );

function memoryStorage() {
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
    clear: () => items.clear(),
  };
}

function memoryLocks() {
  const held = new Set();
  return {
    request: (name, hold) => held.add(name) && hold().then(() => held.delete(name)),
    query: async () => ({ held: [...held].map((name) => ({ name })) }),
  };
}

// All pages are in one browser.
vi.stubGlobal('navigator', { locks: memoryLocks() });
vi.stubGlobal('localStorage', memoryStorage());
vi.stubGlobal('window', { localStorage, performance });

/** A project in a folder of its own, and a host that has it open. */
export function startProject(files) {
  const [folder, stateFolder] = [writeFiles(newFolder(), files), newFolder()];
  const host = createHost(userState(stateFolder));
  host.open(folder);
  return {
    folder,
    host,
    async remove() {
      await host.close();
      for (const one of [folder, stateFolder]) rmSync(one, { recursive: true, force: true });
    },
  };
}

/** One page, with modules of its own. Its workers run in this thread, and only when `finishWork` lets them. */
export async function loadPage() {
  const link = { dispatch: null };
  const waiting = [];
  vi.resetModules();
  // Rapier can be started only once in a process.
  vi.doMock('#core/kinds/grab/engine', () => engine);
  vi.doMock('../../renderer/state/backend', () => ({
    host: createClient(async (message) => structuredClone(await link.dispatch(structuredClone(message)))),
    shell: null,
  }));
  vi.doMock('../../renderer/workers/workers', async () => {
    const [{ createPool }, { runTask }] = [
      await import('../../renderer/workers/pool'),
      await import('#core/analysis/studies'),
    ];
    const startWorker = () => {
      let isStopped = false;
      return {
        run: (task) =>
          new Promise((resolve, reject) =>
            waiting.push(() => isStopped || runTask(structuredClone(task)).then(resolve, reject)),
          ),
        stop: () => {
          isStopped = true;
        },
      };
    };
    return { workers: createPool(startWorker, 2) };
  });

  const page: Record<string, unknown> = {};
  for (const name of MODULES) Object.assign(page, await import(/* @vite-ignore */ `../../renderer/${name}.ts`));
  await engine.loadEngine();

  const state = () => page.useEditor.getState();
  return Object.assign(page, {
    state,
    preview: () => page.previewOf(state()),
    /** The notice, or else the newest loss. */
    notice: () => (page.useView.getState().notice ?? page.useView.getState().losses.at(-1))?.text,
    losses: () => page.useView.getState().losses.map(({ text }) => text),
    idOf: (name) => page.projectIn(state()).byName.get(name)?.[0].id,
    names: () => page.projectIn(state()).entries.map(({ document }) => document.name),
    jsonOf: (name) => JSON.parse(state().history.present.get(page.idOf(name)).text),
    set: (name, path, value) => page.applyEdit('Edit', page.setting({ id: page.idOf(name), path }, value)),
    standing: () => page.standingIn(state(), page.useMeasurements.getState().known),
    sources: () => page.ghostSourcesIn(state())(page.usePins.getState()),
    compared: () =>
      page.comparedMetrics(
        page.preview(),
        page.sources(),
        page.ghostsAmong(page.sources())(page.useGhostRuns.getState().runs),
      ),
    async open({ host }) {
      link.dispatch = host.dispatch;
      await page.loadProject();
    },
    /** The host stops answering this page. */
    disconnect() {
      link.dispatch = async () => ({ ok: false, error: 'The server does not answer.' });
      page.noteConnection('The server does not answer.');
    },
    /** As when its tab is closed, or its browser crashes. */
    close: () => page.beginScope(),
    /** Returns how many tasks were run. */
    async finishWork(tasks = Infinity) {
      let done = 0;
      for (; done < tasks && waiting.length > 0; done++) {
        await waiting.shift()();
        await new Promise(setImmediate);
      }
      return done;
    },
  });
}
