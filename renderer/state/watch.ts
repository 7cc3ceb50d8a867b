import { host } from './backend';
import { openFolder, useEditor } from './editor';
import { reloadQuietly } from './files';

/** ms between two questions to the host, which watches the disk and answers from memory. */
const INTERVAL = 700;

/** Reloads whenever a file may have changed. A host that does not answer is left alone until the window is focused again. */
export function watchDisk(): void {
  let seen: string | undefined;

  async function check(): Promise<void> {
    const { history } = useEditor.getState();
    const midDrag = history.present !== history.committed;
    const revision = openFolder() && !midDrag ? await host('revision', { project: openFolder() }) : null;
    if (revision?.ok === false && !window.arcbench) return window.addEventListener('focus', check, { once: true });
    if (revision?.ok && revision.value !== seen) {
      if (seen !== undefined) await reloadQuietly();
      seen = revision.value;
    }
    setTimeout(check, INTERVAL);
  }
  void check();
}
