import { sameData } from '#core/base/json';
import type { ShellEvent } from '#core/protocol/shell';
import { bridge, shell } from '../state/backend';
import { actions, runCommand } from '../state/commands';
import { unsavedNames } from '../state/derived';
import { useEditor } from '../state/editor';
import { reloadQuietly, save } from '../state/files';
import { keepInBrowserNow } from '../state/recovery';
import { writeRemembered } from '../state/remembered';
import { refreshBaseline } from '../tools/compare/baseline';
import { enterFreshPending, usePendingEntries } from '../ui/pending-entries';
import { inEachScope } from '../ui/project-scope';
import { onBeat } from '../workers/pacing';
import { ACTIONS } from './actions';
import { loadProject } from './open-project';
import { findRecoveryCopies } from './restoring';
import { listenForShortcuts } from './shortcuts';
import { watchDisk } from './watch';

async function onShellEvent(event: ShellEvent): Promise<unknown> {
  switch (event.type) {
    case 'command':
      return runCommand(event.command);
    case 'project-changed':
      return loadProject();
    case 'save-requested':
      return shell?.('reportSave', { saved: await save() });
    case 'smoke-test': {
      const { runSmokeTest } = await import('./smoke-test');
      return shell?.('reportSmokeTest', await runSmokeTest());
    }
  }
}

/** Keeps the title, and whoever guards the window's closing, told of unsaved work. */
function watchUnsavedWork(): void {
  let names: string[] = [];
  function catchUp(): void {
    const state = useEditor.getState();
    const now = [
      ...unsavedNames(state),
      ...[...usePendingEntries.getState().entries.values()].map(({ label }) => label),
    ];
    if (!sameData(now, names)) void shell?.('reportUnsaved', { names: now });
    names = now;
    const title =
      state.project.phase === 'open' ? `${names.length > 0 ? '• ' : ''}${state.project.name} – Arcbench` : 'Arcbench';
    if (document.title !== title) document.title = title;
  }
  inEachScope(() => {
    useEditor.subscribe(() => onBeat(catchUp));
    usePendingEntries.subscribe(catchUp);
  });
  if (shell) return;
  window.addEventListener('beforeunload', (event) => {
    enterFreshPending();
    keepInBrowserNow();
    if (names.length > 0) event.preventDefault();
  });
}

/** Joins the editor to its surroundings, and opens the project. */
export async function connect(): Promise<void> {
  Object.assign(actions, ACTIONS);
  listenForShortcuts();
  window.addEventListener('pagehide', writeRemembered);
  watchUnsavedWork();

  inEachScope(watchDisk);
  // A tab or a row acts on the press, which may take an input away before it has lost the cursor.
  window.addEventListener('pointerdown', ({ target }) => target !== document.activeElement && enterFreshPending(), {
    capture: true,
  });
  bridge?.onEvent(onShellEvent);
  // A network drive reports no changes, but coming back from a text editor or a pull is when there are some.
  window.addEventListener('focus', () => reloadQuietly().then(findRecoveryCopies).then(refreshBaseline));
  await loadProject();
  await shell?.('ready', null);
}
