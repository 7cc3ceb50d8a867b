import { Dialog as Parts } from 'radix-ui';
import type { ReactNode } from 'react';
import { closeDialog } from '../state/view';
import { Button } from '../ui/Button';

interface Props {
  readonly title: string;
  readonly description: ReactNode;
  readonly wide?: boolean;
  /** The label of a button at its foot that closes it, before any `actions`. */
  readonly dismiss?: string;
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

export const Dialog = ({ title, description, wide, dismiss, actions, children }: Props): ReactNode => (
  <Parts.Root open onOpenChange={closeDialog}>
    <Parts.Portal>
      <Parts.Overlay className="backdrop" />
      <Parts.Content className={wide ? 'dialog wide' : 'dialog'}>
        <Parts.Title>{title}</Parts.Title>
        <Parts.Description className="soft">{description}</Parts.Description>
        {children}
        {dismiss && (
          <div className="actions">
            <Button label={dismiss} onClick={closeDialog} />
            {actions}
          </div>
        )}
      </Parts.Content>
    </Parts.Portal>
  </Parts.Root>
);
