import type { ReadableDocument } from '#core/document/document';
import { GRAVITY } from '#core/fields/common';
import { dragNote, type FlightValues } from '#core/flight/movement-fields';
import type { Preview } from '../state/derived';

/** What a field of drag comes to, under the gravity on stage. A built-in kind with drag has all the fields of a flight. */
export function flightNote(
  preview: Preview | null,
  document: ReadableDocument | undefined,
  key: string,
): string | null {
  if (document?.role !== 'asset' || document.kind.class || !key.endsWith('Drag')) return null;
  const gravity = preview?.input.setup.gravity;
  return dragNote(key, document.values as FlightValues, typeof gravity === 'number' ? gravity : GRAVITY.default);
}
