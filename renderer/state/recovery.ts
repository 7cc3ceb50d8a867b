import { sameData } from '#core/base/json';
import type { FileChange } from '#core/document/workspace';
import { changesToSave } from '#core/document/workspace';
import { onProjectClose, perProject, projectStore } from '../ui/project-scope';
import { host } from './backend';
import { forgetInBrowser, holdPage, keepInBrowser } from './browser-copies';
import { openFolder, useEditor } from './editor';
import { tellOfLoss } from './view';

// Unsaved work is copied as it is made, so that a crash loses none of it: to the host, or to the browser while the host
// does not answer.

/** ms after an edit. */
const DELAY = 250;

/** Names this page's copy. */
export const pageId = perProject(() => crypto.randomUUID());

interface HostConnection {
  /** Why the host does not answer. Null while it does. */
  readonly fault: string | null;
  /** False where neither the host nor the browser could take the last copy. */
  readonly isKept: boolean;
}

export const useConnection = projectStore<HostConnection>(() => ({ fault: null, isKept: true }));

export function noteConnection(fault: string | null): void {
  if (fault !== useConnection.getState().fault) useConnection.setState({ fault });
}

function ownCopy(): { project: string; page: string; changes: FileChange[] } {
  const { saved, history } = useEditor.getState();
  return { project: openFolder(), page: pageId(), changes: changesToSave(saved, history.committed) };
}

const lastKept = perProject((): { changes: readonly FileChange[] } => ({ changes: [] }));

/** For a page that is closing, and so cannot wait for the host. What it has kept already may have been restored elsewhere. */
export function keepInBrowserNow(): void {
  const copy = ownCopy();
  if (copy.changes.length > 0 && !sameData(copy.changes, lastKept().changes))
    keepInBrowser({ ...copy, keptAt: Date.now() });
}

/** False if it is kept nowhere. */
export async function keepOwnCopy(): Promise<boolean> {
  const [copy, keptAt] = [ownCopy(), Date.now()];
  const kept = await host('keepDraft', copy);
  if (kept.ok && copy.changes.length === 0) forgetInBrowser(copy.page);
  else if (kept.ok) keepInBrowser({ ...copy, keptAt, changes: null });
  const isKept = kept.ok || keepInBrowser({ ...copy, keptAt });

  if (copy.page !== pageId()) return isKept;
  if (isKept) lastKept().changes = copy.changes;
  const before = useConnection.getState();
  if (!kept.ok && !isKept && before.isKept)
    tellOfLoss(`A crash would lose your unsaved edits, so save often. ${kept.error}`, {
      holds: () => !useConnection.getState().isKept,
    });
  if (isKept !== before.isKept) useConnection.setState({ isKept });
  return isKept;
}

export function keepRecoveryCopy(): void {
  let pending: ReturnType<typeof setTimeout> | undefined;
  let release = holdPage(pageId());

  useEditor.subscribe((now, before) => {
    if (now.history.committed === before.history.committed && now.saved === before.saved) return;
    clearTimeout(pending);
    // After a save at once, or closing the window just then would leave saved work to be offered back.
    if (now.saved !== before.saved) void keepOwnCopy();
    else pending = setTimeout(keepOwnCopy, DELAY);
  });
  // A page that has lost its host can never save, so the next launch may offer its work although it is still open.
  useConnection.subscribe(({ fault }, before) => {
    if ((fault === null) === (before.fault === null)) return;
    release();
    if (fault === null) release = holdPage(pageId());
    void keepOwnCopy();
  });
  onProjectClose(() => {
    clearTimeout(pending);
    release();
  });
}
