import { isList, type Json, quote } from '#core/base/json';
import type { Field } from '#core/fields/field';
import { countOf } from '#core/fields/format';
import { readField } from '#core/fields/read';
import { formatValue } from '#core/fields/values';

/** A value as a file holds it, in the words of its field. One that does not fit the field is shown as it is. */
export function formatStored(field: Field | undefined, value: Json | undefined): string {
  if (value === undefined) return 'Not set';
  if (field?.type === 'list' && isList(value)) return countOf(value.length, 'item');
  const read = field && readField(field, value);
  return field && read?.findings.length === 0 ? formatValue(field, read.value) : quote(value);
}
