import { type ComponentProps, type KeyboardEvent, useState } from 'react';
import type { Result } from '#core/result';

interface EntryOptions<Value> {
  /** What is shown while nothing is being typed. */
  readonly text: string;
  parse(text: string): Result<Value>;
  accept(value: Value): void;
  /** Why an entry was refused, or null once it no longer is. */
  onRefusal(reason: string | null): void;
}

interface PendingEntry {
  readonly typing: boolean;
  discard(): void;
  readonly inputProps: ComponentProps<'input'> & { onKeyDown(event: KeyboardEvent<HTMLInputElement>): void };
}

/** Typing in a field: Enter or leaving commits, Escape cancels, and a bad entry stays to be mended. */
export function usePendingEntry<Value>({ text, parse, accept, onRefusal }: EntryOptions<Value>): PendingEntry {
  const [entry, setEntry] = useState<{ typed: string; over: string } | null>(null);
  // An undo or a drag in the viewport outranks an entry that was left unmended.
  if (entry && entry.over !== text) setEntry(null);

  function discard(): void {
    setEntry(null);
    onRefusal(null);
  }

  function submit(): void {
    if (!entry) return;
    const parsed = parse(entry.typed);
    if (parsed.ok) {
      discard();
      accept(parsed.value);
    } else {
      onRefusal(parsed.error);
    }
  }

  const dataProps = { 'data-settled': entry === null };
  return {
    typing: entry !== null,
    discard,
    inputProps: {
      ...dataProps,
      value: entry?.typed ?? text,
      spellCheck: false,
      autoComplete: 'off',
      onChange: (event) => setEntry({ typed: event.target.value, over: text }),
      onFocus: (event) => event.target.select(),
      onBlur: submit,
      onKeyDown(event) {
        const input = event.currentTarget;
        if (event.key === 'Enter') {
          // Leaving the field commits, and frees the keys for the viewport. A refused entry stays to be mended.
          if (entry && !parse(entry.typed).ok) submit();
          else input.blur();
        } else if (event.key === 'Escape') {
          if (entry) discard();
          else input.blur();
        }
      },
    },
  };
}
