import type { Place } from '#core/document/edit-fields';
import { fittedNote } from '#core/document/fitted';
import { type Field, isVisible, type Origin } from '#core/fields/field';
import { isError, type Severity } from '#core/fields/finding';
import { readField } from '#core/fields/read';
import { type Json, quote, sameData, valueAt } from '#core/json';
import { diagnosticsIn, readableIn, savedValueAt } from '../state/derived';
import type { EditorState } from '../state/editor';

export const ORIGINS: Readonly<Record<Origin, { readonly letter: string; readonly meaning: string }>> = {
  documented: { letter: 'D', meaning: 'documented in the game’s design' },
  engine: { letter: 'E', meaning: 'the engine’s own' },
  assumed: { letter: 'A', meaning: 'assumed by Arcbench' },
};

export interface Remark {
  readonly severity: Severity;
  readonly message: string;
}

/** All that a row shows. It changes only with its own field. */
export interface FieldState {
  readonly value: Json;
  /** The file holds a value, good or bad. */
  readonly isSet: boolean;
  readonly badText: string | undefined;
  readonly unsaved: boolean;
  /** How it was fitted to a recording, if it was. */
  readonly fitted: string | null;
  readonly visible: boolean;
  readonly remarks: readonly Remark[];
}

export function remarksAt(state: EditorState, { id, path }: Place): Remark[] {
  return diagnosticsIn(state)
    .filter((problem) => problem.entry.id === id && sameData(problem.path, path))
    .map(({ severity, message }) => ({ severity, message }));
}

export function fieldState(state: EditorState, place: Place, field: Field): FieldState {
  const document = readableIn(state.history.present, place.id);
  const within = place.path.slice(document?.root.length);
  const stored = valueAt(document?.json, place.path);
  const remarks = remarksAt(state, place);
  const { value, findings } = readField(field, stored);
  const bad = stored !== undefined && findings.some(isError);
  return {
    value,
    isSet: stored !== undefined,
    badText: bad ? quote(stored) : undefined,
    unsaved: state.saved.has(place.id) && !sameData(stored, savedValueAt(state, place)),
    fitted: document && within.length === 1 ? fittedNote(document, String(within[0])) : null,
    // A field with a problem shows itself, or the problem could not be mended.
    visible: remarks.length > 0 || isVisible(field, valueAt(document?.values, within.slice(0, -1))),
    remarks,
  };
}
