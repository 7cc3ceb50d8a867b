import { type ReactNode, useState } from 'react';
import type { Quantity } from '#core/fields/field';
import { plainSetter, type Setter } from './drag';
import { NumberInput } from './NumberInput';

interface Props {
  readonly label: string;
  readonly help: string;
  readonly quantity: Quantity;
  readonly value: number;
  /** A line under it, while no entry is refused. */
  readonly note?: string;
}

/** A number with its name, outside the inspector. With `onChange` it is in no file, and so in no step of undo. */
export function LabelledNumber(
  props: Props & ({ readonly setter: Setter<number> } | { onChange(value: number): void }),
): ReactNode {
  const { label, help, quantity, value, note } = props;
  const [refusal, setRefusal] = useState<string | null>(null);
  return (
    <div className="network-field" title={help}>
      <span className="soft">{label}</span>
      <NumberInput
        label={label}
        description={help}
        quantity={quantity}
        value={value}
        invalid={refusal !== null}
        setter={'setter' in props ? props.setter : plainSetter(value, props.onChange)}
        onRefusal={setRefusal}
      />
      {(refusal ?? note) && (
        <p className={refusal ? 'error' : 'soft'} role={refusal ? 'alert' : undefined}>
          {refusal ?? note}
        </p>
      )}
    </div>
  );
}
