import type { ReactNode } from 'react';

interface Props<Value> {
  readonly label: string;
  /** One that is not among the options leaves the question open. */
  readonly value: unknown;
  readonly options: readonly (readonly [value: Value, label: string])[];
  onChange(value: Value): void;
}

/** One of the import's settings. */
export function Choice<const Value>({ label, value, options, onChange }: Props<Value>): ReactNode {
  const chosen = options.findIndex(([one]) => one === value);
  return (
    <label className="choice">
      {label}
      <select
        className="input"
        value={chosen < 0 ? '?' : String(value)}
        onChange={({ target }) => {
          const option = options.find(([one]) => String(one) === target.value);
          if (option) onChange(option[0]);
        }}
      >
        {chosen < 0 && (
          <option value="?" disabled>
            Choose…
          </option>
        )}
        {options.map(([one, text]) => (
          <option key={String(one)} value={String(one)}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
