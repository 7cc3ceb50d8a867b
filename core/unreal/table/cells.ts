import { type Node, parseTree } from 'jsonc-parser';
import { type Json, orderedObject, own, quote } from '../../base/json';
import type { Field, LeafField } from '../../fields/field';
import { jsonOf, type Part, readPropertyText, type Written } from '../../fields/property-text';
import { checkValue, fromForeign, toStored } from '../../fields/values';
import { narrow } from '../../fields/written-number';
import { BLANK } from '../../sheets/sort-lines';

// A cell of a team's table, as it was written and as its property holds it.

/** In a CSV, a cell is Unreal's property text. */
export type TableFormat = 'csv' | 'json';

export const leafOf = (text: string): Written => ({ form: 'leaf', text, value: text, isBare: true });

/** What does not read as a struct or an array is text. */
export function writtenInCsv(text: string): Written {
  const read = /^\s*\(/.test(text) ? readPropertyText(text) : undefined;
  return read?.ok ? { ...read.value, text } : leafOf(text);
}

/** The text must be strict JSON. */
export function writtenInJson(source: string): Written {
  function writtenAt({ type, offset, length, value, children = [] }: Node): Written {
    const text = source.slice(offset, offset + length);
    if (type !== 'object' && type !== 'array') return { form: 'leaf', text, value };
    let at = offset + 1;
    const parts = children.map((child): Part => {
      const [name, held = child] = type === 'object' ? (child.children ?? []) : [];
      const gap = source.slice(at, child.offset).replace(/^\s*,/, '');
      at = child.offset + child.length;
      return { gap, key: name?.value ?? '', label: source.slice(child.offset, held.offset), written: writtenAt(held) };
    });
    return { form: type === 'object' ? 'struct' : 'list', text, parts, end: source.slice(at, offset + length) };
  }
  const root = parseTree(source);
  return root ? writtenAt(root) : { form: 'leaf', text: 'null', value: null };
}

export const writtenIn = (text: string, format: TableFormat): Written =>
  format === 'csv' ? writtenInCsv(text) : writtenInJson(text);

export const partsOf = (written: Written | undefined): readonly Part[] =>
  written && written.form !== 'leaf' ? written.parts : [];

/** `007` is a name, and so is a run of digits that is too long for a number to hold. */
const NUMBER = /^\s*[+-]?(?!0\d|\d{16,}\s*$)(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?f?\s*$/i;

/** What a leaf is by its spelling alone. */
export function scalarOf(written: Written): Json | undefined {
  if (written.form !== 'leaf') return undefined;
  const { text, value, isBare } = written;
  if (!isBare) return typeof value === 'number' ? narrow(value) : value;
  if (NUMBER.test(text)) return narrow(Number.parseFloat(text));
  return /^\s*(true|false)\s*$/i.test(text) ? /true/i.test(text) : value;
}

/** JSON's null, or in a CSV a blank, a dash or N/A. Only a text takes those last as its value. */
export const isVacant = (written: Written): boolean =>
  written.form === 'leaf' &&
  (written.isBare ? written.text.trim() === '' || BLANK.test(written.text) : written.value === null);

/** A map in property text is a list of pairs: `(("Crit", 0.2),("Range", 3))`. */
export function pairsIn(written: Written): readonly Part[] | undefined {
  const pairs = partsOf(written).flatMap(({ gap, written: pair }) => {
    const [name, held, ...more] = pair.form === 'list' ? pair.parts : [];
    if (!name || !held || more.length > 0) return [];
    const key = name.written.form === 'leaf' ? String(name.written.value) : name.written.text;
    return { gap, key, label: `(${name.written.text},${held.gap}`, written: held.written };
  });
  const isMap = written.form === 'list' && new Set(pairs.map(({ key }) => key)).size === written.parts.length;
  return isMap ? pairs : undefined;
}

/** The types whose value the game writes as a struct of its own. */
export const isEngineStruct = ({ type }: Field): boolean =>
  ['vector', 'transform', 'tag', 'tags', 'curve'].includes(type);

const refuse = (written: Written, wanted: string): never => {
  throw new Error(`It must be ${wanted}, not ${quote(jsonOf(written))}.`);
};

function leafValueOf(field: LeafField, written: Written): Json {
  const scalar = scalarOf(written);
  if (field.type === 'number' && typeof scalar === 'number' && Number.isFinite(scalar)) return scalar;
  const read = fromForeign(field, jsonOf(written));
  if (!read.ok) throw new Error(read.error);
  return toStored(field, read.value);
}

/** A cell's value as an asset's file holds it, or undefined where it has none. It throws where the cell is of another type. */
export function storedOf(field: Field, written: Written, format: TableFormat): Json | undefined {
  const isBlank = written.text.trim() === '';
  const entriesOf = (parts: readonly Part[], fieldOf: (key: string) => Field | undefined) =>
    parts.flatMap(({ key, written: part }) => {
      const value = storedOf(fieldOf(key) ?? refuse(written, `without the member ${key}`), part, format);
      return value === undefined ? [] : [[key, value] as const];
    });

  if (field.type === 'json') return isBlank ? undefined : jsonOf(written, (leaf) => scalarOf(leaf) ?? null);
  if (field.type === 'text' && written.form === 'leaf' && typeof written.value === 'string') return written.value;
  if (field.type === 'text' && format === 'csv') return written.text;
  if (isBlank && field.type === 'array') return [];
  if (isBlank && field.type === 'map') return {};
  if (isVacant(written) || field.type === 'list') return undefined;
  if (field.type === 'array') {
    if (written.form !== 'list') return refuse(written, 'a list');
    return written.parts.map(({ written: item }) => {
      const value = storedOf(field.item, item, format);
      return value === undefined ? refuse(item, 'a value') : value;
    });
  }
  if (field.type === 'map') {
    const parts = written.form === 'struct' ? written.parts : format === 'csv' ? pairsIn(written) : undefined;
    return orderedObject(entriesOf(parts ?? refuse(written, 'a map'), () => field.item));
  }
  if (field.type === 'struct') {
    if (written.form !== 'struct' && written.text.trim() !== '()') return refuse(written, 'a struct');
    return orderedObject(entriesOf(partsOf(written), (key) => own(field.members, key)));
  }
  // A path and an enum's member keep their spelling, which `fromForeign` would tidy.
  if (
    written.form === 'leaf' &&
    typeof written.value === 'string' &&
    checkValue(field, written.value).ok &&
    !isEngineStruct(field)
  )
    return written.value;
  return leafValueOf(field, written);
}
