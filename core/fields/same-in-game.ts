import { isList, isObject, type Json } from '../base/json';
import type { LeafField } from './field';
import { classPathOf } from './object-path';
import { toEngineName, toGame } from './property-text';

/** The game keeps floats and prints six decimals, so a value that has been there and back is no change. */
function alike(ours: Json, theirs: Json, tolerance: number): boolean {
  if (typeof ours === 'number' && typeof theirs === 'number') {
    const printed = Number(Math.fround(ours).toFixed(6));
    return (
      Math.fround(ours) === Math.fround(theirs) ||
      (printed === theirs && theirs !== 0) ||
      Math.abs(ours - theirs) < tolerance
    );
  }
  if (isList(ours) && isList(theirs)) {
    return ours.length === theirs.length && ours.every((item, index) => alike(item, theirs[index] ?? null, tolerance));
  }
  if (!isObject(ours) || !isObject(theirs)) return ours === theirs;
  // A quaternion and its negative are one rotation.
  const signs = 'W' in ours ? [1, -1] : [1];
  return signs.some((sign) =>
    Object.entries(ours).every(([key, part]) =>
      alike(typeof part === 'number' ? sign * part : part, theirs[key] ?? null, tolerance),
    ),
  );
}

export function sameInGame(field: LeafField, ours: Json, theirs: Json): boolean {
  if (field.type === 'text') return toEngineName(field, ours) === toEngineName(field, theirs);
  if (field.type !== 'reference')
    return alike(toGame(field, ours), toGame(field, theirs), field.type === 'transform' ? 2e-5 : 0);
  const [a, b] = [ours, theirs].map((path) => classPathOf(String(path)));
  return a === b;
}
