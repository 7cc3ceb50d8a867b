import { type Json, type JsonObject, own } from '../base/json';
import { memoize } from '../base/memoize';
import { fail, type Result, succeed } from '../base/result';
import { evaluate } from '../fields/arithmetic';
import type { Field, FieldSet, LeafField } from '../fields/field';
import type { Unit } from '../fields/units';
import { checkValue, fromForeign } from '../fields/values';
import { clamp, tidy } from '../math/scalar';
import { IDENTITY } from '../math/transform';

/** Where a simulated field gets its value. `reads` holds the keys of the class's fields that it depends on. */
export type Source = { readonly field: Field; readonly reads: readonly string[] } & (
  | {
      readonly from: string;
      /** How many of the simulated field's unit one of the property's is. */
      readonly factor: number;
    }
  | {
      readonly formula: string;
      /** From each name as the formula writes it to its key. */
      readonly names: Readonly<Record<string, string>>;
      /** The unit of its result, where that is its properties' and not the field's. */
      readonly unit?: Unit;
    }
  | { readonly value: Json }
);

/** From a class's values to a built-in kind's. It is plain data, so that it can be sent to a worker. */
export interface PreviewMapping {
  /** By the key of a simulated field. */
  readonly sources: Readonly<Record<string, Source>>;
  /** Every simulated field while it is not mapped, with the switches on that the mapped ones need. */
  readonly unmapped: JsonObject;
}

/** The value that has no effect, for a field whose default is one game's choice. */
function emptyOf(field: Field): Json {
  if (field.type === 'number') return clamp(0, ...field.limit);
  if (field.type === 'vector') return field.default.map(() => clamp(0, ...field.limit));
  if (field.type === 'boolean') return false;
  if (field.type === 'transform') return IDENTITY;
  return field.type === 'reference' || field.type === 'tag' ? 'None' : field.default;
}

/** What a field is for a class that does not map it. */
export const neutralOf = (field: Field): Json =>
  field.neutral ?? (field.origin === 'documented' ? emptyOf(field) : field.default);

export const neutralsOf = memoize(
  (fields: FieldSet): JsonObject =>
    Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, neutralOf(field)])),
);

const times = (value: Json, factor: number): Json =>
  Array.isArray(value)
    ? value.map((part) => times(part, factor))
    : typeof value === 'number'
      ? tidy(value * factor)
      : value;

/** Only a curve's y has the property's unit. */
export const scaled = (field: Field, value: Json, factor: number): Json => {
  if (factor === 1) return value;
  if (field.type !== 'curve' || !Array.isArray(value)) return times(value, factor);
  return value.map(([x, y, shape]) => {
    const slopes = Object.entries((shape ?? {}) as JsonObject).map(([key, part]) => [key, times(part, factor)]);
    return [x, times(y, factor), ...(shape ? [Object.fromEntries(slopes)] : [])];
  });
};

/** One simulated field's value, or why an asset's values give it none. */
export function sourceValue(source: Source, values: JsonObject): Result<Json> {
  if ('value' in source) return succeed(source.value);
  const field = source.field as LeafField;
  if ('from' in source) {
    const value = scaled(field, own(values, source.from) ?? null, source.factor);
    return field.type === 'choice' || field.type === 'boolean' ? fromForeign(field, value) : checkValue(field, value);
  }
  const unit = field.type === 'number' ? field.unit : '';
  const result = evaluate(source.formula, unit, source.unit, (name) =>
    Number(own(values, own(source.names, name) ?? '')),
  );
  if (!result.ok) return fail(`${field.label} is “${source.formula}”. ${result.error}`);
  return checkValue(field, field.type === 'boolean' ? result.value !== 0 : result.value);
}

/** The values that an asset of a class is simulated with. A field whose source fails stays as if it were not mapped. */
export function mappedValues({ sources, unmapped }: PreviewMapping, values: JsonObject): JsonObject {
  const mapped: Record<string, Json> = { ...unmapped };
  for (const [key, source] of Object.entries(sources)) {
    const value = sourceValue(source, values);
    if (value.ok) mapped[key] = value.value;
  }
  return mapped;
}
