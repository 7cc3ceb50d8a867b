import { sameData } from '#core/json';
import type { ShellEvent } from '#core/protocol/shell';
import { bridge, shell } from '../state/backend';
import { commitTyping, runCommand } from '../state/commands';
import { unsavedNames } from '../state/derived';
import { useEditor } from '../state/editor';
import { loadProject, reloadQuietly, save } from '../state/files';
import { inEachScope } from '../state/project-scope';
import { watchDisk } from '../state/watch';
import { isTyping } from '../ui/focus';
import { listenForShortcuts } from './shortcuts';

async function onShellEvent(event: ShellEvent): Promise<unknown> {
  switch (event.type) {
    case 'command':
      return runCommand(event.command);
    case 'project-changed':
      return loadProject();
    case 'save-requested':
      commitTyping();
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
    const [state, focused] = [useEditor.getState(), document.activeElement];
    // A value that is typed and not yet entered is work too.
    const typed = isTyping(focused) && focused?.closest<HTMLElement>('[data-field]')?.dataset.field;
    const now = [...unsavedNames(state), ...(typed ? [typed] : [])];
    if (!sameData(now, names)) void shell?.('reportUnsaved', { names: now });
    names = now;
    const title =
      state.project.phase === 'open' ? `${names.length > 0 ? '• ' : ''}${state.project.name} – Arcbench` : 'Arcbench';
    if (document.title !== title) document.title = title;
  }
  inEachScope(() => useEditor.subscribe(catchUp));
  for (const type of ['input', 'keyup', 'focusout']) window.addEventListener(type, () => setTimeout(catchUp));
  if (shell) return;
  window.addEventListener('beforeunload', (event) => {
    commitTyping();
    if (names.length > 0) event.preventDefault();
  });
}

/** Joins the editor to its surroundings, and opens the project. */
export async function connect(): Promise<void> {
  listenForShortcuts();
  watchUnsavedWork();

  watchDisk();
  bridge?.onEvent(onShellEvent);
  // A network drive reports no changes, but coming back from a text editor or a pull is when there are some.
  window.addEventListener('focus', reloadQuietly);
  await loadProject();
  await shell?.('ready', null);
}
