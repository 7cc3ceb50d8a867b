import type { Target } from '../document';
import { entryOf, hasRole } from '../project';
import { TARGETS_KEY } from '../read/read-targets';
import type { FileId, Workspace } from '../workspace';
import { removeValue, setValues } from './fields';

/** Adds a target to a scenario, unless it has one for that metric. */
export function addTarget(workspace: Workspace, id: FileId, target: Target): Workspace {
  const entry = entryOf(workspace, id);
  if (!hasRole('scenario')(entry) || entry.document.targets.some(({ metric }) => metric === target.metric))
    return workspace;
  const list = entry.document.json[TARGETS_KEY];
  return setValues(workspace, [{ id, path: [TARGETS_KEY, Array.isArray(list) ? list.length : 0], value: target }]);
}

/** Key by key, so that comments and unknown keys stay. */
export const changeTarget = (workspace: Workspace, id: FileId, index: number, target: Target, saved = workspace) =>
  setValues(
    workspace,
    (['min', 'max', 'never'] as const).map((key) => ({ id, path: [TARGETS_KEY, index, key], value: target[key] })),
    saved,
  );

export function removeTarget(workspace: Workspace, id: FileId, index: number): Workspace {
  const entry = entryOf(workspace, id);
  const list = hasRole('scenario')(entry) && entry.document.json[TARGETS_KEY];
  return removeValue(workspace, {
    id,
    path: Array.isArray(list) && list.length > 1 ? [TARGETS_KEY, index] : [TARGETS_KEY],
  });
}

/** Gives a scenario's targets on a metric these bounds. It adds none. */
export function moveTarget(workspace: Workspace, id: FileId, to: Target): Workspace {
  const entry = entryOf(workspace, id);
  const targets = hasRole('scenario')(entry) ? entry.document.targets.filter(({ metric }) => metric === to.metric) : [];
  return targets.reduce((edited, { index }) => changeTarget(edited, id, index, to), workspace);
}
