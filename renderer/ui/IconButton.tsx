import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, type ReactNode, useMemo } from 'react';

interface Props extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly small?: boolean;
}

export function IconButton({ icon: Icon, label, small, ...rest }: Props): ReactNode {
  return (
    <button
      type="button"
      className={small ? 'icon-button small' : 'icon-button'}
      aria-label={label}
      title={label}
      {...rest}
    >
      {useMemo(
        () => (
          <Icon aria-hidden />
        ),
        [Icon],
      )}
    </button>
  );
}
