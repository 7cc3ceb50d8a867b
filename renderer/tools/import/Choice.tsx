import type { ReactNode } from 'react';

interface Props<Value> {
  /** One that is not among the options leaves the question open. */
  readonly value: unknown;
  readonly options: readonly (readonly [value: Value, label: string])[];
  /** What it shows while it is open. */
  readonly unset?: string;
  readonly 'aria-label'?: string;
  onChange(value: Value): void;
}

export function Select<const Value>({
  value,
  options,
  unset = 'Choose…',
  onChange,
  ...named
}: Props<Value>): ReactNode {
  const isOpen = !options.some(([one]) => one === value);
  return (
    <select
      {...named}
      className="input"
      value={isOpen ? '?' : String(value)}
      onChange={({ target }) => onChange(options[target.selectedIndex - Number(isOpen)]?.[0] as Value)}
    >
      {isOpen && (
        <option value="?" disabled>
          {unset}
        </option>
      )}
      {options.map(([one, text]) => (
        <option key={String(one)} value={String(one)}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** One of the import's settings. */
export const Choice = <const Value,>({ label, ...props }: Props<Value> & { readonly label: string }): ReactNode => (
  <label className="choice">
    {label}
    <Select {...props} />
  </label>
);
