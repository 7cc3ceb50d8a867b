import { own } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import { type AssetDocument, EXTRA_KEY, NOTES_KEY } from '#core/document/document';
import type { Change } from '#core/document/edit/fields';
import { extraChange, extraColumnsOf, extraValueOf } from '#core/document/extra';
import { assetsOfKind, type Entry, projectOf } from '#core/document/project';
import type { FileId, Workspace } from '#core/document/workspace';
import { typedMarkOf } from '#core/fields/written-number';
import type { AssetKind } from '#core/kinds/kind';
import { useEditor } from '../../state/editor';
import { applyChanges } from '../../state/edits';
import { openDialog } from '../../state/view';

/** Those that any asset of a kind has. */
export const ownColumnsIn = memoize((workspace: Workspace) =>
  memoize((kind: AssetKind) =>
    extraColumnsOf(assetsOfKind(projectOf(workspace), kind.id).map(({ document }) => document)),
  ),
);

export const notesChange = (id: FileId, text: string): Change => ({
  id,
  path: [NOTES_KEY],
  value: text.trim() || undefined,
});

/** Blank text empties the cell. The last one to go takes the empty object with it. */
export function ownCellChange(
  { id, document }: Entry<AssetDocument>,
  column: string,
  text: string,
  decimal = typedMarkOf(text),
): Change {
  if (text.trim() !== '') return extraChange(id, column, extraValueOf(text.trim(), decimal));
  const isLast = own(document.extra, column) !== undefined && Object.keys(document.extra).length === 1;
  return isLast ? { id, path: [EXTRA_KEY], value: undefined } : extraChange(id, column, undefined);
}

/** A column is there while some asset has it, so it starts as an empty cell of this one. */
export function askForColumn({ id, document }: Entry<AssetDocument>, then?: (column: string) => void): void {
  openDialog({
    type: 'name',
    title: 'New column',
    description:
      'For your own data, such as a tier or a price. It is searched, sorted and reported, and never exported.',
    name: '',
    accept(column) {
      const taken = [
        'Name',
        'Notes',
        ...Object.values(document.fields).map(({ label }) => label),
        ...ownColumnsIn(useEditor.getState().history.committed)(document.kind),
      ];
      if (taken.some((other) => other.toLowerCase() === column.toLowerCase()))
        return `There is a column named “${column}” already.`;
      applyChanges(`Add ${column}`, [extraChange(id, column, '')]);
      then?.(column);
      return null;
    },
  });
}
