import type { Settings } from '../../document/settings';
import type { LeafField } from '../../fields/field';
import { fromForeign } from '../../fields/foreign';
import type { AssetKind } from '../../kinds/kind';
import { importColumnsOf } from '../names';
import { readHeading } from './headings';
import type { Mapping } from './mapping';
import { type Sheet, unitOfColumn } from './sheet';

/** Words that designers use for one thing. The first stands for them all. */
const SYNONYMS = [
  ['damage', 'dmg'],
  ['outer', 'explosion', 'blast', 'splash'],
  ['speed', 'velocity', 'force', 'strength', 'power'],
  ['time', 'timer', 'delay', 'duration', 'seconds'],
  ['mass', 'weight'],
  ['bounciness', 'restitution', 'elasticity'],
  ['count', 'number', 'num', 'amount', 'pellets'],
  ['lifetime', 'lifespan'],
  ['max', 'maximum'],
  ['min', 'minimum'],
  ['starting', 'start', 'initial'],
  ['throw', 'launch', 'toss', 'muzzle'],
];
/** They qualify a name, and say nothing alone. */
const WEAK = ['max', 'min', 'base', 'starting', 'kg'];

function wordsOf(name: string): Set<string> {
  const words = name.replace(/^b(?=[A-Z])/, '').match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  const lower = words.map((word) => word.toLowerCase());
  return new Set(lower.map((word) => SYNONYMS.find((alike) => alike.includes(word))?.[0] ?? word));
}

const weigh = (words: Iterable<string>): number =>
  [...words].reduce((sum, word) => sum + (WEAK.includes(word) ? 0.25 : 1), 0);

/** The share of two names' words that they must have in common. */
const MIN_LIKENESS = 0.6;

/** A cap on a speed or a count is another thing than the speed or the count, and a least value another than a greatest. */
function differsInMeaning(theirs: readonly string[], ours: ReadonlySet<string>): boolean {
  const isCapped = ours.has('speed') || ours.has('count');
  return theirs.includes('min') !== ours.has('min') || (isCapped && theirs.includes('max') !== ours.has('max'));
}

/** So many of a column's values are tried in a field. */
const SAMPLE = 20;

/** Most of the column's values could go into the field, by their type, their unit and their size. */
function fits(sheet: Sheet, column: string, field: LeafField): boolean {
  const cells = sheet.rows
    .slice(0, 50 * SAMPLE)
    .flatMap((row) => (row.cells.has(column) ? [row.cells.get(column) ?? null] : []))
    .slice(0, SAMPLE);
  const dialect = {
    decimal: sheet.decimal === 'unknown' ? 'point' : sheet.decimal,
    unit: unitOfColumn(sheet, column),
  } as const;
  const isText = !['number', 'boolean', 'vector', 'transform'].includes(field.type);
  const taken = cells.filter(
    (cell) => fromForeign(field, cell, dialect).ok && !(isText && Number.isFinite(Number(cell))),
  );
  return 2 * taken.length >= cells.length;
}

/** For columns that are left out, a free field that each may mean. A suggestion is never applied unasked. */
export function suggestMatches(sheet: Sheet, mapping: Mapping, kind: AssetKind, settings: Settings): Mapping {
  const free = importColumnsOf(kind, settings).filter(({ key }) => ![...mapping.values()].includes(key));
  const context = wordsOf(kind.label);
  const pairs = [...mapping.keys()]
    .filter((column) => !mapping.get(column))
    .flatMap((column) => {
      // The speed that a thing starts with is the speed that it is launched at.
      const name = (readHeading(column).names.at(-1) ?? '').replace(
        /(initial|start(ing)?)(?=[ _]?(speed|velocity))/i,
        'Launch',
      );
      const theirs = [...wordsOf(name)].filter((word) => !context.has(word));
      return free.map(({ key, field }) => {
        const ours = wordsOf(key);
        const shared = weigh(theirs.filter((word) => ours.has(word)));
        const likeness =
          shared < 1 || differsInMeaning(theirs, ours) ? 0 : (2 * shared) / (weigh(theirs) + weigh(ours));
        return { column, key, field, likeness };
      });
    });

  const suggested = new Map<string, string>();
  for (const { column, key } of pairs
    .filter(({ column, field, likeness }) => likeness >= MIN_LIKENESS && fits(sheet, column, field))
    .sort((a, b) => b.likeness - a.likeness)) {
    if (!suggested.has(column) && ![...suggested.values()].includes(key)) suggested.set(column, key);
  }
  return suggested;
}
