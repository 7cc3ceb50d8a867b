import { isList, isObject, type Json, quote } from '../base/json';
import { parsePropertyText } from './property-text';
import { plainName } from './suggest';
import type { Unit } from './units';
import { type DecimalMark, narrow, readWrittenNumber } from './written-number';

// A value as other programs spell it: Unreal's JSON and property text, asset viewers, and spreadsheets.

export interface Dialect {
  readonly decimal: DecimalMark;
  /** The unit in a column's heading. */
  readonly unit?: string;
}

export const ENGINE: Dialect = { decimal: 'point' };

export function numberIn(foreign: Json, unit: Unit, { decimal, unit: heading }: Dialect): Json {
  if (typeof foreign === 'number' && heading === undefined) return narrow(foreign);
  if (typeof foreign !== 'string' && typeof foreign !== 'number') return foreign;
  const read = readWrittenNumber(String(foreign), unit, typeof foreign === 'number' ? 'point' : decimal, heading);
  if (!read.ok) throw new Error(read.error);
  return read.value;
}

/** Unpacks property text, JSON in a cell, and the `X=1 Y=2 Z=3` of the engine's log. */
export function structIn(foreign: Json): Json {
  if (typeof foreign !== 'string') return foreign;
  const text = foreign.trim();
  if (/^[[{]/.test(text)) return JSON.parse(text);
  const bracketed = /^\w+=/.test(text) ? `(${text.replace(/,?\s+(?=\w+=)/g, ',')})` : text;
  if (!bracketed.startsWith('(')) return text;
  const parsed = parsePropertyText(bracketed);
  if (!parsed.ok) throw new Error(`${quote(text)} cannot be read: ${parsed.error}.`);
  return parsed.value;
}

export const memberOf = (struct: Json | undefined, ...names: string[]): Json | undefined =>
  isObject(struct)
    ? Object.entries(struct).find(([key]) => names.some((name) => plainName(name) === plainName(key)))?.[1]
    : undefined;

export function axesIn(struct: Json, axes: readonly string[], unit: Unit, heading?: string): Json {
  const listed = typeof struct === 'string' ? struct.split(',') : struct;
  const parts = isList(listed) ? listed : axes.map((axis) => memberOf(listed, axis, axis.charAt(0)));
  if (parts.length !== axes.length || parts.some((part) => part === undefined)) {
    throw new Error(`${quote(struct)} must have ${axes.join(', ')}.`);
  }
  return parts.map((part) => numberIn(part ?? null, unit, { ...ENGINE, unit: heading }));
}

/** The game keeps floats and prints six decimals, so a value that has been there and back is no change. */
export function alikeInGame(ours: Json, theirs: Json, tolerance: number): boolean {
  if (typeof ours === 'number' && typeof theirs === 'number') {
    const printed = Number(Math.fround(ours).toFixed(6));
    return (
      Math.fround(ours) === Math.fround(theirs) ||
      (printed === theirs && theirs !== 0) ||
      Math.abs(ours - theirs) < tolerance
    );
  }
  if (isList(ours) && isList(theirs)) {
    return (
      ours.length === theirs.length && ours.every((item, index) => alikeInGame(item, theirs[index] ?? null, tolerance))
    );
  }
  if (!isObject(ours) || !isObject(theirs)) return ours === theirs;
  // A quaternion and its negative are one rotation.
  const signs = 'W' in ours ? [1, -1] : [1];
  return signs.some((sign) =>
    Object.entries(ours).every(([key, part]) =>
      alikeInGame(typeof part === 'number' ? sign * part : part, theirs[key] ?? null, tolerance),
    ),
  );
}
