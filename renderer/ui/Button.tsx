import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, type ReactNode, useMemo } from 'react';

interface Props extends ComponentProps<'button'> {
  readonly icon?: LucideIcon;
  /** A face that is more than words goes in the children. */
  readonly label?: string;
  /** Shown after the label, and no part of the button's name. */
  readonly keys?: string;
  readonly primary?: boolean;
  /** It has no face until it is pointed at or pressed. */
  readonly quiet?: boolean;
  readonly small?: boolean;
}

export function Button(props: Props): ReactNode {
  const { icon: Icon, label, keys, primary, quiet, small, className, children, ...rest } = props;
  const classes = ['button', primary && 'primary', quiet && 'quiet', small && 'small', className]; // A toolbar may render at each step of a drag, and its icons need not.
  const icon = useMemo(() => Icon && <Icon aria-hidden />, [Icon]);
  return (
    <button type="button" className={classes.filter(Boolean).join(' ')} aria-label={keys && label} {...rest}>
      {icon}
      {label}
      {children}
      {keys && <kbd>{keys}</kbd>}
    </button>
  );
}
