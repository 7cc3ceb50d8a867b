import { groupBy } from '../base/group-by';
import { isList, own, sameData } from '../base/json';
import { memoize } from '../base/memoize';
import type { ReadableDocument, ScenarioDocument, Target } from '../document/document';
import { matchItems, type Places } from '../document/item-ids';
import { entryOf } from '../document/project';
import { nameOf, type Workspace } from '../document/workspace';
import { metricsOf } from '../kinds/kind';
import type { Renames } from './field-rows';

// What is the same thing in two versions of a project. A dummy is not its number, and an asset is not its name.

export type PairItems = (before: ReadableDocument, after: ReadableDocument, list: string) => Places;

export interface Pairing {
  readonly renames: Renames;
  readonly pairItems: PairItems;
}

export const pairByContent: PairItems = (before, after, list) => {
  const [was = [], now = []] = [before, after].map(({ values }) => (isList(values[list]) ? values[list] : []));
  return matchItems(was, now);
};

/** For two versions of one document, with no project around them. */
export const BY_CONTENT: Pairing = { renames: new Map(), pairItems: pairByContent };

const renamesBetween = memoize((before: Workspace) =>
  memoize(
    (after: Workspace): Renames =>
      new Map(
        [...before].flatMap(([id, { path }]) => {
          const now = path === after.get(id)?.path ? undefined : entryOf(after, id)?.document.name;
          return now === undefined || now === nameOf(path) ? [] : [[nameOf(path), now]];
        }),
      ),
  ),
);

/** The two workspaces give a document the same id. */
export const pairingOf = (before: Workspace, after: Workspace, pairItems = pairByContent): Pairing => ({
  renames: renamesBetween(before)(after),
  pairItems,
});

/** Gives the name that a metric had before, or undefined where it had none, as with that of a new dummy. */
export function formerNames(before: ScenarioDocument, after: ScenarioDocument, { pairItems }: Pairing) {
  const [was, now] = [metricsOf(before.type, before.values), metricsOf(after.type, after.values)];
  const byItem = new Map(
    Object.entries(was).flatMap(([name, { item }]) =>
      item ? [[`${item.list} ${item.index} ${item.measures}`, name]] : [],
    ),
  );
  const lists = new Set(Object.values(now).flatMap(({ item }) => item?.list ?? []));
  const places = new Map([...lists].map((list) => [list, pairItems(before, after, list)]));
  return (name: string): string | undefined => {
    const item = own(now, name)?.item;
    if (before.type !== after.type) return undefined;
    if (item) return byItem.get(`${item.list} ${places.get(item.list)?.[item.index]} ${item.measures}`);
    return Object.hasOwn(was, name) ? name : undefined;
  };
}

export const haveSameBounds = (a: Target, b: Target): boolean =>
  sameData([a.min, a.max, Boolean(a.never)], [b.min, b.max, Boolean(b.never)]);

export interface TargetPair {
  readonly before: Target | undefined;
  readonly after: Target | undefined;
}

/** Every target of both sides, once. Of several on one figure, those with the same bounds pair up first. */
export function pairTargets(
  before: ScenarioDocument | undefined,
  after: ScenarioDocument | undefined,
  pairing: Pairing,
): TargetPair[] {
  const free = new Set<Target>(before?.targets);
  const byMetric = groupBy(free, ({ metric }): string | undefined => metric);
  const formerName = before && after && formerNames(before, after, pairing);
  function take(target: Target, fits: (former: Target) => boolean): Target | undefined {
    const found = byMetric.get(formerName?.(target.metric))?.find((former) => free.has(former) && fits(former));
    if (found) free.delete(found);
    return found;
  }
  const pairs = (after?.targets ?? [])
    .map((target) => ({ before: take(target, (former) => haveSameBounds(former, target)), after: target }))
    .map((pair) => ({ ...pair, before: pair.before ?? take(pair.after, () => true) }));
  return [...pairs, ...[...free].map((target) => ({ before: target, after: undefined }))];
}
