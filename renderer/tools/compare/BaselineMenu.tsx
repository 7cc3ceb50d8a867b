import { Bookmark, BookmarkPlus, ChevronDown, GitCommitHorizontal, Save, Trash2, Upload } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { KeptSnapshot } from '#core/protocol/host';
import { runCommand } from '../../state/commands';
import { askToConfirm } from '../../state/view';
import { Button } from '../../ui/Button';
import { Menu, type MenuItem } from '../../ui/Menu';
import {
  type BaselineChoice,
  chooseBaseline,
  deleteCheckpoint,
  LAST_SAVE,
  labelOf,
  listSnapshots,
  useBaselineChoice,
  useSnapshots,
} from './baseline';

const when = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit' });

const itemFor = (choice: BaselineChoice, icon: MenuItem['icon']): MenuItem => ({
  label: labelOf(choice),
  icon,
  run: () => void chooseBaseline(choice),
});

const snapshotItem = ({ name, keptAt }: KeptSnapshot): MenuItem => ({
  ...itemFor({ type: 'snapshot', name }, name === null ? Upload : Bookmark),
  hint: when.format(keptAt),
});

const askToDelete = (name: string): void =>
  askToConfirm(`Delete ${name}?`, 'Undo cannot bring it back.', 'Delete', () => deleteCheckpoint(name));

/** Chooses what ghosts, the review and the report compare with. */
export function BaselineMenu({ canEdit = true }: { readonly canEdit?: boolean }): ReactNode {
  const { choice } = useBaselineChoice();
  const { snapshots } = useSnapshots();
  useEffect(() => void listSnapshots(), []);

  function items(): MenuItem[] {
    const exported = snapshots.find(({ name }) => name === null);
    const checkpoint = choice.type === 'snapshot' ? choice.name : null;
    const edits = [{ label: 'New Checkpoint…', icon: BookmarkPlus, run: () => runCommand('checkpoint') }];
    if (checkpoint) edits.push({ label: `Delete ${checkpoint}…`, icon: Trash2, run: () => askToDelete(checkpoint) });
    return [
      itemFor(LAST_SAVE, Save),
      exported
        ? snapshotItem(exported)
        : { ...itemFor({ type: 'snapshot', name: null }, Upload), hint: 'none yet', disabled: true },
      itemFor({ type: 'commit' }, GitCommitHorizontal),
      ...snapshots.filter(({ name }) => name !== null).map(snapshotItem),
      ...(canEdit ? edits : []),
    ];
  }

  return (
    <Menu items={items}>
      <Button small className="baseline" aria-label={`Baseline: ${labelOf(choice)}`} onPointerEnter={listSnapshots}>
        <span className="clip">{labelOf(choice)}</span>
        <ChevronDown aria-hidden />
      </Button>
    </Menu>
  );
}
