import { groupBy } from '../base/group-by';
import type { Json, JsonPath } from '../base/json';
import { isList, isObject, own, sameData, valueAt } from '../base/json';
import type { Catalog } from '../kinds/catalog';
import type { Metric } from '../kinds/kind';
import { readDocument } from './read/read-document';
import type { SourceFile } from './workspace';

// A list's items have no ids in their file. Whatever must stay with an item while a project is open, such as a goal for
// one dummy, uses the id that it has here. Ids are kept for each version of a file, so an undo brings the old ones back.

export type ItemId = number;

/** By a list's key, the id of each of its items. */
export type ItemIds = Readonly<Record<string, readonly ItemId[]>>;

function listsIn(file: SourceFile, catalog: Catalog): Record<string, readonly Json[]> {
  const document = readDocument(file, catalog);
  if (!document || document.role === 'broken') return {};
  return Object.fromEntries(
    Object.entries(document.fields).flatMap(([key, { type }]) => {
      const items = document.values[key];
      return type === 'list' && isList(items) ? [[key, items]] : [];
    }),
  );
}

/** For each item of a list, its place in an earlier version of that list. Undefined for one that is new. */
export type Places = readonly (number | undefined)[];

/** A text, such as a name, says more of which item it is than a number does, and so counts twice. */
const valuesInCommon = (a: Json | undefined, b: Json | undefined): number =>
  Object.entries(isObject(a) ? a : {})
    .filter(([key, value]) => sameData(value, valueAt(b, [key])))
    .reduce((sum, [, value]) => sum + (typeof value === 'string' ? 2 : 1), 0);

/** A longer run of edited items is not compared each with each. */
const LONGEST_RUN = 100;

/** Of two items that are each more like the other than like any of the rest, the later one's place and the earlier one's. */
function mostAlike(before: readonly Json[], after: readonly Json[], olds: readonly number[], news: readonly number[]) {
  if (Math.max(olds.length, news.length) > LONGEST_RUN) return [];
  // Where none was removed, staying in place says more than one shared number, such as a usual health.
  const inPlace = olds.length <= news.length ? 1.5 : 0;
  const pairs = news.flatMap((at) =>
    olds.map((old) => ({ at, old, likeness: valuesInCommon(after[at], before[old]) + (at === old ? inPlace : 0) })),
  );
  return news.flatMap((at) => {
    const [best] = pairs.filter((pair) => pair.at === at).sort((a, b) => b.likeness - a.likeness);
    const isRival = (pair: (typeof pairs)[number]): boolean =>
      pair !== best && (pair.at === at || pair.old === best?.old) && pair.likeness >= (best?.likeness ?? 0);
    return best && !pairs.some(isRival) ? [[at, best.old] as const] : [];
  });
}

/**
 * An unchanged item is itself. Between two of those, the most alike pair up, and then the rest in order, unless some were
 * removed: nothing would tell which.
 */
export function matchItems(before: readonly Json[], after: readonly Json[]): Places {
  const places = after.map((item, at) =>
    before.length === after.length && sameData(item, before[at]) ? at : undefined,
  );
  const unplaced = (): number[] => [...after.keys()].filter((at) => places[at] === undefined);
  const free = groupBy(
    [...before.keys()].filter((old) => places[old] === undefined),
    (old) => JSON.stringify(before[old]),
  );
  for (const at of unplaced()) places[at] = free.get(JSON.stringify(after[at]))?.shift();

  // A run of edited items goes by the earlier place of the unchanged one that it follows.
  const unchanged = new Set(places);
  const runsOf = (anchors: Places): Map<number, number[]> => {
    let last = -1;
    const follows = anchors.map((anchor) => {
      last = anchor ?? last;
      return last;
    });
    return groupBy(
      [...anchors.keys()].filter((at) => anchors[at] === undefined),
      (at) => follows[at] ?? -1,
    );
  };
  const earlierRuns = runsOf(before.map((_, old) => (unchanged.has(old) ? old : undefined)));
  for (const [anchor, news] of runsOf(places)) {
    const olds = earlierRuns.get(anchor) ?? [];
    const alike = new Map(mostAlike(before, after, olds, news));
    const paired = new Set(alike.values());
    const rest = olds.length <= news.length ? olds.filter((old) => !paired.has(old)) : [];
    for (const at of news) places[at] = alike.get(at) ?? rest.shift();
  }
  return places;
}

export function createItemTracker(catalogNow: () => Catalog) {
  const known = new WeakMap<SourceFile, ItemIds>();
  let nextId = 0;

  function assign(
    file: SourceFile,
    idsOf: (list: string, items: readonly Json[]) => readonly (ItemId | undefined)[],
  ): ItemIds {
    const ids =
      known.get(file) ??
      Object.fromEntries(
        Object.entries(listsIn(file, catalogNow())).map(([list, items]) => [
          list,
          idsOf(list, items).map((id) => id ?? nextId++),
        ]),
      );
    known.set(file, ids);
    return ids;
  }
  const idsIn = (file: SourceFile): ItemIds => assign(file, (_, items) => items.map(() => undefined));

  return {
    idsIn,
    /** Gives the items of a file that it has not met yet these ids. One that is undefined gets a new id. */
    adopt(file: SourceFile, idOf: (list: string, index: number) => ItemId | undefined): void {
      assign(file, (list, items) => items.map((_, index) => idOf(list, index)));
    },
    /** Notes that one version of a file came from another. Where an item was removed, `removed` says which. */
    follow(before: SourceFile, after: SourceFile, removed?: JsonPath): void {
      const [removedFrom, removedAt] = removed?.slice(-2) ?? [];
      const [ids, lists] = [idsIn(before), listsIn(before, catalogNow())];
      assign(after, (list, items) => {
        const old = ids[list] ?? [];
        if (list === removedFrom) return old.filter((_, index) => index !== removedAt);
        return matchItems(lists[list] ?? [], items).map((place) => (place === undefined ? undefined : old[place]));
      });
    },
  };
}

export type ItemTracker = ReturnType<typeof createItemTracker>;

/** A name for a metric that stays with its item, wherever that moves in its list. */
export function lastingMetric(name: string, metrics: Readonly<Record<string, Metric>>, ids: ItemIds): string {
  const item = own(metrics, name)?.item;
  return item ? itemMetric(item.measures, ids[item.list]?.[item.index]) : name;
}

/** The lasting name of what is measured of one item. */
export const itemMetric = (measures: string, id: ItemId | undefined): string => `${measures} of item ${id}`;

/** The name that such a metric has now. Undefined while its item is gone. */
export const currentMetric = (
  lasting: string,
  metrics: Readonly<Record<string, Metric>>,
  ids: ItemIds,
): string | undefined => Object.keys(metrics).find((name) => lastingMetric(name, metrics, ids) === lasting);
