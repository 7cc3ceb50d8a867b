import { isList, type Json, sameData, valueAt } from '../../base/json';
import { memoize } from '../../base/memoize';
import type { FieldSet } from '../../fields/field';
import { type Document, FIRST_FORMAT } from '../document';
import { readDocument } from '../read/read-document';
import type { SourceFile } from '../workspace';
import { setInText } from './text';

const hasNewFields = memoize((fields: FieldSet): boolean =>
  Object.values(fields).some(
    (field) => field.since !== undefined || (field.type === 'list' && hasNewFields(field.item)),
  ),
);

function formatOf(fields: FieldSet, values: Json): number {
  if (!hasNewFields(fields)) return FIRST_FORMAT;
  return Object.entries(fields).reduce((format, [key, field]) => {
    const value = valueAt(values, [key]);
    if (field.type === 'list' && isList(value))
      return value.reduce<number>((most, item) => Math.max(most, formatOf(field.item, item)), format);
    return sameData(value, field.default) ? format : Math.max(format, field.since ?? format);
  }, FIRST_FORMAT);
}

/** The first format that has every field which a document uses. */
const formatNeededBy = (document: Document | null): number =>
  document && document.role !== 'broken' ? formatOf(document.fields, document.values) : FIRST_FORMAT;

/** Raises the format of an edited file, if the edit gave it something that an earlier reader would misread. */
export function withNeededFormat(before: SourceFile, after: SourceFile): SourceFile {
  const was = readDocument(before);
  if (!was || was.role === 'broken' || !hasNewFields(was.fields)) return after;
  const format = formatNeededBy(readDocument(after));
  return format > formatNeededBy(was) && format > Number(was.json.format ?? FIRST_FORMAT)
    ? { ...after, text: setInText(after.text, ['format'], format) }
    : after;
}
