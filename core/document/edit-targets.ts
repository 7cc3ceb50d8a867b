import type { Target } from '../analysis/targets';
import { fieldIn } from './document';
import { type Place, removeValue, setValues } from './edit-fields';
import { entryOf, hasRole } from './project';
import type { FileId, Workspace } from './workspace';

const KEY = 'expect';

/** Adds a target to a scenario, unless it has one for that metric. */
export function addTarget(workspace: Workspace, id: FileId, target: Target): Workspace {
  const entry = entryOf(workspace, id);
  if (!hasRole('scenario')(entry) || entry.document.targets.some(({ metric }) => metric === target.metric))
    return workspace;
  const list = entry.document.json[KEY];
  return setValues(workspace, [{ id, path: [KEY, Array.isArray(list) ? list.length : 0], value: target }]);
}

/** Key by key, so that comments and unknown keys stay. */
export const changeTarget = (workspace: Workspace, id: FileId, index: number, target: Target, saved = workspace) =>
  setValues(
    workspace,
    (['min', 'max', 'never'] as const).map((key) => ({ id, path: [KEY, index, key], value: target[key] })),
    saved,
  );

export function removeTarget(workspace: Workspace, id: FileId, index: number): Workspace {
  const entry = entryOf(workspace, id);
  const list = hasRole('scenario')(entry) && entry.document.json[KEY];
  return removeValue(workspace, { id, path: Array.isArray(list) && list.length > 1 ? [KEY, index] : [KEY] });
}

/**
 * Removes an item of a list. A metric of an item is named by its number, as `dummy2Damage` is, so the item's targets
 * go with it, and those of later items keep to theirs.
 */
export function removeListItem(workspace: Workspace, item: Place): Workspace {
  const entry = entryOf(workspace, item.id);
  const list = hasRole('scenario')(entry) && fieldIn(entry.document, item.path.slice(0, -1));
  if (!hasRole('scenario')(entry) || !list || list.type !== 'list') return removeValue(workspace, item);

  const [prefix, removed] = [list.itemLabel.toLowerCase(), Number(item.path.at(-1)) + 1];
  const kept = entry.document.targets.reduceRight((changed, { metric, index }) => {
    const [, start, number, rest] = /^([a-z]+)(\d+)(.*)$/.exec(metric) ?? [];
    if (start !== prefix || Number(number) < removed) return changed;
    if (Number(number) === removed) return removeTarget(changed, item.id, index);
    return setValues(changed, [
      { id: item.id, path: [KEY, index, 'metric'], value: `${prefix}${Number(number) - 1}${rest}` },
    ]);
  }, workspace);
  return removeValue(kept, item);
}
