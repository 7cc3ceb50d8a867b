import { mappingOf, simulatedValues } from '#core/document/classes/simulated';
import type { ReadableDocument } from '#core/document/document';
import { GRAVITY } from '#core/fields/common';
import { dragNote, type FlightValues } from '#core/flight/movement-fields';
import type { Preview } from '../state/derived';

const DRAGS = ['QuadraticDrag', 'LinearDrag'];

/** What a field of drag, or a property that is mapped to one, comes to under the gravity on stage. */
export function flightNote(
  preview: Preview | null,
  document: ReadableDocument | undefined,
  key: string,
): string | null {
  if (document?.role !== 'asset') return null;
  const sources = mappingOf(document)?.sources;
  const drag = DRAGS.find((field) => (document.kind.class ? sources?.[field]?.reads[0] : field) === key);
  if (!drag) return null;
  const gravity = preview?.input.setup.gravity;
  // A kind with drag has all the fields of a flight.
  const values = simulatedValues(document) as FlightValues;
  return dragNote(drag, values, typeof gravity === 'number' ? gravity : GRAVITY.default);
}
