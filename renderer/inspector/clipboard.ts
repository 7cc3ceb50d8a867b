import type { Json } from '#core/base/json';
import type { Place } from '#core/document/edit/fields';
import type { LeafField } from '#core/fields/field';
import { fromForeign, toPropertyText } from '#core/fields/values';
import { applyEdit, setting } from '../state/edits';
import { announce, complain } from '../state/view';

// A field goes to and from the clipboard as the text that Unreal's Details panel copies and pastes.

const BLOCKED = 'The browser does not let this page use the clipboard. Allow that, or use the keys in the field’s box.';

export function copyField(field: LeafField, value: Json): Promise<void> {
  const text = toPropertyText(field, value);
  return navigator.clipboard.writeText(text).then(
    () => announce(`Copied ${text}`),
    () => complain(BLOCKED),
  );
}

/** Returns why the text was refused, if it was. With none given, it is the clipboard's. */
export async function pasteField(
  place: Place,
  field: LeafField,
  label: string,
  given?: string,
): Promise<string | null> {
  const text = given ?? (await navigator.clipboard.readText().catch(() => null));
  if (text === null) return BLOCKED;
  const read = fromForeign(field, text.trim(), { decimal: /,\d{3}\s*$/.test(text) ? 'unknown' : 'point' });
  if (read.ok) applyEdit(`Paste ${label}`, setting(place, read.value));
  return read.ok ? null : read.error;
}
