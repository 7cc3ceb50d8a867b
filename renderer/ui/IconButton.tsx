import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, type ReactNode, useMemo } from 'react';

interface Props extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly small?: boolean;
}

export function IconButton({ icon: Icon, label, small, ...rest }: Props): ReactNode {
  const icon = useMemo(() => <Icon aria-hidden />, [Icon]);
  const className = small ? 'icon-button small' : 'icon-button';
  return (
    <button type="button" className={className} aria-label={label} title={label} {...rest}>
      {icon}
    </button>
  );
}
