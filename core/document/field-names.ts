import { keyNamed } from './classes/read-preview';
import type { Document } from './document';
import type { Project } from './project';

/** A field as a command names it: `Frag.FuseTime`, `M67.Damage.Base`. */
export interface FieldName {
  readonly document: string;
  readonly field: string;
}

/** Every way to part a name at a dot, the longest document first. */
export const partingsOf = (name: string): FieldName[] =>
  [...name.matchAll(/(?<=.)\.(?=.)/gs)]
    .map(({ index }) => ({ document: name.slice(0, index), field: name.slice(index + 1) }))
    .reverse();

export const keyIn = (document: Document, field: string): string | undefined =>
  document.role === 'broken' ? undefined : keyNamed(document.fields, field);

/**
 * Both a document's name and a field's may hold dots, so the project decides where one ends. Failing a field that is
 * there, it is a document that is there, so that the error is about the field.
 */
export function partName({ byName }: Project, name: string): FieldName | undefined {
  const partings = partingsOf(name);
  const named = ({ document }: FieldName) => byName.get(document.normalize()) ?? [];
  return (
    partings.find((parting) => named(parting).some(({ document }) => keyIn(document, parting.field) !== undefined)) ??
    partings.find((parting) => named(parting).length > 0) ??
    partings[0]
  );
}
