import { Dialog as Parts } from 'radix-ui';
import type { ReactNode } from 'react';

interface Props {
  readonly title: string;
  readonly description: ReactNode;
  readonly wide?: boolean;
  onClose(): void;
  readonly children: ReactNode;
}

export function Dialog({ title, description, wide, onClose, children }: Props): ReactNode {
  return (
    <Parts.Root open onOpenChange={onClose}>
      <Parts.Portal>
        <Parts.Overlay className="backdrop" />
        <Parts.Content className={wide ? 'dialog wide' : 'dialog'}>
          <Parts.Title>{title}</Parts.Title>
          <Parts.Description className="soft">{description}</Parts.Description>
          {children}
        </Parts.Content>
      </Parts.Portal>
    </Parts.Root>
  );
}
