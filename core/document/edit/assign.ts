import { isList, type Json, own, valueAt } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import { parseQuantity } from '../../fields/entry';
import { parseEntry } from '../../fields/values';
import { fieldIn, LINKS_KEY, noSuchField, type ReadableDocument, whyBroken } from '../document';
import { type FieldName, partingsOf, partName, pathIn } from '../field-names';
import { findEntry, type Project } from '../project';
import type { Place } from './fields';

/** A field named as on the command line, and a value as a person types it. */
export interface Assignment extends FieldName {
  readonly text: string;
}

/** Equals signs that may end a name. Any later one is in the value. */
const MOST_SIGNS = 4;

/** No name holds a `*`, so one that does is a pattern. It stands for each document that matches and has the field. */
function documentsFor({ entries, byName }: Project, { document: name, field }: FieldName): string[] {
  const pieces = name
    .normalize()
    .split(/\*+/)
    .map((piece) => piece.replace(/\W/g, '\\$&'));
  const pattern = new RegExp(`^${pieces.join('.*')}$`, 's');
  return (name.includes('*') ? entries : (byName.get(name.normalize()) ?? []).slice(0, 1)).flatMap(({ document }) =>
    pattern.test(document.name) && pathIn(document, field) ? document.name : [],
  );
}

/**
 * Reads `Asset.Field=value`, as one assignment for each document that it names. A name may hold dots and equals signs,
 * and a value may hold anything. There are none where the text is not of that form.
 */
export function assignmentsIn(project: Project, argument: string): Assignment[] {
  const sides = [...argument.matchAll(/=/g)]
    .slice(0, MOST_SIGNS)
    .map(({ index }) => ({ name: argument.slice(0, index), text: argument.slice(index + 1) }));
  for (const { name, text } of sides) {
    for (const parting of partingsOf(name)) {
      const documents = documentsFor(project, parting);
      if (documents.length > 0) return documents.map((document) => ({ ...parting, document, text }));
    }
  }
  return sides
    .flatMap(({ name, text }) => [partName(project, name) ?? []].flat().map((one) => ({ ...one, text })))
    .slice(0, 1);
}

/** One axis of a vector, such as `Offset.Z`, which a table writes as a struct's member. Undefined where it names none. */
function axisAssignment(document: ReadableDocument, { field: name, text }: Assignment) {
  const dot = name.lastIndexOf('.');
  const inner = dot > 0 ? pathIn(document, name.slice(0, dot)) : undefined;
  if (!inner) return undefined;
  const path = [...document.root, ...inner];
  const [field, vector] = [fieldIn(document, path), valueAt(document.values, inner)];
  const axis = field?.type === 'vector' ? field.axes.indexOf(name.slice(dot + 1)) : -1;
  if (field?.type !== 'vector' || axis < 0 || !isList(vector)) return undefined;
  const amount = parseQuantity(field, text, Number(vector[axis]));
  return amount.ok ? succeed({ path, value: vector.with(axis, amount.value) }) : amount;
}

/** Where an assignment writes, and what. */
export function resolveAssignment(project: Project, assignment: Assignment): Result<Place & { readonly value: Json }> {
  const found = findEntry(project, assignment.document);
  if (!found.ok && assignment.document.includes('*')) {
    return fail(`No document that matches “${assignment.document}” has a field “${assignment.field}”.`);
  }
  if (!found.ok) return found;
  const { id, document } = found.value;
  if (document.role === 'broken') return fail(whyBroken(document));

  const inner = pathIn(document, assignment.field);
  const axis = inner ? undefined : axisAssignment(document, assignment);
  if (axis) return axis.ok ? succeed({ id, ...axis.value }) : axis;
  const isLink = !inner && document.role === 'asset' && own(document.kind.links ?? {}, assignment.field) !== undefined;
  const path = [...(isLink ? [LINKS_KEY] : document.root), ...(inner ?? [assignment.field])];
  const field = fieldIn(document, path);
  if (!field) return fail(noSuchField(document, assignment.field));
  if (field.type === 'list') return fail(`${field.label} is a list. Change it in the editor or in the file.`);
  const value = parseEntry(field, assignment.text, inner && valueAt(document.values, inner));
  if (value.ok) return succeed({ id, path, value: value.value });
  const className = document.role === 'asset' && document.kind.class && document.kind.id;
  const isOnlyWhole =
    className && field.type === 'number' && parseQuantity({ ...field, integer: undefined }, assignment.text).ok;
  return isOnlyWhole
    ? fail(`${value.error} If it is a float in your game, make its type “number” in the class ${className}.`)
    : value;
}
