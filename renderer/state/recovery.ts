import { recover } from '#core/document/recovery';
import { changesToSave, type FileChange } from '#core/document/workspace';
import type { RecoveryCopy } from '#core/protocol/host';
import { host } from './backend';
import { newFileId, openFolder, useEditor } from './editor';
import { onProjectClose } from './project-scope';
import { repairSelection } from './selection';
import { announce, caution, openDialog } from './view';

// Unsaved work is copied to the host as it is made, so that a crash loses none of it.

/** ms after an edit. */
const DELAY = 250;

const page = crypto.randomUUID();

const keep = (owner: string, changes: readonly FileChange[]) =>
  host('keepDraft', { project: openFolder(), page: owner, changes });

function keepOwn(): ReturnType<typeof keep> {
  const { saved, history } = useEditor.getState();
  return keep(page, changesToSave(saved, history.committed));
}

export function keepRecoveryCopy(): void {
  let pending: ReturnType<typeof setTimeout> | undefined;
  let failing = false;
  onProjectClose(() => clearTimeout(pending));

  async function write(): Promise<void> {
    const kept = openFolder() ? await keepOwn() : null;
    if (kept?.ok === false && !failing) caution(`A crash would lose your unsaved edits, so save often. ${kept.error}`);
    failing = kept?.ok === false;
  }

  useEditor.subscribe((now, before) => {
    if (now.history.committed === before.history.committed && now.saved === before.saved) return;
    clearTimeout(pending);
    // After a save at once, or closing the window just then would leave saved work to be offered back.
    if (now.saved !== before.saved) void write();
    else pending = setTimeout(write, DELAY);
  });
}

export const forgetCopies = (copies: readonly RecoveryCopy[]): Promise<unknown> =>
  Promise.all(copies.filter((copy) => copy.page !== page).map((copy) => keep(copy.page, [])));

export async function offerRecovery(): Promise<void> {
  const kept = await host('drafts', { project: openFolder() });
  const state = useEditor.getState();
  const all = kept.ok ? kept.value : [];
  const copies = all.filter(
    ({ changes }) => recover(state, changes, newFileId).history.committed !== state.history.committed,
  );
  if (copies.length > 0) openDialog({ type: 'recover', copies });
  await forgetCopies(all.filter((copy) => !copies.includes(copy)));
}

/** The newest copy of a file stands. A reload must follow, to merge what has changed on disk since. */
export async function restoreCopies(copies: readonly RecoveryCopy[]): Promise<void> {
  const changes = copies.flatMap((copy) => copy.changes);
  const newest = new Map(changes.map((change) => [(change.before ?? change.after)?.path, change]));
  useEditor.setState((state) => recover(state, [...newest.values()], newFileId));
  repairSelection();
  announce('Restored your edits. They are not saved yet.');
  // The old copies go only once there is a new one, and one that lost to a newer copy is offered again.
  const restored = copies.filter((copy) => copy.changes.every((change) => [...newest.values()].includes(change)));
  if ((await keepOwn()).ok) await forgetCopies(restored);
}
