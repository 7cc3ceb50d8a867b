import { type Settings, withSetting } from '../../document/settings';
import type { NewId, Workspace } from '../../document/workspace';
import { plainName } from '../../fields/suggest';
import { own } from '../../json';
import { ASSET_KINDS } from '../../kinds/catalog';
import type { AssetKind } from '../../kinds/kind';
import { importColumnsOf } from '../names';
import type { Sheet } from './sheet';

/** From a column to a field. An empty field leaves the column out. */
export type Mapping = ReadonlyMap<string, string>;

const UNIT = /\s*[([]\s*([^()[\]]*?)\s*[)\]]$/;

/** The `ms` of `Fuse Time (ms)`. */
export const unitIn = (heading: string): string | undefined =>
  UNIT.exec(heading.replace(/ #\d+$/, ''))?.[1] || undefined;

/** Without the number of a repeat, a unit, a component's name, or the suffix of a Blueprint struct's member. */
const bareHeading = (heading: string): string =>
  heading
    .replace(/ #\d+$/, '')
    .replace(UNIT, '')
    .replace(/^.*\./, '')
    .replace(/_\d+_[\da-f]{32}$/i, '');

/** Finds the field that a heading names for certain: as remembered, or by one of the field's own names. */
export function matcherOf(kind: AssetKind, settings: Settings): (heading: string) => string | undefined {
  const columns = importColumnsOf(kind, settings);
  const spellings = [
    ...columns.map(({ key, field }) => [key, field.label, field.unreal?.property, key.replace(/^b(?=[A-Z])/, '')]),
    ...columns.map(({ key }) => [key, key]),
    ...columns.map(({ key, name }) => [key, name]),
  ];
  // A later spelling wins, so that a label never hides another field's key.
  const known = new Map(
    spellings.flatMap(([key, ...names]) => names.flatMap((name) => (name ? [[plainName(name), key]] : []))),
  );
  const remembered = new Map(
    Object.entries(own(settings.columns, kind.id) ?? {})
      .filter(([, key]) => key === '' || columns.some((column) => column.key === key))
      .map(([heading, key]) => [plainName(heading), key]),
  );
  return (heading) => remembered.get(plainName(heading)) ?? known.get(plainName(bareHeading(heading)));
}

export function certainMapping(sheet: Sheet, kind: AssetKind, settings: Settings): Mapping {
  const match = matcherOf(kind, settings);
  return new Map(sheet.columns.map((column) => [column, match(column) ?? '']));
}

/** The kinds that the file says it holds, or that most of its columns fit. With no fit, there is none. */
export function likelyKinds(sheet: Sheet, settings: Settings): AssetKind[] {
  if (sheet.kind !== undefined) return ASSET_KINDS.filter(({ id }) => id === sheet.kind);
  const fits = ASSET_KINDS.map((kind) => [...certainMapping(sheet, kind, settings).values()].filter(Boolean).length);
  // One heading among many may match by chance.
  const least = sheet.columns.length > 2 ? 2 : 1;
  return ASSET_KINDS.filter((_, index) => fits[index] === Math.max(least, ...fits));
}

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

/** For columns that are left out, a free field that each may mean. A suggestion is never applied unasked. */
export function suggestMatches(mapping: Mapping, kind: AssetKind, settings: Settings): Mapping {
  const free = importColumnsOf(kind, settings).filter(({ key }) => ![...mapping.values()].includes(key));
  const context = wordsOf(kind.label);
  const pairs = [...mapping.keys()]
    .filter((column) => !mapping.get(column))
    .flatMap((column) => {
      const theirs = [...wordsOf(bareHeading(column))].filter((word) => !context.has(word));
      return free.map(({ key }) => {
        const ours = wordsOf(key);
        const shared = weigh(theirs.filter((word) => ours.has(word)));
        return { column, key, likeness: shared < 1 ? 0 : (2 * shared) / (weigh(theirs) + weigh(ours)) };
      });
    });

  const suggested = new Map<string, string>();
  for (const { column, key } of pairs
    .filter(({ likeness }) => likeness >= MIN_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness)) {
    if (!suggested.has(column) && ![...suggested.values()].includes(key)) suggested.set(column, key);
  }
  return suggested;
}

/** Keeps the user's own choices in the project's settings, for the next file with these headings. */
export const rememberMapping = (workspace: Workspace, kind: AssetKind, chosen: Mapping, newId: NewId): Workspace =>
  [...chosen].reduce((kept, [column, key]) => withSetting(kept, ['columns', kind.id, column], key, newId), workspace);
