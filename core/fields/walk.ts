import { isList, type Json, type JsonPath, valueAt } from '../base/json';
import type { Field, FieldSet, LeafField } from './field';
import type { FieldOfType } from './types/field-type';

/** One value among a document's, and those beside it. */
export interface FieldValue<Of> {
  readonly field: Of;
  readonly path: JsonPath;
  readonly value: Json | undefined;
  readonly siblings: Json;
}

/** Those of a type, and the lists that hold one. A level's thousands of boxes are then never looked at for a mesh. */
const leadingTo = (type: string, fields: FieldSet): [string, Field][] =>
  Object.entries(fields).filter(([, field]) =>
    field.type === 'list' ? leadingTo(type, field.item).length > 0 : field.type === type,
  );

/** Every value of one type of field, in the items of lists too. Paths start with `at`. */
export const valuesOfType = <Type extends LeafField['type']>(
  type: Type,
  fields: FieldSet,
  values: Json,
  at: JsonPath = [],
): FieldValue<FieldOfType<Type>>[] =>
  leadingTo(type, fields).flatMap(([key, field]) => {
    const [value, path] = [valueAt(values, [key]), [...at, key]];
    if (field.type !== 'list') return { field: field as FieldOfType<Type>, path, value, siblings: values };
    return isList(value) ? value.flatMap((item, index) => valuesOfType(type, field.item, item, [...path, index])) : [];
  });
