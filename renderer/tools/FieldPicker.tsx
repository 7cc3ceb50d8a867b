import { groups } from 'd3-array';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Variable, variablesOn } from '#core/analysis/variables';
import { formatNumber } from '#core/fields/format';
import { formatValue } from '#core/fields/values';
import type { FieldChoice } from '../state/field-choice';
import { choiceOf } from '../state/field-choice';
import { IconButton } from '../ui/IconButton';
import type { PanelProps } from './panel';

interface FieldSelectProps {
  readonly label: string;
  readonly among: readonly Variable[];
  /** Without one, it shows its label. */
  readonly chosen?: Variable;
  onChoose(variable: Variable): void;
}

/** One number of the stage, from a list by document. */
export function FieldSelect({ label, among, chosen, onChoose }: FieldSelectProps): ReactNode {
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
      {groups(among, ({ owner }) => owner).map(([owner, variables]) => (
        <optgroup key={owner} label={owner}>
          {variables.map(({ name, field }) => (
            <option key={name} value={name}>
              {name === chosen?.name ? `${owner}: ${field.label}` : field.label}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

/** So many rows fit in the smallest dock. */
const SHORT_LIST = 4;

interface Props extends PanelProps {
  readonly variables: readonly Variable[];
  /** For each variable, what a search found. A text says why it found nothing. */
  readonly found: readonly (number | string)[] | undefined;
  onChange(choices: readonly FieldChoice[]): void;
}

/** The fields that a search may change, each with its value and what it would become. */
export function FieldPicker({ preview, variables, found, onChange }: Props): ReactNode {
  const choose = (chosen: readonly Variable[]): void => onChange(chosen.map((variable) => choiceOf(preview, variable)));
  const isShared = (label: string): boolean => variables.filter(({ field }) => field.label === label).length > 1;
  // A long list scrolls, and what would change must be in sight of Apply.
  const rows = variables
    .map((variable, index) => ({ ...variable, next: found?.[index] ?? variable.value }))
    .sort((a, b) => (variables.length > SHORT_LIST ? Number(a.next === a.value) - Number(b.next === b.value) : 0));
  return (
    <>
      <ul className="chosen-fields figures">
        {rows.map(({ name, owner, field, value, next }) => (
          <li key={name} className="row tight" title={name}>
            <span className="grow clip soft">
              {isShared(field.label) ? owner : field.label}{' '}
              <span className="faint">{isShared(field.label) ? field.label : owner}</span>
            </span>
            <output aria-label={`${field.label}, found`}>
              {typeof next === 'string' ? (
                <span className="faint">{next}</span>
              ) : next === value ? (
                formatValue(field, value)
              ) : (
                <>
                  <span className="faint">{formatNumber(value)} → </span>
                  <b>{formatValue(field, next)}</b>
                </>
              )}
            </output>
            <IconButton
              small
              icon={X}
              label={`Leave ${isShared(field.label) ? `${owner}’s ` : ''}${field.label} Alone`}
              onClick={() => choose(variables.filter((other) => other.name !== name))}
            />
          </li>
        ))}
      </ul>
      <FieldSelect
        label="Let a field change…"
        among={variablesOn(preview).filter(({ name }) => !variables.some((chosen) => chosen.name === name))}
        onChoose={(variable) => choose([...variables, variable])}
      />
    </>
  );
}
