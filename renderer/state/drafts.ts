import { recover } from '#core/document/recovery';
import { changesToSave, type FileChange } from '#core/document/workspace';
import type { Draft } from '#core/protocol/host';
import { host } from './backend';
import { openFolder, useEditor } from './editor';
import { repairSelection } from './selection';
import { announce, caution, openDialog } from './view';

// Unsaved work is copied to the host as it is made, so that a crash loses none of it.

/** ms after an edit. */
const DELAY = 250;

const page = crypto.randomUUID();

const keep = (draftPage: string, changes: readonly FileChange[]) =>
  host('keepDraft', { project: openFolder(), page: draftPage, changes });

function keepOwn(): ReturnType<typeof keep> {
  const { saved, history } = useEditor.getState();
  return keep(page, changesToSave(saved, history.committed));
}

export function keepDrafts(): void {
  let pending: ReturnType<typeof setTimeout> | undefined;
  let failing = false;

  async function write(): Promise<void> {
    const kept = openFolder() ? await keepOwn() : null;
    if (kept?.ok === false && !failing) caution(`A crash would lose your unsaved edits, so save often. ${kept.error}`);
    failing = kept?.ok === false;
  }

  useEditor.subscribe((now, before) => {
    if (now.project !== before.project) return clearTimeout(pending);
    if (now.history.committed === before.history.committed && now.saved === before.saved) return;
    clearTimeout(pending);
    // After a save at once, or closing the window just then would leave saved work to be offered back.
    if (now.saved !== before.saved) void write();
    else pending = setTimeout(write, DELAY);
  });
}

export const forgetDrafts = (drafts: readonly Draft[]): Promise<unknown> =>
  Promise.all(drafts.filter((draft) => draft.page !== page).map((draft) => keep(draft.page, [])));

export async function offerDrafts(): Promise<void> {
  const kept = await host('drafts', { project: openFolder() });
  const state = useEditor.getState();
  const all = kept.ok ? kept.value : [];
  const drafts = all.filter(({ changes }) => recover(state, changes).history.committed !== state.history.committed);
  if (drafts.length > 0) openDialog({ type: 'recover', drafts });
  await forgetDrafts(all.filter((draft) => !drafts.includes(draft)));
}

/** The newest draft of a file stands. A reload must follow, to merge what has changed on disk since. */
export async function restoreDrafts(drafts: readonly Draft[]): Promise<void> {
  const changes = drafts.flatMap((draft) => draft.changes);
  const newest = new Map(changes.map((change) => [(change.before ?? change.after)?.path, change]));
  useEditor.setState((state) => recover(state, [...newest.values()]));
  repairSelection();
  announce('Restored your edits. They are not saved yet.');
  // The old copies go only once there is a new one, and one that lost to a newer draft is offered again.
  const restored = drafts.filter((draft) => draft.changes.every((change) => [...newest.values()].includes(change)));
  if ((await keepOwn()).ok) await forgetDrafts(restored);
}
