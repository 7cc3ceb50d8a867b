import type { ReactNode } from 'react';
import { closeDialog, type OpenDialog, useView } from '../state/view';
import { ReportDialog } from '../tools/compare/ReportDialog';
import { Dialog } from '../tools/Dialog';
import { ExportDialog } from '../tools/export/ExportDialog';
import { GameDialog } from '../tools/game/GameDialog';
import { PullConflictDialog } from '../tools/game/PullConflictDialog';
import { ImportDialog } from '../tools/import/ImportDialog';
import { LinkDialog } from '../tools/link/LinkDialog';
import { Boundary } from '../ui/Boundary';
import { Button } from '../ui/Button';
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

const failed = (title: string, text: string): ReactNode => <Dialog title={title} description={text} dismiss="Close" />;

function DialogOfType({ dialog }: { readonly dialog: OpenDialog }): ReactNode {
  switch (dialog.type) {
    case 'palette':
      return <Palette />;
    case 'shortcuts':
      return <ShortcutSheet />;
    case 'export':
      return <ExportDialog />;
    case 'confirm':
      return <Confirm {...dialog} />;
    case 'conflict':
      return <ConflictDialog {...dialog} />;
    case 'game':
      // A file may be dropped while this is open.
      return <GameDialog key={`${dialog.path} ${dialog.dropped}`} {...dialog} />;
    case 'pullConflict':
      return <PullConflictDialog {...dialog} />;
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
  }
}

function Confirm({
  title,
  description,
  label,
  dismiss = 'Cancel',
  act,
}: Extract<OpenDialog, { type: 'confirm' }>): ReactNode {
  function agree(): void {
    closeDialog();
    act();
  }
  return (
    <Dialog
      title={title}
      description={description}
      dismiss={dismiss}
      actions={<Button label={label} onClick={agree} />}
    />
  );
}
