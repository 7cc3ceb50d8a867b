import { useEffect, useMemo, useRef, useState } from 'react';
import { z } from 'zod';
import { rememberedStore } from '../../state/remembered';
import type { Outline, OutlineNode } from './outline';
import { ancestorsOf } from './outline';

/** A project of more documents than this opens with its kinds closed. */
const FEW = 16;

type Toggled = Readonly<Record<string, boolean>>;

/** By a row's key, whether it is open. One that is absent is as it starts. */
const useToggled = rememberedStore<Toggled>('tree', z.record(z.string(), z.boolean()), () => ({}));

interface ExpansionOptions {
  readonly outline: Outline;
  readonly documentCount: number;
  readonly query: string;
  /** The row that must be in sight. */
  readonly revealed: string | null;
  /** Even if it was closed away since it was selected. */
  readonly isForced: boolean;
}

/** Which rows are open. A search opens all that it finds, and leaves the rest as it was. */
export function useExpansion({
  outline,
  documentCount,
  query,
  revealed,
  isForced,
}: ExpansionOptions): [expanded: string[], set: (keys: string[]) => void] {
  const remembered = useToggled();
  const [search, setSearch] = useState<{ readonly query: string; readonly toggled: Toggled }>({ query, toggled: {} });
  if (search.query !== query) setSearch({ query, toggled: {} });
  const [isSmall] = useState(documentCount <= FEW);
  const isSearching = query !== '';
  const toggled = isSearching ? search.toggled : remembered;
  const expanded = useMemo(() => {
    const startsOpen = ({ type, shelf }: OutlineNode): boolean =>
      isSearching || isSmall || type === 'folder' || shelf === 'broken' || shelf === 'deleted';
    return [...outline.values()]
      .filter((node) => node.type !== 'document' && (toggled[node.key] ?? startsOpen(node)))
      .map(({ key }) => key);
  }, [outline, toggled, isSearching, isSmall]);

  // What was closed over the selection before a restart stays closed.
  const first = useRef(revealed);
  const way = JSON.stringify(revealed === null ? [] : ancestorsOf(outline, revealed));
  useEffect(() => {
    if (isForced || revealed !== first.current) first.current = null;
    const state = useToggled.getState();
    const closed = (JSON.parse(way) as string[]).filter((key) =>
      first.current === null ? !state[key] : state[key] === undefined,
    );
    if (closed.length > 0) useToggled.setState(Object.fromEntries(closed.map((key) => [key, true])));
  }, [revealed, way, isForced]);

  function set(keys: string[]): void {
    const flipped = [
      ...keys.filter((key) => !expanded.includes(key)),
      ...expanded.filter((key) => !keys.includes(key)),
    ];
    const change = Object.fromEntries(flipped.map((key) => [key, keys.includes(key)]));
    if (isSearching) setSearch({ query, toggled: { ...toggled, ...change } });
    else useToggled.setState(change);
  }
  return [expanded, set];
}
