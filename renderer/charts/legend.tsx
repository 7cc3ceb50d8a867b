import { createContext, memo, type ReactNode, use, useCallback, useLayoutEffect, useState } from 'react';
import type { Tint } from '../ui/tint';
import { tinted } from '../ui/tint';

// Each mark of a chart takes a name and enters it here, so that no line can be drawn without one.

export interface LegendKey {
  readonly name: string;
  readonly tint: Tint;
  readonly shape: 'line' | 'wide' | 'dashed' | 'solid' | 'dot';
}

/** Adds a key, and returns what takes it away. */
type Enter = (key: LegendKey) => () => void;

export const LegendContext = createContext<Enter | null>(null);

export function useLegend(): [keys: readonly LegendKey[], enter: Enter] {
  const [keys, setKeys] = useState<readonly LegendKey[]>([]);
  const enter = useCallback<Enter>((key) => {
    setKeys((before) => [...before, key]);
    return () => setKeys((before) => before.filter((other) => other !== key));
  }, []);
  return [keys, enter];
}

/** With no name, the mark is not listed. */
export function useLegendKey(name: string | undefined, tint: Tint, shape: LegendKey['shape']): void {
  const enter = use(LegendContext);
  useLayoutEffect(() => (name === undefined ? undefined : enter?.({ name, tint, shape })), [enter, name, tint, shape]);
}

/** Marks of one name and colour share a key. */
export const Legend = memo(function Legend({ keys }: { readonly keys: readonly LegendKey[] }): ReactNode {
  const distinct = new Map(keys.map((key) => [`${key.tint} ${key.name}`, key]));
  return (
    <ul className="chart-legend" aria-label="Legend">
      {[...distinct].map(([id, { name, tint, shape }]) => (
        <li key={id} data-shape={shape} style={tinted(tint)}>
          {name}
        </li>
      ))}
    </ul>
  );
});
