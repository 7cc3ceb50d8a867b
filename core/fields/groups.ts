import { type JsonObject, sameData } from '../base/json';
import { defaultsOf, type Field, type FieldSet, isVisible } from './field';

export interface FieldGroup<Row> {
  readonly title: string;
  /** Always shown. */
  readonly tuned: readonly Row[];
  /** Shown when the group is unfolded. */
  readonly rest: readonly Row[];
}

/** Fields as the inspector lists them: the groups with a tuned field, then the others, each in the order declared. */
export function groupFields<Row extends { readonly field: Field }>(rows: readonly Row[]): FieldGroup<Row>[] {
  return [...new Set(rows.map(({ field }) => field.group))]
    .map((title) => {
      const members = rows.filter(({ field }) => field.group === title);
      return {
        title,
        tuned: members.filter(({ field }) => field.tuned),
        rest: members.filter(({ field }) => !field.tuned),
      };
    })
    .sort((a, b) => Math.sign(b.tuned.length) - Math.sign(a.tuned.length));
}

/** An opt-in field is in use once it is off its default, or another's value has revealed it. Its group shows it even when folded. */
export function isInUse(fields: FieldSet, key: string, values: JsonObject): boolean {
  const field = fields[key];
  if (!field?.optIn || !isVisible(field, values)) return false;
  return !sameData(values[key], field.default) || !isVisible(field, defaultsOf(fields));
}
