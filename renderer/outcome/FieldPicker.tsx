import { groups } from 'd3-array';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Variable, variablesOn } from '#core/analysis/variables';
import type { Field } from '#core/fields/field';
import { formatValue } from '#core/fields/format';
import { IconButton } from '../ui/IconButton';
import { type PanelProps, variablesFor } from './fields';

interface SelectProps {
  readonly label: string;
  readonly among: readonly Variable[];
  /** Without one, it shows its label. */
  readonly chosen?: Variable;
  onChoose(variable: Variable): void;
}

/** One number of the stage, from a list by document. */
export function FieldSelect({ label, among, chosen, onChoose }: SelectProps): ReactNode {
  function choose(name: string): void {
    const variable = among.find((candidate) => candidate.name === name);
    if (variable) onChoose(variable);
  }
  return (
    <select
      className="input"
      aria-label={label}
      value={chosen?.name ?? ''}
      onChange={({ target }) => choose(target.value)}
    >
      {!chosen && <option value="">{label}</option>}
      {groups(among, ({ name }) => name.slice(0, name.lastIndexOf('.'))).map(([owner, variables]) => (
        <optgroup key={owner} label={owner}>
          {variables.map(({ name, field }) => (
            <option key={name} value={name}>
              {field.label}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

interface Props extends PanelProps {
  readonly fields: readonly Field[];
  /** For each variable, what a search found. A text says why it found nothing. */
  readonly found: readonly (number | string)[] | undefined;
  onChange(fields: readonly Field[]): void;
}

/** The fields that a search may change, each with its value and what it would become. */
export function FieldPicker({ preview, fields, found, onChange }: Props): ReactNode {
  return (
    <>
      <ul className="chosen-fields figures">
        {variablesFor(preview, fields).map(({ name, field, value }, index) => {
          const next = found?.[index] ?? value;
          return (
            <li key={name} title={name}>
              <span className="grow clip soft">{field.label}</span>
              <output aria-label={`${field.label}, found`}>
                {typeof next === 'string' ? (
                  <span className="faint">{next}</span>
                ) : next === value ? (
                  formatValue(field, value)
                ) : (
                  <>
                    <span className="faint">{Number(value.toPrecision(5))} → </span>
                    <b>{formatValue(field, next)}</b>
                  </>
                )}
              </output>
              <IconButton
                small
                icon={X}
                label={`Leave ${field.label} Alone`}
                onClick={() => onChange(fields.filter((other) => other !== field))}
              />
            </li>
          );
        })}
      </ul>
      <FieldSelect
        label="Let a field change…"
        among={variablesOn(preview).filter(({ field }) => !fields.includes(field))}
        onChoose={({ field }) => onChange([...fields, field])}
      />
    </>
  );
}
