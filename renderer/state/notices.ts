import { usePendingEntries } from '../ui/pending-entries';
import { fileName, unsavedIn } from './derived';
import { useEditor } from './editor';
import { usePins } from './pins';
import { useConnection } from './recovery';
import { dismissLoss, dismissNotice, tellOfLoss, useView } from './view';

/** The name of a document that has been edited, and that is behind a symbolic link. */
function editedLink(): string | undefined {
  const state = useEditor.getState();
  const id = unsavedIn(state).find((edited) => state.saved.get(edited)?.isLinked);
  return id === undefined ? undefined : fileName(state, id);
}

/** A save would be refused whole, so the user hears of it at the edit. */
export function watchLinkedEdits(): void {
  useEditor.subscribe((now, before) => {
    const name = now.history.committed !== before.history.committed && editedLink();
    if (!name) return;
    const text = `${name} is behind a symbolic link, so nothing can be saved while it is edited. Undo or revert that, and make a variant of it.`;
    tellOfLoss(text, { topic: 'save', holds: () => editedLink() !== undefined });
  });
}

/** Takes each notice away once its cause is gone. */
export function expireNotices(): void {
  function check(haveFilesChanged: boolean): void {
    const { notice, losses } = useView.getState();
    for (const { topic, holds } of losses) if (holds?.() === false) dismissLoss(topic);
    // Good news goes by the clock.
    if (!notice || notice.tone === 'done') return;
    if (notice.holds ? !notice.holds() : haveFilesChanged) dismissNotice();
  }
  useEditor.subscribe((now, before) =>
    check(now.history.committed !== before.history.committed || now.saved !== before.saved),
  );
  for (const store of [usePendingEntries, usePins, useConnection]) store.subscribe(() => check(false));
}
