import { projectStore } from './project-scope';

// The one home of text that is typed and not yet entered. An input only shows its entry, so a save, a change of tab or a
// reload from disk finds it here, wherever the input has gone.

export interface PendingEntry {
  /** What it is for, such as `Fuse Time`. */
  readonly label: string;
  readonly typed: string;
  /** Applies the text to what it was typed for, wherever that is by now. It returns why not, or null. */
  enter(typed: string): string | null;
  /** The name of the document that it is for, or null once that is gone. */
  readonly whose?: (() => string | null) | undefined;
}

type Entries = ReadonlyMap<string, PendingEntry & { readonly refusal?: string }>;

export const usePendingEntries = projectStore<{ readonly entries: Entries }>(() => ({ entries: new Map() }));

const entries = (): Entries => usePendingEntries.getState().entries;

export const keepPending = (key: string, entry: PendingEntry & { readonly refusal?: string }): void =>
  usePendingEntries.setState({ entries: new Map(entries()).set(key, entry) });

export function dropPending(key: string): void {
  if (entries().has(key))
    usePendingEntries.setState({ entries: new Map([...entries()].filter(([other]) => other !== key)) });
}

/** Returns why the entry was refused, or null. One that is refused stays, to be mended. */
export function enterPending(key: string): string | null {
  const entry = entries().get(key);
  if (!entry) return null;
  // Entering it may take the cursor out of its input, which must not enter it a second time.
  dropPending(key);
  const refusal = entry.enter(entry.typed);
  if (refusal !== null) keepPending(key, { ...entry, refusal });
  return refusal;
}

/** One whose document is gone cannot be mended, so it is in nobody's way. An undo brings both back. */
const isWanted = ({ whose }: PendingEntry): boolean => whose?.() !== null;

/** Returns those that were refused. */
export const enterAllPending = (): PendingEntry[] =>
  [...entries()].flatMap(([key, entry]) => (enterPending(key) === null || !isWanted(entry) ? [] : entry));

/** Before anything that may take an input off the screen. What has been refused is not tried again. */
export function enterFreshPending(): void {
  for (const [key, { refusal }] of entries()) if (refusal === undefined) enterPending(key);
}

export const isAnyRefused = (): boolean =>
  [...entries().values()].some((entry) => entry.refusal !== undefined && isWanted(entry));
