import type { InputHTMLAttributes } from 'react';
import { createContext, type KeyboardEvent, use, useId, useLayoutEffect, useRef } from 'react';
import type { Result } from '#core/base/result';
import { keepsCursor } from './focus';
import { dropPending, enterPending, keepPending, usePendingEntries } from './pending-entries';

interface EntryOptions<Value> {
  readonly label: string;
  /** What is shown while nothing is being typed. */
  readonly text: string;
  parse(text: string): Result<Value>;
  accept(value: Value): void;
  /** Why an entry was refused, or null once it no longer is. */
  onRefusal(reason: string | null): void;
  /** Tells apart the inputs of one field, such as a vector's axes. */
  readonly part?: string;
}

interface Typing<Box> {
  readonly typing: boolean;
  discard(): void;
  readonly inputProps: InputHTMLAttributes<Box> & { onKeyDown(event: KeyboardEvent<Box>): void };
}

/** Names what the inputs below it edit. An entry of theirs then outlasts them, and is there when they come back. */
export const EntryOwner = createContext<{ readonly key: string; whose(): string | null } | null>(null);

/** Why an entry in one of an owner's inputs was refused, while it is still there. */
export const useRefusalUnder = (ownerKey: string): string | undefined =>
  usePendingEntries(
    ({ entries }) =>
      [...entries].find(([key, { refusal }]) => refusal !== undefined && key.startsWith(`${ownerKey} `))?.[1].refusal,
  );

/** Typing in a field: Enter or leaving enters it, Escape drops it, and a bad entry stays to be mended. */
export function usePendingEntry<Value, Box extends HTMLInputElement | HTMLTextAreaElement = HTMLInputElement>(
  options: EntryOptions<Value>,
): Typing<Box> {
  const { label, text, part = '' } = options;
  const [owner, ownId] = [use(EntryOwner), useId()];
  const key = `${owner?.key ?? ownId} ${part}`;
  const isOwned = owner !== null;
  const entry = usePendingEntries(({ entries }) => entries.get(key));
  const hasCursor = useRef(false);
  const latest = useRef(options);

  useLayoutEffect(() => {
    // An undo or a drag in the viewport outranks an entry that was left unmended. Nothing outranks one that has the cursor.
    if (latest.current.text !== text && !hasCursor.current) dropPending(key);
    latest.current = options;
  });
  useLayoutEffect(() => (isOwned ? undefined : () => dropPending(key)), [isOwned, key]);

  const refusal = entry?.refusal;
  const isPending = entry !== undefined;
  useLayoutEffect(() => {
    if (refusal !== undefined) latest.current.onRefusal(refusal);
  }, [refusal]);
  useLayoutEffect(() => (isPending ? () => latest.current.onRefusal(null) : undefined), [isPending]);

  function enter(typed: string): string | null {
    const parsed = latest.current.parse(typed);
    if (parsed.ok) latest.current.accept(parsed.value);
    return parsed.ok ? null : parsed.error;
  }

  const dataProps = { 'data-settled': !isPending };
  return {
    typing: isPending,
    discard: () => dropPending(key),
    inputProps: {
      ...dataProps,
      value: entry?.typed ?? text,
      spellCheck: false,
      autoComplete: 'off',
      onChange: (event) => keepPending(key, { label, typed: event.target.value, enter, whose: owner?.whose }),
      onFocus(event) {
        hasCursor.current = true;
        if (!isPending) event.target.select();
      },
      onBlur(event) {
        if (keepsCursor(event.target)) return;
        hasCursor.current = false;
        enterPending(key);
      },
      onKeyDown(event) {
        // Leaving the field frees the keys for the viewport.
        if ((event.key === 'Enter' && enterPending(key) === null) || (event.key === 'Escape' && !isPending))
          event.currentTarget.blur();
        else if (event.key === 'Escape') dropPending(key);
      },
    },
  };
}
