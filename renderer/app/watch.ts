import { host } from '../state/backend';
import { openFolder, useEditor } from '../state/editor';
import { reloadQuietly } from '../state/files';
import { noteConnection, pageId } from '../state/recovery';
import { onProjectClose } from '../ui/project-scope';

/** ms between two questions to the host, which watches the disk and answers from memory. */
const INTERVAL = 700;
/** ms between two tries while it does not answer. */
const RETRY = 2000;

/** Reloads whenever a file may have changed. Asking also tells the host that this page is open, and the page that the host is there. */
export function watchDisk(): void {
  let seen: string | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isClosed = false;

  async function check(): Promise<void> {
    const project = openFolder();
    const revision = project ? await host('revision', { project, page: pageId() }) : null;
    if (isClosed) return;
    if (revision) noteConnection(revision.ok ? null : revision.error);

    const { history } = useEditor.getState();
    const isMidDrag = history.present !== history.committed;
    if (revision?.ok && revision.value !== seen && !isMidDrag && (await reloadQuietly())) seen = revision.value;
    if (!isClosed) timer = setTimeout(check, revision?.ok === false ? RETRY : INTERVAL);
  }

  timer = setTimeout(check, INTERVAL);
  onProjectClose(() => {
    isClosed = true;
    clearTimeout(timer);
  });
}
