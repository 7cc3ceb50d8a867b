import { Dialog as Parts } from 'radix-ui';
import type { ReactNode } from 'react';

interface Props {
  readonly title: string;
  readonly description: ReactNode;
  onClose(): void;
  readonly children: ReactNode;
}

export function Dialog({ title, description, onClose, children }: Props): ReactNode {
  return (
    <Parts.Root open onOpenChange={onClose}>
      <Parts.Portal>
        <Parts.Overlay className="backdrop" />
        <Parts.Content className="dialog">
          <Parts.Title>{title}</Parts.Title>
          <Parts.Description className="soft">{description}</Parts.Description>
          {children}
        </Parts.Content>
      </Parts.Portal>
    </Parts.Root>
  );
}
