import { parseEntry } from '../fields/entry';
import { didYouMean } from '../fields/suggest';
import { type Json, own, valueAt } from '../json';
import { fail, type Result, succeed } from '../result';
import type { Place } from './edit-fields';
import { findEntry, type Project } from './project';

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

/** Where an assignment writes, and what. */
export function resolveAssignment(project: Project, assignment: Assignment): Result<Place & { readonly value: Json }> {
  const found = findEntry(project, assignment.document);
  if (!found.ok) return found;
  const { id, document } = found.value;
  if (document.role === 'broken') return fail(document.findings.map(({ message }) => message).join(' '));

  const field = own(document.fields, assignment.field);
  if (!field) {
    return fail(
      `${document.name} has no field “${assignment.field}”.${didYouMean(assignment.field, Object.keys(document.fields))}`,
    );
  }
  if (field.type === 'list') return fail(`${field.label} is a list. Change it in the editor or in the file.`);
  const value = parseEntry(field, assignment.text, valueAt(document.values, [assignment.field]));
  return value.ok ? succeed({ id, path: [...document.root, assignment.field], value: value.value }) : value;
}
