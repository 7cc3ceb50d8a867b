import { groupBy } from '../../base/group-by';
import type { Settings } from '../../document/settings';
import type { LeafField } from '../../fields/field';
import { fromForeign } from '../../fields/foreign';
import { importColumnsOf } from '../names';
import { readHeading } from './headings';
import type { Mapping, Matched } from './mapping';
import { type Sheet, unitOfColumn } from './sheet';

// A column is offered a field only if every word of its heading is accounted for. No suggestion is better than a wrong one.

/** Words that designers use for one thing. The first stands for them all. */
const SYNONYMS = [
  ['damage', 'dmg'],
  ['explosion', 'blast', 'splash', 'explode', 'detonation', 'aoe'],
  ['speed', 'velocity'],
  ['force', 'strength', 'power'],
  ['time', 'timer', 'delay', 'duration', 'length', 'seconds'],
  ['mass', 'weight'],
  ['bounciness', 'restitution', 'elasticity'],
  ['count', 'number', 'num'],
  ['scale', 'multiplier', 'mult'],
  ['health', 'hp'],
  ['max', 'maximum'],
  ['min', 'minimum'],
  ['starting', 'start', 'initial'],
  ['throw', 'launch', 'toss', 'muzzle'],
];

/** By a field's label, what else designers call it. */
const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = {
  'Throw Force': ['throw speed', 'starting speed', 'speed'],
  Speed: ['throw speed', 'starting speed'],
  'Fuse Time': ['fuse', 'explosion time'],
  'Base Damage': ['damage', 'explosion damage', 'max damage'],
  'Damage Per Hit': ['damage'],
  'Damage Inner Radius': ['inner radius', 'explosion inner radius', 'full damage radius'],
  'Damage Outer Radius': ['outer radius', 'explosion outer radius', 'explosion radius', 'damage radius'],
  'Gravity Scale': ['gravity'],
  'Max Range': ['range', 'max distance'],
  'Max Lifetime': ['lifetime', 'life time', 'lifespan', 'life span'],
  'Max Pierces': ['pierces', 'pierce count', 'penetration count'],
  'Max Bounces': ['bounce count'],
  Count: ['pellets', 'pellet count', 'pellets per shot', 'projectiles per shot'],
  Health: ['max health', 'hit points'],
};

/** They say only whose value it is, or that it is one. */
const FILLER =
  /^(base|default|value|of|grenade|projectiles?|bullets?|volley|enemy|settings?|config|data|stats?|params?|tuning)$/;
/** In brackets, these leave a value what it is. */
const HARMLESS_REMARK = /^(per (hit|shot|throw|grenade)|at launch|base|new|current|final|float|int|bool)$/;

function wordsOf(name: string): string[] {
  const words = name.replace(/^b(?=[A-Z])/, '').match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|[^\p{L}\s_.-]+/gu) ?? [];
  return words
    .map((word) => word.toLowerCase())
    .filter((word) => !FILLER.test(word))
    .map((word) => SYNONYMS.find((alike) => alike.includes(word))?.[0] ?? word);
}

/** The same for two names with the same words in any order. */
const meaningOf = (name: string): string => [...new Set(wordsOf(name))].sort().join(' ');

/** So many of a column's values are tried in a field. */
const SAMPLE = 20;

/** Most of the column's values could go into the field, by their type, their unit and their size. */
function fits(sheet: Sheet, column: string, field: LeafField): boolean {
  const rows = sheet.rows
    .slice(0, 50 * SAMPLE)
    .filter(({ cells }) => cells.has(column))
    .slice(0, SAMPLE);
  const decimal = sheet.decimal === 'unknown' ? 'point' : sheet.decimal;
  const isText = !['number', 'boolean', 'vector', 'transform'].includes(field.type);
  const taken = rows.filter(({ cells, typed }) => {
    const [cell = null, unit] = [cells.get(column), typed?.get(column)?.unit ?? unitOfColumn(sheet, column, field)];
    return fromForeign(field, cell, { decimal, unit }).ok && !(isText && Number.isFinite(Number(cell)));
  });
  return 2 * taken.length >= rows.length;
}

/** For columns that are left out, a free field that each may mean. A suggestion is never applied unasked. */
export function suggestMatches({ sheet, kind, mapping }: Matched, settings: Settings): Mapping {
  const used = new Set(mapping.values());
  const free = importColumnsOf(kind, settings)
    .filter(({ key }) => !used.has(key))
    .map(({ key, field }) => {
      const names = [key, field.label, field.unreal?.property ?? key, ...(OTHER_NAMES[field.label] ?? [])];
      return {
        key,
        field,
        meanings: new Set(names.map(meaningOf)),
        words: new Set([...names, field.group].flatMap(wordsOf)),
      };
    });
  const pairs = [...mapping].flatMap(([column, chosen]) => {
    const { names, owners, remarks } = readHeading(column);
    // A stock property that is left out is all 0, or is outranked.
    const isStock = free.some(({ field }) => field.stockName !== undefined && names.includes(field.stockName));
    if (chosen || isStock || !remarks.every((remark) => HARMLESS_REMARK.test(remark))) return [];
    const structs = owners.filter((owner) => !sheet.objects?.has(owner));
    const [alone, whole] = [[], structs].map((before) => names.map((name) => meaningOf([...before, name].join(' '))));
    return free
      .filter(
        ({ meanings, words }) =>
          whole?.some((meaning) => meanings.has(meaning)) ||
          (alone?.some((meaning) => meanings.has(meaning)) &&
            structs.flatMap(wordsOf).every((word) => words.has(word))),
      )
      .filter(({ field }) => fits(sheet, column, field))
      .map(({ key }) => ({ column, key }));
  });
  const [ofColumn, ofField] = [groupBy(pairs, ({ column }) => column), groupBy(pairs, ({ key }) => key)];
  return new Map(
    pairs
      .filter(({ column, key }) => ofColumn.get(column)?.length === 1 && ofField.get(key)?.length === 1)
      .map(({ column, key }) => [column, key]),
  );
}
