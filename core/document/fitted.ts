import { isObject, valueAt } from '../base/json';
import { roundTo } from '../math/scalar';
import { FITTED_KEY, ownAt, type ReadableDocument } from './document';
import type { Change, Place } from './edit/fields';

/** The change that sets a value, and the one that records where it came from. */
export const fittedChanges = ({ id, path }: Place, value: number, to: string, rmsError: number): Change[] => [
  { id, path, value },
  { id, path: [FITTED_KEY, String(path.at(-1))], value: { value, to, rmsError: roundTo(rmsError, 0.01) } },
];

/** How a field's value was fitted, in words. It is null once the value has been changed again. */
export function fittedNote(document: ReadableDocument, key: string): string | null {
  const record = valueAt(document.json, [FITTED_KEY, key]);
  if (!isObject(record) || record.value !== ownAt(document, [...document.root, key])) return null;
  return `Fitted to ${record.to}, to within ${record.rmsError} cm.`;
}
