import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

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
  const classes = ['button', primary && 'primary', quiet && 'quiet', small && 'small', className];
  return (
    <button type="button" className={classes.filter(Boolean).join(' ')} aria-label={keys && label} {...rest}>
      {Icon && <Icon aria-hidden />}
      {label}
      {children}
      {keys && <kbd>{keys}</kbd>}
    </button>
  );
}
