import type { Json, JsonPath } from '../json';
import { isList, own, sameData } from '../json';
import type { Metric } from '../kinds/kind';
import { readDocument } from './read-document';
import type { SourceFile } from './workspace';

// A list's items have no ids in their file. Whatever must stay with an item while a project is open, such as a goal for
// one dummy, uses the id that it has here. Ids are kept for each version of a file, so an undo brings the old ones back.

export type ItemId = number;

/** By a list's key, the id of each of its items. */
export type ItemIds = Readonly<Record<string, readonly ItemId[]>>;

export interface ItemTracker {
  idsIn(file: SourceFile): ItemIds;
  /** Notes that one version of a file came from another. Where an item was removed, `removed` says which. */
  follow(before: SourceFile, after: SourceFile, removed?: JsonPath): void;
  /** Gives the items of a file that it has not met yet these ids. One that is undefined gets a new id. */
  adopt(file: SourceFile, idOf: (list: string, index: number) => ItemId | undefined): void;
}

function listsIn(file: SourceFile): Record<string, readonly Json[]> {
  const document = readDocument(file);
  if (!document || document.role === 'broken') return {};
  return Object.fromEntries(
    Object.entries(document.fields).flatMap(([key, { type }]) => {
      const items = document.values[key];
      return type === 'list' && isList(items) ? [[key, items]] : [];
    }),
  );
}

/** For each item of `after`, its place in `before`. An unchanged item is itself, and the rest pair up if they are as many. */
function matchItems(before: readonly Json[], after: readonly Json[]): (number | undefined)[] {
  const kept = after.map((item, index) => before.length === after.length && sameData(item, before[index]));
  const free = new Set([...before.keys()].filter((index) => !kept[index]));
  const places = after.map((item, index) => {
    if (kept[index]) return index;
    for (const place of free) if (sameData(item, before[place]) && free.delete(place)) return place;
    return undefined;
  });
  const edited = places.filter((place) => place === undefined).length === free.size ? [...free] : [];
  return places.map((place) => place ?? edited.shift());
}

export function createItemTracker(): ItemTracker {
  const known = new WeakMap<SourceFile, ItemIds>();
  let nextId = 0;

  function assign(
    file: SourceFile,
    idsOf: (list: string, items: readonly Json[]) => readonly (ItemId | undefined)[],
  ): ItemIds {
    const ids =
      known.get(file) ??
      Object.fromEntries(
        Object.entries(listsIn(file)).map(([list, items]) => [list, idsOf(list, items).map((id) => id ?? nextId++)]),
      );
    known.set(file, ids);
    return ids;
  }
  const idsIn = (file: SourceFile): ItemIds => assign(file, (_, items) => items.map(() => undefined));

  return {
    idsIn,
    adopt(file, idOf) {
      assign(file, (list, items) => items.map((_, index) => idOf(list, index)));
    },
    follow(before, after, removed) {
      const [removedFrom, removedAt] = removed?.slice(-2) ?? [];
      const [ids, lists] = [idsIn(before), listsIn(before)];
      assign(after, (list, items) => {
        const old = ids[list] ?? [];
        if (list === removedFrom) return old.filter((_, index) => index !== removedAt);
        return matchItems(lists[list] ?? [], items).map((place) => (place === undefined ? undefined : old[place]));
      });
    },
  };
}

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
