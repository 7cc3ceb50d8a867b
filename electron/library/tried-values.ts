import { z } from 'zod';
import { isList, isObject, type Json, type JsonPath, valueAt } from '#core/base/json';
import { fail, type Result, succeed } from '#core/base/result';
import { noSuchField, storedOrDefaultAt, storedPath, whyBroken } from '#core/document/document';
import type { Place } from '#core/document/edit/fields';
import { partName, pathIn } from '#core/document/field-names';
import { entryOf, findEntry, type Project, projectOf } from '#core/document/project';
import { type Workspace, withFile } from '#core/document/workspace';
import { ArcbenchError } from './error';
import { refusal } from './failure';
import type { Diagnostic, TriedValues } from './types';

/** One tried value's document, and how to blame it. */
export interface TriedDocument {
  readonly id: Place['id'];
  readonly where: Pick<Diagnostic, 'document' | 'field' | 'file'>;
}

function placeOf(project: Project, workspace: Workspace, name: string, field: string): Result<Place> {
  const found = findEntry(project, name);
  if (!found.ok) return found;
  const { id, document } = entryOf(workspace, found.value.id) ?? found.value;
  if (document.role === 'broken') return fail(whyBroken(document));

  const inner = pathIn(document, field);
  return inner ? succeed({ id, path: [...document.root, ...inner] }) : fail(noSuchField(document, field));
}

/** It replaces a value whole. An edit of the text would keep the parts of the old one that the new one lacks. */
function replaced(holder: Json | undefined, [key, ...rest]: JsonPath, value: Json): Json {
  if (key === undefined) return value;
  const inner = replaced(valueAt(holder, [key]), rest, value);
  if (isList(holder) && typeof key === 'number') return holder.with(key, inner);
  return holder === undefined || isObject(holder) ? { ...holder, [key]: inner } : holder;
}

/** Writes the values into copies of their files, so that they are then read and checked exactly as saved ones are. */
export function withTriedValues(
  saved: Workspace,
  tried: TriedValues,
): { workspace: Workspace; trials: TriedDocument[] } {
  const project = projectOf(saved);
  const trials: TriedDocument[] = [];
  const refusals: Diagnostic[] = [];
  let workspace = saved;
  // A whole list goes in before any value of one of its items.
  for (const [key, value] of Object.entries(tried).sort(([a], [b]) => a.length - b.length)) {
    const { document: name = '', field = '' } = partName(project, key) ?? {};
    const place = name ? placeOf(project, workspace, name, field) : fail(`“${key}” is not of the form Asset.Field.`);
    const document = place.ok ? entryOf(workspace, place.value.id)?.document : undefined;
    const where = { document: name, field, file: document?.file.path ?? '' };
    if (!place.ok) refusals.push(refusal(place.error, where));
    else if (!z.json().safeParse(value).success)
      refusals.push(refusal(`${key} must be a value that a JSON file can hold, with finite numbers.`, where));
    else if (document && document.role !== 'broken') {
      // An item of an inherited list is tried in a copy of that list.
      const whole = place.value.path.slice(0, document.root.length + 1);
      const inner = replaced(storedOrDefaultAt(document, whole), place.value.path.slice(whole.length), value);
      const text = JSON.stringify(replaced(document.json, storedPath(document, whole), inner));
      workspace = withFile(workspace, place.value.id, { ...document.file, text });
      trials.push({ id: place.value.id, where });
    }
  }
  if (refusals.length > 0) throw new ArcbenchError(refusals);
  return { workspace, trials };
}
