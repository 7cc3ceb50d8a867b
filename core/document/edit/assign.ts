import { type Json, own, valueAt } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import { parseEntry } from '../../fields/values';
import { fieldIn, LINKS_KEY, noSuchField, whyBroken } from '../document';
import { findEntry, type Project } from '../project';
import type { Place } from './fields';

/** A field named as on the command line, and a value as a person types it. */
export interface Assignment {
  readonly document: string;
  readonly field: string;
  readonly text: string;
}

/** Splits `Asset.Field=value`. A document's name may hold dots, and a value may hold anything. */
export function parseAssignment(argument: string): Assignment | null {
  const [, document, field, text] = /^(.+?)\.([^.=]+)=(.*)$/s.exec(argument) ?? [];
  return document && field && text !== undefined ? { document, field, text } : null;
}

/** No name holds a `*`, so one that does is a pattern. It stands for each document that matches and has the field. */
export function expandAssignment({ entries }: Project, assignment: Assignment): Assignment[] {
  if (!assignment.document.includes('*')) return [assignment];
  const pieces = assignment.document
    .normalize()
    .split(/\*+/)
    .map((piece) => piece.replace(/\W/g, '\\$&'));
  const pattern = new RegExp(`^${pieces.join('.*')}$`, 's');
  const matching = entries.filter(
    ({ document }) =>
      document.role !== 'broken' && pattern.test(document.name) && own(document.fields, assignment.field),
  );
  return matching.length > 0
    ? matching.map(({ document }) => ({ ...assignment, document: document.name }))
    : [assignment];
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

  const isLink = document.role === 'asset' && own(document.kind.links ?? {}, assignment.field) !== undefined;
  const path = [...(isLink ? [LINKS_KEY] : document.root), assignment.field];
  const field = fieldIn(document, path);
  if (!field) return fail(noSuchField(document, assignment.field));
  if (field.type === 'list') return fail(`${field.label} is a list. Change it in the editor or in the file.`);
  const value = parseEntry(field, assignment.text, valueAt(document.values, [assignment.field]));
  return value.ok ? succeed({ id, path, value: value.value }) : value;
}
