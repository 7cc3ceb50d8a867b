import type { ReactNode } from 'react';
import { useState } from 'react';
import { nameOf } from '#core/document/workspace';
import { listSome } from '#core/fields/format';
import type { RecoveryCopy } from '#core/protocol/host';
import { reloadQuietly } from '../state/files';
import { closeDialog } from '../state/view';
import { Dialog } from '../tools/Dialog';
import { Button } from '../ui/Button';
import { discardCopies, restoreCopies, useAbandoned } from './restoring';

function describe({ changes, keptAt }: RecoveryCopy): string {
  const names = new Set(changes.map(({ before, after }) => nameOf((after ?? before)?.path ?? '')));
  return `${listSome([...names])} from ${new Date(keptAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'medium' })}`;
}

/** Work that was left unsaved. With several copies, those that are not ticked stay on offer. */
export function RecoverDialog(): ReactNode {
  const { copies } = useAbandoned();
  const [unticked, setUnticked] = useState<readonly string[]>([]);
  const chosen = copies.filter(({ page }) => copies.length === 1 || !unticked.includes(page));
  const toggle = (page: string): void =>
    setUnticked(unticked.includes(page) ? unticked.filter((other) => other !== page) : [...unticked, page]);
  const closeAnd = (act: (copies: readonly RecoveryCopy[]) => Promise<unknown>) => (): void => {
    closeDialog();
    void act(chosen);
  };
  const [only] = copies.length === 1 ? copies : [];

  return (
    <Dialog
      title="Restore unsaved work?"
      description={`${only ? `Edits to ${describe(only)}` : 'These edits'} were never saved. They come back as one step that you can undo.${only ? '' : ' Where two disagree, the older comes back as a copy.'}`}
    >
      {!only &&
        copies.map((copy) => (
          <label key={copy.page} className="choice">
            <input type="checkbox" checked={chosen.includes(copy)} onChange={() => toggle(copy.page)} />
            {describe(copy)}
          </label>
        ))}
      <div className="actions">
        <Button label="Later" onClick={closeDialog} />
        <Button label="Discard" disabled={chosen.length === 0} onClick={closeAnd(discardCopies)} />
        <Button
          primary
          label="Restore"
          disabled={chosen.length === 0}
          onClick={closeAnd((wanted) => restoreCopies(wanted).then(reloadQuietly))}
        />
      </div>
    </Dialog>
  );
}
