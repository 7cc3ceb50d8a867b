import type { ReactNode } from 'react';

const SCOPES = { all: 'All assets', selected: 'Selected', changed: 'Changed files' } as const;
export type Scope = keyof typeof SCOPES;

interface Props {
  readonly scope: Scope;
  /** Undefined while it is not known. */
  readonly counts: Readonly<Record<Scope, number | undefined>>;
  onChange(scope: Scope): void;
}

/** Which assets an export is of. */
export function ExportScope({ scope, counts, onChange }: Props): ReactNode {
  return (
    <select
      className="input export-scope"
      aria-label="Assets"
      title="Changed files are those that the folder lacks, or holds with other values."
      value={scope}
      onChange={({ target }) => onChange(target.value as Scope)}
    >
      {(Object.keys(SCOPES) as Scope[]).map((id) => (
        <option key={id} value={id} disabled={counts[id] === 0}>
          {SCOPES[id]} ({counts[id] ?? '…'})
        </option>
      ))}
    </select>
  );
}
