import type { ReactNode } from 'react';

/** Characters. */
const TAIL = 8;

/** A game's names often differ only at their end, so a long one with no spaces loses its middle where room is short. */
export function ClippedName({ name }: { readonly name: string }): ReactNode {
  if (!/^[!-~]{16,}$/.test(name)) return <span className="clip">{name}</span>;
  return (
    <span className="clipped-name">
      <span className="clip">{name.slice(0, -TAIL)}</span>
      <span>{name.slice(-TAIL)}</span>
    </span>
  );
}
