import './features.css';
import { type ReactNode, useState } from 'react';
import { valueAt } from '#core/json';
import type { Preview } from '../state/derived';
import { applyEdit, cancelEdit, commitEdit, type Edit, previewEdit } from '../state/edits';
import { NumberInput } from '../ui/NumberInput';
import { setupEdit } from './stage-edits';

interface Props<Setup> {
  readonly preview: Preview<{ readonly setup: Setup }, object>;
  readonly name: keyof Setup & string;
}

/** A number of the set-up, here as well as in the inspector, so that it is beside what it changes. */
export function SetupNumber<Setup>({ preview, name }: Props<Setup>): ReactNode {
  const [refusal, setRefusal] = useState<string | null>(null);
  const { fields, values } = preview.scenario.document;
  const [field, value] = [fields[name], valueAt(values, [name])];
  if (field?.type !== 'number' || typeof value !== 'number') return null;

  const to = (next: number): Edit => setupEdit(preview, [name], next);
  const gesture = {
    preview: (next: number) => previewEdit(to(next)),
    enter: (next: number) => applyEdit(field.label, to(next)),
    commit: () => commitEdit(field.label),
    cancel: cancelEdit,
  };
  return (
    <div className="network-field" title={field.help}>
      <span className="soft">{field.label}</span>
      <NumberInput
        label={field.label}
        description={field.help}
        quantity={field}
        value={value}
        invalid={refusal !== null}
        gesture={gesture}
        onRefusal={setRefusal}
      />
      {refusal && (
        <p className="error" role="alert">
          {refusal}
        </p>
      )}
    </div>
  );
}
