import { usePendingEntries } from '../ui/pending-entries';
import { useEditor } from './editor';
import { usePins } from './pins';
import { useConnection } from './recovery';
import { dismissLoss, dismissNotice, useView } from './view';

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
