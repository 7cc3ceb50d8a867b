import type { ComponentProps, ReactNode } from 'react';
import { Select } from '../../ui/choices';

type Props<Value extends string | number> = ComponentProps<typeof Select<Value>> & { readonly label: string };

/** One of the import's settings. With a value that is not among the options, it is an open question. */
export const Choice = <const Value extends string | number>({ label, ...props }: Props<Value>): ReactNode => (
  <label className="choice">
    {label}
    <Select otherwise="Choose…" {...props} />
  </label>
);
