import { type ComponentProps, type ReactNode, useId, useState } from 'react';

type Option<Value> = readonly [value: Value, text: string, isDisabled?: boolean];

interface ChoiceProps<Value> {
  readonly value: Value | undefined;
  readonly options: readonly Option<Value>[];
  onChange(value: NoInfer<Value>): void;
}

export const optionsOf = <Key extends string>(texts: Readonly<Record<Key, string>>): Option<Key>[] =>
  Object.entries(texts) as [Key, string][];

/** Options that read as they are stored. */
export const verbatim = (texts: readonly string[]): Option<string>[] => texts.map((text) => [text, text]);

interface SelectProps<Value> extends ChoiceProps<Value>, Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  /** Shown while the value is none of the options. It cannot be chosen. */
  readonly otherwise?: string;
}

/** A longer list, such as every asset of a large class, is made only once the user reaches for it. */
const MOST_AT_ONCE = 200;

export function Select<Value extends string | number>(props: SelectProps<Value>): ReactNode {
  const { value, options, otherwise = value, className = '', onChange, ...rest } = props;
  const [isWanted, setWanted] = useState(false);
  const listed = isWanted || options.length <= MOST_AT_ONCE ? options : options.filter(([one]) => one === value);
  return (
    <select
      {...rest}
      onPointerDownCapture={() => setWanted(true)}
      onFocusCapture={() => setWanted(true)}
      className={`input ${className}`}
      value={value ?? ''}
      onChange={({ target }) => {
        const chosen = options.find(([one]) => String(one) === target.value);
        if (chosen) onChange(chosen[0]);
      }}
    >
      {!options.some(([one]) => one === value) && (
        <option value={value ?? ''} disabled>
          {otherwise}
        </option>
      )}
      {listed.map(([one, text, isDisabled], index) => (
        <option key={index} value={one} disabled={isDisabled}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** Radio buttons as one bar. */
export function Segments<Value extends string>(props: ChoiceProps<Value> & { readonly label: string }): ReactNode {
  const { label, value, options, onChange } = props;
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {options.map(([one, text]) => (
        <label key={one}>
          <input type="radio" name={name} checked={one === value} onChange={() => onChange(one)} />
          {text}
        </label>
      ))}
    </div>
  );
}
