import { Plus } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { own } from '#core/base/json';
import type { AssetDocument } from '#core/document/document';
import type { Change } from '#core/document/edit/fields';
import { extraText } from '#core/document/extra';
import { type Entry, entryOf, hasRole } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { useOutline } from '../state/editor';
import { applyChanges } from '../state/edits';
import { assetAt } from '../state/variants';
import { askForColumn, notesChange, ownCellChange, ownColumnsIn } from '../tools/roster/own-columns';
import { Button } from '../ui/Button';
import { dropPending, enterPending, keepPending, usePendingEntries } from '../ui/pending-entries';
import { Family } from './Lineage';

/** What the designer writes on an asset for people, and not for the game. */
export function OwnNotes({ id }: { readonly id: FileId }): ReactNode {
  const written = useOutline(({ history: { committed } }) => {
    const entry = entryOf(committed, id);
    if (!hasRole('asset')(entry)) return null;
    const { notes, extra, kind } = entry.document;
    return {
      notes,
      // A class gains a column as a property, which the game then gets too.
      takesColumns: !kind.class,
      cells: ownColumnsIn(committed)(kind).map((column) => [column, extraText(own(extra, column))] as const),
    };
  });
  if (!written) return null;

  function addColumn(): void {
    const asset = assetAt(id);
    if (asset) askForColumn(asset);
  }

  return (
    <div className="section group own-notes">
      <h3 className="plain">Notes and variants</h3>
      <OwnText id={id} label="Notes" text={written.notes} change={(asset, text) => notesChange(asset.id, text)} />
      {written.cells.map(([column, text]) => (
        <div key={column} className="field" data-set>
          <span className="field-label">
            <span className="clip">{column}</span>
          </span>
          <OwnText
            id={id}
            label={column}
            text={text}
            change={(asset, typed) => ownCellChange(asset, column, typed)}
            isLine
          />
        </div>
      ))}
      {written.takesColumns && (
        <Button quiet small className="add-item" icon={Plus} label="Add Column" onClick={addColumn} />
      )}
      <Family id={id} />
    </div>
  );
}

interface TextProps {
  readonly id: FileId;
  readonly label: string;
  readonly text: string;
  /** Enter then ends it, and does not start a new line. */
  readonly isLine?: boolean;
  change(asset: Entry<AssetDocument>, text: string): Change;
}

function OwnText({ id, label, text, isLine = false, change }: TextProps): ReactNode {
  const key = JSON.stringify([id, isLine, label]);
  const typed = usePendingEntries(({ entries }) => entries.get(key)?.typed);

  function enter(entered: string): null {
    const asset = assetAt(id);
    if (asset) applyChanges(label, [change(asset, entered)]);
    return null;
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.key === 'Escape') dropPending(key);
    if (event.key === 'Escape' || (event.key === 'Enter' && isLine)) event.currentTarget.blur();
  }

  const Box = isLine ? 'input' : 'textarea';
  return (
    <Box
      className="input"
      aria-label={label}
      placeholder={isLine ? undefined : 'Why it is as it is. Never exported.'}
      data-settled={typed === undefined}
      value={typed ?? text}
      onChange={({ target }) =>
        keepPending(key, { label, typed: target.value, enter, whose: () => assetAt(id)?.document.name ?? null })
      }
      onBlur={() => enterPending(key)}
      onKeyDown={onKeyDown}
    />
  );
}
