import { isObject, type JsonObject, type JsonPath, own, valueAt } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import { isError } from '../../fields/finding';
import { withArticle } from '../../fields/format';
import { bracketed, pathOfKey } from '../../fields/members';
import { didYouMean } from '../../fields/suggest';
import { intervalFactor } from '../../fields/units';
import { PROPERTIES_KEY } from '../classes/property';
import { PREVIEW_AS_KEY, PREVIEW_KEY, type SourceJson } from '../classes/read-preview';
import { CLASS_KIND, type ClassDocument, FORMAT } from '../document';
import { entryOf, hasRole } from '../project';
import { type FileId, type Workspace, withFile } from '../workspace';
import { removeEmptied, removeFromText, replaceInText, setInText } from './text';

// Edits of a class. Each gives the whole workspace after it, so it is one step of undo, or else says why it is refused.

export const blankClass = (previewAs?: string): JsonObject => ({
  format: FORMAT,
  kind: CLASS_KIND,
  ...(previewAs !== undefined && { [PREVIEW_AS_KEY]: previewAs }),
  [PROPERTIES_KEY]: {},
});

export function classIn(workspace: Workspace, id: FileId): ClassDocument | undefined {
  const entry = entryOf(workspace, id);
  return hasRole('class')(entry) ? entry.document : undefined;
}

export const NOT_A_CLASS = 'That class is gone, or cannot be read.';

const placeOf = (path: JsonPath): string => JSON.stringify(path);

/** The errors that a class has in `after` and did not have in `before`. */
function newErrors(before: Workspace, after: Workspace, id: FileId) {
  const errorsIn = (workspace: Workspace) => classIn(workspace, id)?.findings.filter(isError) ?? [];
  const known = new Set(errorsIn(before).map(({ path }) => placeOf(path)));
  return errorsIn(after).filter(({ path }) => !known.has(placeOf(path)));
}

export function withText(workspace: Workspace, id: FileId, edit: (text: string) => string): Workspace {
  const file = workspace.get(id);
  return file ? withFile(workspace, id, { ...file, text: edit(file.text) }) : workspace;
}

/** `after`, unless the edit has given the class an error. */
export function ifStillSound(before: Workspace, after: Workspace, id: FileId): Result<Workspace> {
  const [fault] = newErrors(before, after, id);
  return fault ? fail(fault.message) : succeed(after);
}

/** `after`, without the mappings that the edit has broken. Their fields are then neutral. */
export const withoutBrokenMappings = (before: Workspace, after: Workspace, id: FileId): Workspace =>
  withText(after, id, (text) =>
    newErrors(before, after, id)
      .filter(({ path }) => path[0] === PREVIEW_KEY && path.length === 2)
      .reduce((edited, { path }) => removeEmptied(edited, path, 1), text),
  );

/** Maps one simulated field, or with undefined makes it neutral again. */
export function setMapping(
  workspace: Workspace,
  id: FileId,
  key: string,
  source: SourceJson | undefined,
): Result<Workspace> {
  if (!classIn(workspace, id)) return fail(NOT_A_CLASS);
  const path = [PREVIEW_KEY, key];
  if (!source) return succeed(withText(workspace, id, (text) => removeEmptied(text, path, 1)));
  const after = withText(workspace, id, (text) => replaceInText(text, path, source));
  const edited = classIn(after, id);
  const kind = edited?.declares.class?.preview?.kind;
  if (!kind) return fail('Choose what the class is previewed as first.');
  if (!own(kind.fields, key))
    return fail(`${withArticle(kind.id, 'A')} has no field “${key}”.${didYouMean(key, Object.keys(kind.fields))}`);
  const fault = edited.findings.find((finding) => isError(finding) && placeOf(finding.path) === placeOf(path));
  return fault ? fail(fault.message) : succeed(after);
}

/** Maps a field from a property. A rate that the game keeps as the time from one to the next gets the formula for that. */
export function mapProperty(workspace: Workspace, id: FileId, key: string, from: string): Result<Workspace> {
  const { fields = {}, class: declared } = classIn(workspace, id)?.declares ?? {};
  const [property, field] = [own(fields, from), own(declared?.preview?.kind.fields ?? {}, key)];
  const seconds = property?.type === 'number' && field?.type === 'number' && intervalFactor(field.unit, property.unit);
  const name = pathOfKey(fields, from).map(bracketed).join('.');
  return setMapping(workspace, id, key, seconds ? { formula: `${1 / seconds} / ${name}` } : { from });
}

/** The mappings of the fields that the new kind has too are kept. Null is no preview. */
export function setPreviewAs(workspace: Workspace, id: FileId, kind: string | null): Result<Workspace> {
  const document = classIn(workspace, id);
  if (!document) return fail(NOT_A_CLASS);
  if (kind === null)
    return succeed(
      withText(workspace, id, (text) => removeFromText(removeFromText(text, [PREVIEW_KEY]), [PREVIEW_AS_KEY])),
    );
  const after = withText(workspace, id, (text) => setInText(text, [PREVIEW_AS_KEY], kind));
  const fault = classIn(after, id)?.findings.find(({ path }) => path[0] === PREVIEW_AS_KEY);
  return fault ? fail(fault.message) : succeed(withoutBrokenMappings(workspace, after, id));
}

/** As the class's file holds it. Undefined where the field is not mapped. */
export function mappingIn({ json }: Pick<ClassDocument, 'json'>, key: string): SourceJson | undefined {
  const stored = valueAt(json, [PREVIEW_KEY, key]);
  return isObject(stored) ? (stored as SourceJson) : undefined;
}
