import { groupBy } from '#core/base/group-by';
import { type Json, type JsonPath, own, quote, sameData, startsWithPath, valueAt } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import { isOwn, LINKS_KEY, ownAt, storedAt } from '#core/document/document';
import type { Place } from '#core/document/edit/fields';
import { fittedNote } from '#core/document/fitted';
import { readableIn, rulesOf } from '#core/document/project';
import type { Diagnostic } from '#core/document/read/diagnostics';
import { defaultsUnder } from '#core/document/read/rules';
import { type IdleNote, idleNotesOn } from '#core/document/stage/idle-fields';
import type { FileId, Workspace } from '#core/document/workspace';
import { type Field, isVisible, type Origin } from '#core/fields/field';
import { isError, type Severity } from '#core/fields/finding';
import { formatNumber } from '#core/fields/format';
import { readField } from '#core/fields/read';
import { unitFactor } from '#core/fields/units';
import { roundTo } from '#core/math/scalar';
import { guessedKeys } from '#core/unreal/export/plan';
import { flightNote } from '../features/flight-note';
import { diagnosticsIn, previewOf, savedValueAt } from '../state/derived';
import type { EditorState } from '../state/editor';
import { RULES_NAME } from '../state/rules';
import type { Remark } from '../ui/Remarks';

/** Completes a sentence about a default. */
export const ORIGINS: Readonly<Record<Origin, string>> = {
  documented: 'documented in the game’s design',
  engine: 'the engine’s own',
  assumed: 'assumed by Arcbench',
};

/** A field at the top of a document. */
export interface InspectorRow {
  readonly key: string;
  readonly field: Field;
  readonly path: JsonPath;
  /** Where it is a member of a struct: that struct's label, and its own. */
  readonly member?: { readonly struct: string; readonly label: string };
}

/** Of a variant's field, or of a rule in a scenario. */
export interface Inheritance {
  readonly parent: string;
  /** The parent's. */
  readonly value: Json;
  readonly isOverridden: boolean;
}

export function inheritanceAt(workspace: Workspace, { id, path }: Place): Inheritance | null {
  const asset = readableIn(workspace, id);
  const [top, key, inner] = path;
  if (!asset || top !== asset.root[0] || typeof key !== 'string' || inner !== undefined) return null;
  if (asset.role === 'scenario' && own(asset.fields, key)?.rule) {
    const value = defaultsUnder(rulesOf(workspace), asset.fields)[key] ?? null;
    return { parent: RULES_NAME, value, isOverridden: isOwn(asset, key) };
  }
  if (asset.role !== 'asset' || !asset.base) return null;
  const { name, values } = asset.base.document;
  return { parent: name, value: values[key] ?? null, isOverridden: isOwn(asset, key) };
}

/** All that a row shows. It changes only with its own field. */
export interface FieldState {
  readonly value: Json;
  /** The file or an ancestor holds a value, good or bad. */
  readonly isSet: boolean;
  readonly inheritance: Inheritance | null;
  readonly badText: string | undefined;
  readonly unsaved: boolean;
  /** How it was fitted to a recording, if it was. */
  readonly fitted: string | null;
  readonly visible: boolean;
  readonly idle: IdleNote | null;
  /** What its value comes to. */
  readonly note: string | null;
  /** It is a value of the game's that is only our guess. */
  readonly assumed: boolean;
  readonly remarks: readonly Remark[];
}

const byFile = memoize((diagnostics: readonly Diagnostic[]) => groupBy(diagnostics, ({ entry }) => entry.id));

const diagnosticsOfFile = (state: EditorState, id: FileId) => byFile(diagnosticsIn(state)).get(id) ?? [];

export const remarksAt = (state: EditorState, { id, path }: Place): Remark[] =>
  diagnosticsOfFile(state, id)
    .filter((problem) => sameData(problem.path, path))
    .map(({ severity, message }) => ({ severity, message }));

const idleNotes = memoize(idleNotesOn);
const guesses = memoize(guessedKeys);

const inOtherUnit = (field: Field, value: Json | undefined): string | null =>
  field.type === 'number' && field.alsoIn && typeof value === 'number'
    ? `${formatNumber(roundTo(value / (unitFactor(field.unit, field.alsoIn) ?? 1), 0.1))} ${field.alsoIn}`
    : null;

export function fieldState(state: EditorState, place: Place, field: Field): FieldState {
  const document = readableIn(state.history.present, place.id);
  const within = place.path.slice(document?.root.length);
  const stored = storedAt(document, place.path);
  const remarks = remarksAt(state, place);
  const { value, findings } = readField(field, stored);
  const preview = previewOf(state);
  const bad = stored !== undefined && findings.some(isError);
  return {
    value,
    isSet: stored !== undefined,
    inheritance: inheritanceAt(state.history.present, place),
    badText: bad ? quote(stored) : undefined,
    unsaved: isUnsavedAt(state, place),
    fitted: document && within.length === 1 ? fittedNote(document, String(within[0])) : null,
    // A field with a problem shows itself, or the problem could not be mended.
    visible: remarks.length > 0 || isVisible(field, valueAt(document?.values, within.slice(0, -1))),
    remarks,
    idle: (preview && idleNotes(preview).find((note) => sameData(note.place, place))) ?? null,
    note: flightNote(preview, document, String(within[0])) ?? inOtherUnit(field, valueAt(document?.values, within)),
    assumed:
      stored === undefined &&
      document?.role === 'asset' &&
      within.length === 1 &&
      place.path[0] !== LINKS_KEY &&
      guesses(document).includes(String(within[0])),
  };
}

/** What the heading of a folded section tells of the fields that it hides. */
export interface Folded {
  /** The labels of those that unfolding would show. */
  readonly labels: readonly string[];
  readonly unsaved: boolean;
  /** How many of an asset's differ from their defaults, or how many a variant overrides. */
  readonly custom: number;
  readonly isVariant: boolean;
  readonly severity: Severity | null;
}

/** The worst diagnostic at or below any of these paths. */
export const severityWithin = (state: EditorState, id: FileId, paths: readonly JsonPath[]): Severity | null =>
  // Errors are listed first.
  diagnosticsOfFile(state, id).find(({ path }) => paths.some((start) => startsWithPath(path, start)))?.severity ?? null;

export function isUnsavedAt(state: EditorState, place: Place): boolean {
  const stored = ownAt(readableIn(state.history.present, place.id), place.path);
  return state.saved.has(place.id) && !sameData(stored, savedValueAt(state, place));
}

export function foldedState(state: EditorState, id: FileId, rows: readonly InspectorRow[]): Folded {
  const document = readableIn(state.history.present, id);
  const shown = rows.filter(
    ({ field, path }) => isVisible(field, document?.values) || severityWithin(state, id, [path]),
  );
  const isCustom = ({ key, field, path }: InspectorRow): boolean =>
    document?.role === 'asset' &&
    path[0] !== LINKS_KEY &&
    (document.base ? isOwn(document, key) : !sameData(document.values[key], field.default));
  return {
    labels: shown.map(({ field }) => field.label),
    unsaved: shown.some(({ path }) => isUnsavedAt(state, { id, path })),
    isVariant: document?.role === 'asset' && document.base !== null,
    custom: shown.filter(isCustom).length,
    severity: severityWithin(
      state,
      id,
      rows.map(({ path }) => path),
    ),
  };
}
