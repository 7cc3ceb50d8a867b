import { RotateCcw } from 'lucide-react';
import { type ReactNode, type Ref, useState } from 'react';
import { type Json, sameData } from '#core/base/json';
import type { LeafField } from '#core/fields/field';
import { formatValue } from '#core/fields/values';
import { applyEdit, type Edit, editSetter } from '../state/edits';
import { useView } from '../state/view';
import { IconButton } from '../ui/IconButton';
import { type Remark, Remarks } from '../ui/Remarks';
import { FieldEditor } from './editors';

interface Props {
  readonly field: LeafField;
  /** Its key in its file. */
  readonly name: string;
  /** The control's accessible name, where the field's label would not tell it from another. */
  readonly label?: string;
  /** Undefined is not set. */
  readonly value: Json | undefined;
  /** With undefined, it takes the value out. */
  edit(value: Json | undefined): Edit;
  /** For the help panel. */
  readonly facts?: string;
  readonly unsaved?: boolean;
  readonly remarks?: readonly Remark[];
  readonly ref?: Ref<HTMLDivElement>;
  readonly children?: ReactNode;
}

const NOWHERE = { id: -1, path: [] };

/** A row like a field's, for a value that is no document's field: a rule of the game, or a part of a class. */
export function SettingRow(props: Props): ReactNode {
  const { field, name, label = field.label, value, edit, facts = '', unsaved, remarks = [], ref, children } = props;
  const [refusal, setRefusal] = useState<string | null>(null);
  const explain = (): void =>
    useView.setState({ explained: null, explanation: { label: field.label, key: name, help: field.help, facts } });
  const shown = refusal === null ? remarks : [{ severity: 'error' as const, message: refusal }, ...remarks];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: hover and focus only choose what the help panel explains
    <div
      ref={ref}
      className="field setting"
      data-field={label}
      data-type={field.type}
      data-set={value !== undefined}
      onPointerEnter={explain}
      onFocus={explain}
    >
      <span className="field-label">
        {unsaved && <span className="unsaved-mark" role="img" aria-label="Changed since the last save" />}
        <span className="clip">{field.label}</span>
        {field.type === 'vector' && <span className="faint">{field.unit}</span>}
      </span>
      <div className="row tight field-control">
        <FieldEditor
          place={NOWHERE}
          field={field}
          label={label}
          value={value ?? field.default}
          badText={undefined}
          invalid={shown.some(({ severity }) => severity === 'error')}
          setter={editSetter(label, (next: Json) => edit(sameData(next, field.default) ? undefined : next))}
          onRefusal={setRefusal}
        />
      </div>
      <IconButton
        small
        icon={RotateCcw}
        label={`Reset ${label}`}
        title={`Reset to ${formatValue(field, field.default)}`}
        disabled={value === undefined && remarks.length === 0}
        onClick={() => applyEdit(`Reset ${label}`, edit(undefined))}
      />
      {children}
      <Remarks remarks={shown} />
    </div>
  );
}
