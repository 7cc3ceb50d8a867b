import type { ReactNode } from 'react';
import type { FileId } from '#core/document/workspace';
import { listSome } from '#core/fields/format';
import { describeFiles, leftWithout, orphanedBy, remove } from '../state/documents';
import { closeDialog, type OpenDialog, useView } from '../state/view';
import { deleteCheckpoint } from '../tools/compare/baseline';
import { ReportDialog } from '../tools/compare/ReportDialog';
import { ExportDialog } from '../tools/export/ExportDialog';
import { ImportDialog } from '../tools/import/ImportDialog';
import { LinkDialog } from '../tools/link/LinkDialog';
import { Boundary } from '../ui/Boundary';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { ConflictDialog } from './ConflictDialog';
import { NameDialog } from './NameDialog';
import { Palette } from './Palette';
import { RecoverDialog } from './RecoverDialog';
import { ShortcutSheet } from './ShortcutSheet';

export function Dialogs(): ReactNode {
  const dialog = useView((view) => view.dialog);
  return (
    dialog && (
      <Boundary key={dialog.type} name="The dialog" fallback={failed}>
        <DialogOfType dialog={dialog} />
      </Boundary>
    )
  );
}

const failed = (title: string, text: string): ReactNode => (
  <Dialog title={title} description={text} onClose={closeDialog}>
    <div className="actions">
      <Button label="Close" onClick={closeDialog} />
    </div>
  </Dialog>
);

function DialogOfType({ dialog }: { readonly dialog: OpenDialog }): ReactNode {
  switch (dialog.type) {
    case 'palette':
      return <Palette />;
    case 'shortcuts':
      return <ShortcutSheet />;
    case 'export':
      return <ExportDialog />;
    case 'delete':
      return <DeleteDialog ids={dialog.ids} />;
    case 'deleteCheckpoint':
      return (
        <Dialog title={`Delete ${dialog.name}?`} description="Undo cannot bring it back." onClose={closeDialog}>
          <Confirm label="Delete" act={() => void deleteCheckpoint(dialog.name)} />
        </Dialog>
      );
    case 'conflict':
      return <ConflictDialog {...dialog} />;
    case 'link':
      return <LinkDialog />;
    case 'report':
      return <ReportDialog />;
    case 'name':
      return <NameDialog {...dialog} />;
    case 'recover':
      return <RecoverDialog />;
    case 'import':
      // A file may be dropped again while this is open, with other tabs.
      return (
        <ImportDialog
          key={[dialog.fileName, ...dialog.tabs.map(({ name }) => name)].join()}
          fileName={dialog.fileName}
          tabs={dialog.tabs}
        />
      );
    case 'replace':
      return (
        <Dialog
          title="Replace the mesh?"
          description={`The project already has ${listSome(dialog.paths)}, with other content. Undo cannot bring it back.`}
          onClose={closeDialog}
        >
          <Confirm label="Replace" act={dialog.replace} />
        </Dialog>
      );
  }
}

function Confirm({ label, act }: { readonly label: string; act(): void }): ReactNode {
  return (
    <div className="actions">
      <Button label="Cancel" onClick={closeDialog} />
      <Button
        label={label}
        onClick={() => {
          closeDialog();
          act();
        }}
      />
    </div>
  );
}

function DeleteDialog({ ids }: { readonly ids: readonly FileId[] }): ReactNode {
  const [scenarios, orphans] = [leftWithout(ids), orphanedBy(ids).map(({ document }) => document.name)];
  const [they, their] = ids.length === 1 ? ['It is', 'its'] : ['They are', 'their'];
  const consequences = [
    scenarios.length > 0 &&
      `${they} used by ${listSome(scenarios)}, which will need ${ids.length === 1 ? 'another' : 'others'} in ${their} place.`,
    orphans.length > 0 &&
      `${listSome(orphans)} ${orphans.length === 1 ? 'inherits' : 'inherit'} ${their} values. Those will be copied in, so that nothing changes.`,
  ];
  return (
    <Dialog
      title={`Delete ${describeFiles(ids)}?`}
      description={consequences.filter(Boolean).join(' ')}
      onClose={closeDialog}
    >
      <Confirm label={orphans.length > 0 ? 'Copy Values and Delete' : 'Delete'} act={() => remove(...ids)} />
    </Dialog>
  );
}
