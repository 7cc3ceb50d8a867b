import type { ReactNode } from 'react';
import type { Quantity } from '#core/fields/field';
import { complain } from '../state/view';
import { plainSetter } from '../ui/drag';
import { NumberInput } from '../ui/NumberInput';
import { isAnyRefused } from '../ui/pending-entries';

interface Props {
  readonly label: string;
  readonly help: string;
  readonly quantity: Quantity;
  readonly value: number;
  onChange(value: number): void;
}

/** A number that steers an analysis. It is in no file, and so in no step of undo. */
export function PlainNumber({ label, help, quantity, value, onChange }: Props): ReactNode {
  return (
    <div className="network-field" title={help}>
      <span className="soft">{label}</span>
      <NumberInput
        label={label}
        description={help}
        quantity={quantity}
        value={value}
        invalid={false}
        setter={plainSetter(value, onChange)}
        onRefusal={(reason) => reason && complain(`${label}: ${reason}`, isAnyRefused)}
      />
    </div>
  );
}
