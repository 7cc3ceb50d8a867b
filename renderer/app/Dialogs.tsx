import type { ReactNode } from 'react';
import type { OutsideChange } from '#core/document/outside-changes';
import { projectOf, usersOf } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { fileName } from '../state/derived';
import { remove } from '../state/documents';
import { useEditor } from '../state/editor';
import { resolveConflicts } from '../state/files';
import { closeDialog, useView } from '../state/view';
import { Dialog } from '../ui/Dialog';
import { ExportDialog } from './ExportDialog';
import { Palette } from './Palette';

const list = new Intl.ListFormat('en-GB');

export function Dialogs(): ReactNode {
  const dialog = useView((view) => view.dialog);
  switch (dialog?.type) {
    case 'palette':
      return <Palette />;
    case 'export':
      return <ExportDialog />;
    case 'delete':
      return <DeleteDialog id={dialog.id} />;
    case 'conflict':
      return <ConflictDialog changes={dialog.changes} />;
    case undefined:
      return null;
  }
}

function Choices({ choices }: { readonly choices: Readonly<Record<string, () => void>> }): ReactNode {
  return (
    <div className="actions">
      <button type="button" className="button" onClick={closeDialog}>
        Cancel
      </button>
      {Object.entries(choices).map(([label, act]) => (
        <button
          key={label}
          type="button"
          className="button"
          onClick={() => {
            closeDialog();
            act();
          }}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

function DeleteDialog({ id }: { readonly id: FileId }): ReactNode {
  const state = useEditor.getState();
  const name = fileName(state, id);
  const users = usersOf(projectOf(state.history.present), name).map(({ document }) => document.name);
  return (
    <Dialog
      title={`Delete ${name}?`}
      description={`It is used by ${list.format(users)}, which will need another in its place.`}
      onClose={closeDialog}
    >
      <Choices choices={{ Delete: () => remove(id) }} />
    </Dialog>
  );
}

function ConflictDialog({ changes }: { readonly changes: readonly OutsideChange[] }): ReactNode {
  const names = list.format(changes.map(({ id }) => fileName(useEditor.getState(), id)));
  return (
    <Dialog
      title="Changed here and on disk"
      description={`${names} changed on disk while you had unsaved edits. Nothing has been saved. Whichever version you choose replaces the other one whole.`}
      onClose={closeDialog}
    >
      <Choices
        choices={{
          'Take the Disk’s Version': () => resolveConflicts(changes, 'theirs'),
          'Save Mine over It': () => resolveConflicts(changes, 'mine'),
        }}
      />
    </Dialog>
  );
}
