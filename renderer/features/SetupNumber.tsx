import { editSetter } from '../state/edits';
import './features.css';
import { type ReactNode, useState } from 'react';
import { valueAt } from '#core/base/json';
import type { Preview } from '../state/derived';
import { NumberInput } from '../ui/NumberInput';
import { setupEdit } from './stage-edits';

interface Props<Setup> {
  readonly preview: Preview<{ readonly setup: Setup }, object>;
  readonly name: keyof Setup & string;
  /** A line under it, while no entry is refused. */
  readonly note?: string;
}

/** A number of the set-up, here as well as in the inspector, so that it is beside what it changes. */
export function SetupNumber<Setup>({ preview, name, note }: Props<Setup>): ReactNode {
  const [refusal, setRefusal] = useState<string | null>(null);
  const { fields, values } = preview.scenario.document;
  const [field, value] = [fields[name], valueAt(values, [name])];
  if (field?.type !== 'number' || typeof value !== 'number') return null;

  return (
    <div className="network-field" title={field.help}>
      <span className="soft">{field.label}</span>
      <NumberInput
        label={field.label}
        description={field.help}
        quantity={field}
        value={value}
        invalid={refusal !== null}
        setter={editSetter(field.label, (next: number) => setupEdit(preview, [name], next))}
        onRefusal={setRefusal}
      />
      {refusal ? (
        <p className="error" role="alert">
          {refusal}
        </p>
      ) : (
        note && <p className="soft">{note}</p>
      )}
    </div>
  );
}
