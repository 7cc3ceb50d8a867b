import { commit, preview, startHistory } from '#core/document/edit/history';
import type { Recovered } from '#core/document/merge/recovery';
import { recover } from '#core/document/merge/recovery';
import { listSome } from '#core/fields/format';
import type { RecoveryCopy } from '#core/protocol/host';
import { host } from '../state/backend';
import { browserCopiesOf, forgetInBrowser, openPagesHere } from '../state/browser-copies';
import { newFileId, openFolder, useEditor } from '../state/editor';
import { keepOwnCopy, pageId } from '../state/recovery';
import { repairSelection } from '../state/selection';
import { announce, caution, instruct, openDialog, useView } from '../state/view';
import { usePendingEntries } from '../ui/pending-entries';
import { onProjectClose, perProject, projectStore } from '../ui/project-scope';

/** ms. A page of another browser is known to be gone only once the host has not heard from it for a while. */
const LOOK_AGAIN = 3000;

/** The unsaved work that closed pages left behind, newest first. It stays on offer until it is restored or discarded. */
export const useAbandoned = projectStore<{ readonly copies: readonly RecoveryCopy[] }>(() => ({ copies: [] }));

const search = perProject(() => {
  const made: { timer?: ReturnType<typeof setTimeout>; readonly offered: Set<string> } = { offered: new Set() };
  onProjectClose(() => clearTimeout(made.timer));
  return made;
});

/** Every other page's copy, from the host or from the browser, whichever is newer. */
async function readCopies(): Promise<RecoveryCopy[]> {
  const project = openFolder();
  const [onHost, openHere] = [await host('drafts', { project }), await openPagesHere()];
  const copies = new Map((onHost.ok ? onHost.value : []).map((copy) => [copy.page, copy]));
  for (const { page, keptAt, changes } of browserCopiesOf(project)) {
    const known = copies.get(page);
    const newest = changes && keptAt > (known?.keptAt ?? 0) ? { page, keptAt, changes } : known;
    if (newest) copies.set(page, { ...newest, isOpen: openHere.includes(page) });
    else if (onHost.ok && !openHere.includes(page)) forgetInBrowser(page);
  }
  return [...copies.values()].filter(({ page }) => page !== pageId()).sort((a, b) => b.keptAt - a.keptAt);
}

async function forget(copies: readonly RecoveryCopy[]): Promise<void> {
  for (const { page } of copies) {
    await host('keepDraft', { project: openFolder(), page, changes: [] });
    forgetInBrowser(page);
  }
}

/** Looks for abandoned work. It asks about each copy once, and never while the designer is at work. */
export async function findRecoveryCopies(): Promise<void> {
  const searching = search();
  const all = openFolder() ? await readCopies() : [];
  if (searching !== search()) return;

  const { saved } = useEditor.getState();
  const onDisk = { saved, history: startHistory(saved) };
  const closed = all.filter(({ isOpen }) => !isOpen);
  const copies = closed.filter(({ changes }) => recover(onDisk, changes, newFileId).history !== onDisk.history);
  useAbandoned.setState({ copies });

  const isIdle =
    useEditor.getState().history.past.length === 0 &&
    !useView.getState().dialog &&
    usePendingEntries.getState().entries.size === 0;
  if (isIdle && copies.some(({ page }) => !searching.offered.has(page))) openDialog({ type: 'recover' });
  for (const { page } of copies) searching.offered.add(page);
  clearTimeout(searching.timer);
  if (closed.length < all.length) searching.timer = setTimeout(findRecoveryCopies, LOOK_AGAIN);
  await forget(closed.filter((copy) => !copies.includes(copy)));
}

/** Those of these copies that are still abandoned, as they are now. Another page may have taken one since it was offered. */
async function stillAbandoned(offered: readonly RecoveryCopy[]): Promise<RecoveryCopy[]> {
  useAbandoned.setState(({ copies }) => ({ copies: copies.filter((copy) => !offered.includes(copy)) }));
  return (await readCopies()).filter(({ page, isOpen }) => !isOpen && offered.some((copy) => copy.page === page));
}

export const discardCopies = async (offered: readonly RecoveryCopy[]): Promise<void> =>
  forget(await stillAbandoned(offered));

/** As one step of undo. A reload must follow, to merge what has changed on disk since. */
export async function restoreCopies(offered: readonly RecoveryCopy[]): Promise<void> {
  const copies = await stillAbandoned(offered);
  if (copies.length === 0) return caution('That work has been restored or discarded in another window.');

  const { saved, history } = useEditor.getState();
  let restored: Recovered = { saved, history, copies: [] };
  for (const { changes } of copies) {
    const next = recover(restored, changes, newFileId);
    restored = { ...next, copies: [...restored.copies, ...next.copies] };
  }
  useEditor.setState({
    saved: restored.saved,
    history: commit(preview(history, restored.history.committed), 'Restore Unsaved Work'),
  });
  repairSelection();
  if (restored.copies.length === 0) announce('Restored your edits. They are not saved yet.');
  else
    instruct(
      `Restored your edits, which are not saved yet. Some disagreed with other edits, and are in ${listSome(restored.copies)}.`,
    );
  // The old copies go only once there is a new one.
  if (await keepOwnCopy()) await forget(copies);
}
