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

export const DecimalChoice = (props: Pick<Props<'point' | 'comma'>, 'value' | 'onChange'>): ReactNode => (
  <Choice
    label="Decimal mark"
    options={[
      ['point', 'Point: 1,800.5'],
      ['comma', 'Comma: 1.800,5'],
    ]}
    {...props}
  />
);
