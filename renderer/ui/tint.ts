import type { CSSProperties } from 'react';

/** A colour of tokens.css that stands for a quantity. */
export type Tint =
  | 'path'
  | 'contact'
  | 'blast'
  | 'inner'
  | 'kill'
  | 'outer'
  | 'fire'
  | 'smoke'
  | 'player'
  | 'client'
  | 'dummy'
  | 'surface-sunken'
  | `pin-${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`
  | 'accent'
  | 'error'
  | 'warning'
  | 'done'
  | 'axis-x'
  | 'axis-y'
  | 'axis-z'
  | 'text-soft'
  | 'text-faint';

declare module 'react' {
  interface CSSProperties {
    [customProperty: `--${string}`]: string | number | undefined;
  }
}

const styles = new Map<Tint | undefined, CSSProperties>([[undefined, {}]]);

/** Always the same object for a tint, which React then need not compare. */
export function tinted(tint: Tint | undefined): CSSProperties {
  const style = styles.get(tint) ?? { '--tint': `var(--${tint})` };
  styles.set(tint, style);
  return style;
}
