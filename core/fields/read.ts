import { isList, isObject, type Json, type JsonObject, quote } from '../base/json';
import { LIMITS } from '../base/limits';
import { defaultsOf, type Field, type FieldSet } from './field';
import { error, type Finding, firstFindings, MOST_FINDINGS, moreFindings, under, warning } from './finding';
import { formatCount } from './format';
import { didYouMean, suggest } from './suggest';
import { checkValue } from './values';

export interface ReadResult<Value = JsonObject> {
  /** Always usable: whatever is absent or bad has its default. */
  readonly value: Value;
  readonly findings: readonly Finding[];
}

/** Reads a stored object through its descriptors. `otherKeys` are read by the caller, and so are not unknown. */
export function readFields(fields: FieldSet, stored: Json | undefined, otherKeys: readonly string[] = []): ReadResult {
  if (!isObject(stored)) {
    const findings = stored === undefined ? [] : [error([], `Expected an object in { }, not ${quote(stored)}.`)];
    return { value: defaultsOf(fields), findings };
  }
  const value: Record<string, Json> = { ...defaultsOf(fields) };
  const findings: Finding[] = [];
  for (const key of Object.keys(fields)) {
    if (!Object.hasOwn(stored, key)) continue;
    const reading = readField(fields[key] as Field, stored[key]);
    value[key] = reading.value;
    for (const finding of under([key], reading.findings)) findings.push(finding);
  }
  const allKnown = Object.keys(stored).every((key) => Object.hasOwn(fields, key));
  return {
    value,
    findings: allKnown ? findings : [...findings, ...unknownKeys(stored, [...Object.keys(fields), ...otherKeys])],
  };
}

export function readField(field: Field, stored: Json | undefined): ReadResult<Json> {
  if (stored === undefined) return { value: field.default, findings: [] };
  if (field.type !== 'list') {
    const checked = checkValue(field, stored);
    return checked.ok
      ? { value: checked.value, findings: [] }
      : { value: field.default, findings: [error([], checked.error)] };
  }
  if (!isList(stored)) {
    return {
      value: field.default,
      findings: [error([], `${field.label} must be a list in [ ], not ${quote(stored)}.`)],
    };
  }
  if (stored.length > LIMITS.items) {
    const message = `${field.label} has more than the limit of ${formatCount(LIMITS.items)} items. Remove some.`;
    return { value: field.default, findings: [error([], message)] };
  }
  const items = stored.map((item) => readFields(field.item, item));
  return {
    value: items.map(({ value }) => value),
    findings: firstFindings(items.flatMap(({ findings }, index) => under([index], findings))),
  };
}

export function unknownKeys(stored: JsonObject, known: readonly string[]): Finding[] {
  const unknown = Object.keys(stored).filter((key) => !known.includes(key));
  const listed = unknown.slice(0, MOST_FINDINGS).map((key): Finding => {
    const meant = suggest(key, known);
    return {
      ...warning(
        [key],
        `Unknown key “${key}”: it stays in the file, but is not simulated or exported.${didYouMean(key, known)}`,
      ),
      unknownKey: { renameTo: meant !== undefined && !Object.hasOwn(stored, meant) ? meant : undefined },
    };
  });
  return unknown.length > listed.length ? [...listed, moreFindings('warning', unknown.length - listed.length)] : listed;
}
