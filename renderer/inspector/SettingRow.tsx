import { RotateCcw } from 'lucide-react';
import { type ReactNode, type Ref, useState } from 'react';
import type { Json } from '#core/base/json';
import type { LeafField } from '#core/fields/field';
import { applyEdit, type Edit, editSetter } from '../state/edits';
import { useView } from '../state/view';
import { IconButton } from '../ui/IconButton';
import { type Remark, Remarks } from '../ui/Remarks';
import { type Tint, tinted } from '../ui/tint';
import { FieldEditor } from './editors';

// Rows like a field's, for what is no document's field: a rule of the game, or a part of a class.

interface SettingRowProps {
  /** Its name in its file. */
  readonly name: string;
  /** For the help panel. */
  readonly facts?: string;
  readonly unsaved?: boolean;
  readonly remarks?: readonly Remark[];
  readonly ref?: Ref<HTMLDivElement>;
  /** What follows its control. */
  readonly below?: ReactNode;
}

interface PlainProps extends SettingRowProps {
  readonly label: string;
  readonly help: string;
  /** The type of field that its control is laid out for. */
  readonly type?: string;
  readonly tint?: Tint;
  readonly isSet?: boolean;
  /** Why an entry was refused. */
  readonly refusal?: string | null;
  readonly children: ReactNode;
}

export function PlainRow(props: PlainProps): ReactNode {
  const { label, name, help, facts = '', type, tint, isSet, unsaved, remarks = [], refusal, ref, below } = props;
  const explain = (): void =>
    useView.setState({ explained: null, explainedAs: [name], explanation: { label, key: name, help, facts } });
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: hover and focus only choose what the help panel explains
    <div
      ref={ref}
      className="field setting"
      data-type={type}
      data-set={isSet}
      onPointerEnter={explain}
      onFocus={explain}
    >
      <span className="field-label" style={tinted(tint)}>
        {unsaved && <span className="unsaved-mark" role="img" aria-label="Changed since the last save" />}
        <span className="clip">{label}</span>
        <span className="swatch" />
      </span>
      <div className="row tight field-control">{props.children}</div>
      {below}
      <Remarks remarks={refusal ? [{ severity: 'error', message: refusal }, ...remarks] : remarks} />
    </div>
  );
}

interface SettingProps extends SettingRowProps {
  readonly field: LeafField;
  /** The control's accessible name, which must tell it from a field of the same label. */
  readonly label: string;
  /** Undefined is not set. */
  readonly value: Json | undefined;
  /** With undefined, it takes the value out. */
  edit(value: Json | undefined): Edit;
}

const NOWHERE = { id: -1, path: [] };

/** With its field's own editor, and a reset. */
export function SettingRow({ field, label, value, edit, below, ...row }: SettingProps): ReactNode {
  const [refusal, setRefusal] = useState<string | null>(null);
  const isFaulty = row.remarks !== undefined && row.remarks.length > 0;
  return (
    <PlainRow
      {...row}
      label={field.type === 'vector' && field.unit ? `${field.label}, ${field.unit}` : field.label}
      help={field.help}
      type={field.type}
      isSet={value !== undefined}
      refusal={refusal}
      below={
        <>
          <IconButton
            small
            icon={RotateCcw}
            label={`Reset ${label}`}
            disabled={value === undefined && !isFaulty}
            onClick={() => applyEdit(`Reset ${label}`, edit(undefined))}
          />
          {below}
        </>
      }
    >
      <FieldEditor
        place={NOWHERE}
        field={field}
        label={label}
        value={value ?? field.default}
        badText={undefined}
        invalid={refusal !== null || isFaulty}
        setter={editSetter(label, edit)}
        onRefusal={setRefusal}
      />
    </PlainRow>
  );
}
