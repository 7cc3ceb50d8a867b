import { isList, isObject, type Json, own, sameData, valueAt } from '../../base/json';
import { valuesOfType } from '../../fields/walk';
import { fieldIn, type ScenarioDocument } from '../document';
import { type Entry, entryOf, findEntry, hasRole, projectOf } from '../project';
import { TARGETS_KEY } from '../read/read-targets';
import { metricsOn } from '../stage/stage';
import type { Workspace } from '../workspace';
import { type Change, type Place, removeValue, setValues } from './fields';
import { removeTarget } from './targets';

// A file refers to a list's item by its number: in the name of a metric, such as `dummy2Damage`, or in a field with
// `refersTo`. Removing an item is the one edit that changes those numbers, so this is the one place that follows them.

/** An item's place after the removal, or null for the one that goes. */
type Renumbering = (index: number) => number | null;

function renumberFields({ id, document }: Entry<ScenarioDocument>, list: string, renumber: Renumbering): Change[] {
  return valuesOfType('number', document.fields, document.values, document.root).flatMap(
    ({ field, path, value }): Change[] => {
      if (field.refersTo?.list !== list || typeof value !== 'number' || value === 0) return [];
      const index = renumber(value - 1);
      if (index !== null) return index === value - 1 ? [] : [{ id, path, value: index + 1 }];
      const removed = (field.refersTo.removes ?? []).map((sibling) => ({
        id,
        path: path.with(-1, sibling),
        value: undefined,
      }));
      return [{ id, path, value: field.default === 0 ? undefined : 0 }, ...removed];
    },
  );
}

/** The targets on a list's items. Also those with a fault in their bounds, which would otherwise be about another item once they are mended. */
function targetsOnItems(scenario: Entry<ScenarioDocument>, list: string) {
  const targets = scenario.document.json[TARGETS_KEY];
  return (isList(targets) ? targets : []).flatMap((target, at) => {
    const metric = own(metricsOn({ scenario }), String(valueAt(target, ['metric'])));
    return metric?.item?.list === list ? { at, label: metric.label, item: metric.item } : [];
  });
}

/** Null for an item that nothing can refer to. */
function removalOf(workspace: Workspace, item: Place) {
  const scenario = entryOf(workspace, item.id);
  const [list, removed] = item.path.slice(-2);
  if (!hasRole('scenario')(scenario) || typeof list !== 'string' || typeof removed !== 'number') return null;

  const renumber: Renumbering = (index) => (index === removed ? null : index > removed ? index - 1 : index);
  const items = scenario.document.values[list];
  // A default such as “the first dummy” may stay when none is left, and then serves the next one that is added.
  const changes = renumberFields(scenario, list, renumber).filter(
    ({ path }) => (isList(items) && items.length > 1) || valueAt(scenario.document.json, path) !== undefined,
  );
  return { scenario, list, removed, renumber, changes };
}

/** Removes an item of a list. What referred to it goes with it, and what referred to a later one keeps to that one. */
export function removeListItem(workspace: Workspace, item: Place): Workspace {
  const removal = removalOf(workspace, item);
  if (!removal) return removeValue(workspace, item);
  const { scenario, list, renumber, changes } = removal;
  const metrics = metricsOn({ scenario });
  const retargeted = targetsOnItems(scenario, list).reduceRight((edited, { at, item: about }) => {
    const moved = { ...about, index: renumber(about.index) };
    const name = Object.keys(metrics).find((key) => sameData(metrics[key]?.item, moved));
    return name === undefined
      ? removeTarget(edited, scenario.id, at)
      : setValues(edited, [{ id: scenario.id, path: [TARGETS_KEY, at, 'metric'], value: name }]);
  }, workspace);
  return removeValue(setValues(retargeted, changes), item);
}

/** In words, the targets and the values that go when this item is removed. */
export function takenWithItem(workspace: Workspace, item: Place): string[] {
  const removal = removalOf(workspace, item);
  if (!removal) return [];
  const { scenario, list, removed, changes } = removal;
  const { document } = scenario;
  const targeted = targetsOnItems(scenario, list).flatMap((target) =>
    target.item.index === removed ? `the target on ${target.label}` : [],
  );
  const cleared = changes.flatMap(({ path, value }) => {
    const hadValue = value === 0 || valueAt(document.json, path) !== undefined;
    return !value && hadValue ? (fieldIn(document, path)?.label ?? []) : [];
  });
  return [...new Set([...targeted, ...cleared])];
}

/** Where assets are ranked by range, a lone dummy of the enemy's type is the picture of the kill figures. This is its type's place. */
function standInFor({ type, root, values }: ScenarioDocument, { id, path }: Place): Place | null {
  const [key = '', list = ''] = [path.at(-1), type.props?.list];
  const items = values[list];
  const isLone = isList(items) && items.length === 1 && valueAt(items, [0, key]) === values[key];
  return isLone && type.combat?.ranges?.length ? { id, path: [...root, list, 0, key] } : null;
}

/** Sets a value. Where that is the asset of a list's item, such as a dummy's enemy, the item is fitted to the new one. */
export function changesToSet(workspace: Workspace, place: Place, value: Json): Change[] {
  const change = { ...place, value };
  const scenario = entryOf(workspace, place.id);
  if (!hasRole('scenario')(scenario)) return [change];
  const { type, root, values } = scenario.document;
  const itemPath = place.path.slice(0, -1);
  const item = valueAt(values, itemPath.slice(root.length));
  const field = fieldIn(scenario.document, place.path);
  if (field?.type === 'asset' && field.canBeTried) {
    const standIn = standInFor(scenario.document, place);
    return [change, ...(standIn ? changesToSet(workspace, standIn, value) : [])];
  }
  if (field?.type !== 'asset' || itemPath[root.length] !== type.props?.list || !isObject(item)) return [change];
  const [from, to] = [valueAt(item, place.path.slice(-1)), value].map((name) => {
    const found = findEntry(projectOf(workspace), String(name), field.kind);
    return found.ok && hasRole('asset')(found.value) ? found.value.document.values : undefined;
  });
  const others = Object.entries(type.props?.refit?.(item, from, to) ?? {});
  return [change, ...others.map(([key, other]) => ({ id: place.id, path: [...itemPath, key], value: other }))];
}
