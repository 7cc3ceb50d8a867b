import { isObject, type Json, type JsonObject, own, quote } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import { namesInFormula, partsOfName } from '../../fields/arithmetic';
import type { Field, FieldSet } from '../../fields/field';
import { error, type Finding, isError } from '../../fields/finding';
import { withArticle } from '../../fields/format';
import { keyAtPath } from '../../fields/members';
import { type ReadResult, readField } from '../../fields/read';
import { didYouMean } from '../../fields/suggest';
import { spellingsOf, unitFactor } from '../../fields/units';
import type { AssetKind } from '../../kinds/kind';
import { neutralsOf, type PreviewMapping, type Source, sourceValue } from '../../kinds/mapping';
import { unitOfFormula } from './formula-unit';

export const PREVIEW_AS_KEY = 'previewAs';
export const PREVIEW_KEY = 'preview';

/** One entry of a class's `preview`, as its file holds it. */
export type SourceJson = { readonly from: string } | { readonly formula: string } | { readonly value: Json };

/** The key of the field that a person means by a name: the key itself, or the name as a formula writes it. */
export function keyNamed(fields: FieldSet, name: string): string | undefined {
  if (Object.hasOwn(fields, name)) return name;
  const parts = partsOfName(name);
  return parts && (keyAtPath(fields, parts) ?? (Object.hasOwn(fields, parts.join('.')) ? parts.join('.') : undefined));
}

function noSuchProperty(fields: FieldSet, name: string): string {
  const member = Object.keys(fields).find((key) => key.startsWith(`${name}.`));
  return member === undefined
    ? `The class has no property “${name}”.${didYouMean(name, Object.keys(fields))}`
    : `${name} is a struct. Name one of its members, such as ${member}.`;
}

const unitOf = (field: Field) => (field.type === 'curve' ? field.y.unit : 'unit' in field ? field.unit : '');

/** The types of property that can stand for a type of field, beside its own. */
const STAND_INS: Partial<Record<Field['type'], readonly Field['type'][]>> = {
  choice: ['text'],
  text: ['choice'],
  boolean: ['number'],
};

/** How many of a simulated field's unit one of a property's is, or why the one cannot feed the other. */
export function factorBetween(property: Field, field: Field): Result<number> {
  if (property.type !== field.type && !STAND_INS[field.type]?.includes(property.type)) {
    const [has, needs] = [property, field].map(({ type }) => withArticle(type === 'array' ? 'list' : type));
    return fail(`${property.label} is ${has}, and ${field.label} needs ${needs}.`);
  }
  const [from, to] = [unitOf(property), unitOf(field)];
  const isBare = (unit: string): boolean => unit === '' || unit === '×';
  const factor = from === to || isBare(from) ? 1 : unitFactor(to, from);
  // A count or a damage has no unit to convert to, so the game may call it what it likes, such as `rounds`.
  if (factor !== undefined || (['', 'hp'].includes(to) && spellingsOf(from).length === 0)) return succeed(factor ?? 1);
  return fail(
    `${property.label} is in ${from}, which does not convert to the ${to || 'plain number'} of ${field.label}. Use a formula.`,
  );
}

function readFrom(fields: FieldSet, field: Field, name: string): Result<Source> {
  const from = keyNamed(fields, name);
  if (from === undefined) return fail(noSuchProperty(fields, name));
  const factor = factorBetween(fields[from] as Field, field);
  return factor.ok ? succeed({ field, from, factor: factor.value, reads: [from] }) : factor;
}

function readFormula(fields: FieldSet, field: Field, formula: string): Result<Source> {
  if (field.type !== 'number' && field.type !== 'boolean')
    return fail(`A formula gives a number, and ${field.label} is ${withArticle(field.type)}.`);
  const used = namesInFormula(formula, field.type === 'number' ? field.unit : '');
  if (!used.ok) return used;
  const names: [string, string][] = [];
  for (const { name } of used.value) {
    const key = keyNamed(fields, name);
    if (key === undefined) return fail(noSuchProperty(fields, partsOfName(name)?.join('.') ?? name));
    if (!['number', 'boolean'].includes(fields[key]?.type ?? '')) return fail(`${key} is not a number.`);
    names.push([name, key]);
  }
  const source = { field, formula, names: Object.fromEntries(names), reads: [...new Set(names.map(([, key]) => key))] };
  const unit = unitOfFormula(fields, source);
  if (!unit.ok) return unit;
  const constant = names.length === 0 ? sourceValue(source, {}) : null;
  return constant && !constant.ok ? constant : succeed({ ...source, ...(unit.value && { unit: unit.value }) });
}

/** One mapping of a simulated `field`, over a class's `fields`. */
export function readMapping(fields: FieldSet, field: Field, stored: Json): Result<Source> {
  const { from, formula, value } = isObject(stored) && Object.keys(stored).length === 1 ? stored : ({} as JsonObject);
  if (typeof from === 'string') return readFrom(fields, field, from);
  if (typeof formula === 'string') return readFormula(fields, field, formula);
  if (value === undefined)
    return fail(`It must be one of {"from": "Name"}, {"formula": "Name * 2"} and {"value": 5}, not ${quote(stored)}.`);
  if (field.type === 'mesh') return fail('A mesh comes from a property of the type “mesh”, whose file is then loaded.');
  const read = readField(field, value);
  const fault = read.findings.find(isError);
  return fault ? fail(fault.message) : succeed({ field, value: read.value, reads: [] });
}

/**
 * Turns on each switch without which a mapped field would be hidden. Where two need one switch in different positions,
 * the first has its way. A switch turns on no other: to allow cooking is not to ask for a fuse.
 */
function withSwitches(neutrals: JsonObject, mapped: readonly Field[]): JsonObject {
  const needs = mapped.flatMap(({ type, visibleWhen = {} }) => (type === 'boolean' ? [] : Object.entries(visibleWhen)));
  const turned = needs.flatMap(([key, wanted]) =>
    typeof wanted === 'string' || wanted.some((value) => value === neutrals[key]) ? [] : [[key, wanted[0]]],
  );
  return { ...neutrals, ...Object.fromEntries(turned.reverse()) };
}

/** A class's `preview`, over its `fields`. A mapping that cannot be used is left out. */
export function readPreview(fields: FieldSet, kind: AssetKind, stored: Json = {}): ReadResult<PreviewMapping> {
  const findings: Finding[] = isObject(stored) ? [] : [error([], `The preview must be in { }, not ${quote(stored)}.`)];
  const sources = Object.entries(isObject(stored) ? stored : {}).flatMap(([key, mapping]) => {
    const field = own(kind.fields, key);
    const source = field
      ? readMapping(fields, field, mapping)
      : fail(`${withArticle(kind.id, 'A')} has no such field.${didYouMean(key, Object.keys(kind.fields))}`);
    if (source.ok) return [[key, source.value] as const];
    findings.push(error([key], `${key} cannot be mapped. ${source.error}`));
    return [];
  });
  const unmapped = withSwitches(
    neutralsOf(kind.fields),
    sources.map(([, { field }]) => field),
  );
  return { value: { sources: Object.fromEntries(sources), unmapped }, findings };
}
