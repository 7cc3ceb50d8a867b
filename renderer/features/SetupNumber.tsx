import { editSetter } from '../state/edits';
import { LabelledNumber } from '../ui/LabelledNumber';
import './features.css';
import type { ReactNode } from 'react';
import { valueAt } from '#core/base/json';
import type { Preview } from '../state/derived';
import { setupEdit } from './stage-edits';

interface Props<Setup> {
  readonly preview: Preview<{ readonly setup: Setup }, object>;
  readonly name: keyof Setup & string;

  readonly note?: string;
}

/** A number of the set-up, here as well as in the inspector, so that it is beside what it changes. */
export function SetupNumber<Setup>({ preview, name, note }: Props<Setup>): ReactNode {
  const { fields, values } = preview.scenario.document;
  const [field, value] = [fields[name], valueAt(values, [name])];
  if (field?.type !== 'number' || typeof value !== 'number') return null;

  const setter = editSetter(field.label, (next: number) => setupEdit(preview, [name], next));
  const { label, help } = field;
  return <LabelledNumber label={label} help={help} quantity={field} value={value} note={note} setter={setter} />;
}
