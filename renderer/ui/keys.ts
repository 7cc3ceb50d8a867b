const MAC = navigator.userAgent.includes('Macintosh');

/** Keys, and what they do. */
export type KeyList = readonly (readonly [keys: string, does: string])[];

/** A key without its modifiers, such as `Z` or `Space`. */
export function keyNameOf({ key, code }: Pick<KeyboardEvent, 'key' | 'code'>): string {
  // The digit row and the letters work by position where the layout puts something else on them.
  const byPosition = /^Digit(\d)$/.exec(code)?.[1] ?? (/^[ -~]+$/.test(key) ? undefined : /^Key(\w)$/.exec(code)?.[1]);
  return byPosition ?? (key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key);
}

/** A key press in the notation of the command table, such as `Mod+Shift+Z`. */
export function keysOf(event: KeyboardEvent): string {
  const { shiftKey, altKey } = event;
  const [mod, other] = MAC ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey];
  return [mod && 'Mod', other && 'Other', altKey && 'Alt', shiftKey && 'Shift', keyNameOf(event)]
    .filter(Boolean)
    .join('+');
}

export const showKeys = (keys: string): string =>
  MAC ? keys.replace('Mod+', '⌘').replace('Shift+', '⇧') : keys.replace('Mod', 'Ctrl');
