import { formatPath, isList, isObject, type Json, type JsonPath, valueAt } from '../base/json';
import { type FieldSet, fieldAt } from '../fields/field';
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

/** The path that is written as `wanted`, among those that go on from `path`. Only what is there, or is declared, counts. */
function pathBelow(fields: FieldSet, values: Json, path: JsonPath, wanted: string): JsonPath | undefined {
  const written = formatPath(path);
  if (!wanted.startsWith(written)) return undefined;
  const [field, value] = [fieldAt(fields, path), valueAt(values, path)];
  if (written === wanted) return field && path;
  const index = isList(value) && /^\[(\d+)\]/.exec(wanted.slice(written.length))?.[1];
  const names = isObject(value) ? Object.keys({ ...value, ...(field?.type === 'struct' && field.members) }) : [];
  const steps = index && Number(index) < value.length ? [Number(index)] : names;
  return steps.map((step) => pathBelow(fields, values, [...path, step], wanted)).find(Boolean);
}

/** Where among a document's values a field is, or a part of one such as `Loot[0].Odds`. */
export function pathIn(document: Document, field: string): JsonPath | undefined {
  const key = keyIn(document, field);
  if (key !== undefined) return [key];
  return document.role === 'broken' ? undefined : pathBelow(document.fields, document.values, [], field);
}

/**
 * Both a document's name and a field's may hold dots, so the project decides where one ends. Failing a field that is
 * there, it is a document that is there, so that the error is about the field.
 */
export function partName({ byName }: Project, name: string): FieldName | undefined {
  const partings = partingsOf(name);
  const named = ({ document }: FieldName) => byName.get(document.normalize()) ?? [];
  return (
    partings.find((parting) => named(parting).some(({ document }) => pathIn(document, parting.field))) ??
    partings.find((parting) => named(parting).length > 0) ??
    partings[0]
  );
}
