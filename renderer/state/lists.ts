import { isSet } from '#core/document/document';
import type { Place } from '#core/document/edit-fields';
import { removeListItem } from '#core/document/edit-lists';
import type { ItemIds } from '#core/document/item-ids';
import { createItemTracker, currentMetric, lastingMetric } from '#core/document/item-ids';
import type { Entry } from '#core/document/project';
import type { Stage } from '#core/document/stage';
import { metricsOn } from '#core/document/stage';
import type { SourceFile, Workspace } from '#core/document/workspace';
import { defaultsOf, type ListField } from '#core/fields/field';
import { listSome } from '#core/fields/format';
import { isList, type JsonObject, valueAt } from '#core/json';
import { readableIn } from './derived';
import { useEditor } from './editor';
import { applyEdit, setting } from './edits';
import { perProject } from './project-scope';
import { instruct, useView } from './view';

/** Appends an item of defaults and these values, and returns its place. */
export function addItem({ id, path }: Place, list: ListField, values: JsonObject | undefined): Place {
  const items = valueAt(readableIn(useEditor.getState().history.committed, id)?.json, path);
  const item = { id, path: [...path, isList(items) ? items.length : 0] };
  applyEdit(`Add ${list.itemLabel}`, setting(item, { ...defaultsOf(list.item), ...values }));
  return item;
}

const tracker = perProject(createItemTracker);

export const itemIdsOf = ({ document }: Entry): ItemIds => tracker().idsIn(document.file);

/** A copy's items are the original's, so that the two can be compared item by item. */
export const shareItemIds = (original: SourceFile, copy: SourceFile): void => tracker().follow(original, copy);

export function removeItem(item: Place, name: string): void {
  const before = useEditor.getState().history.committed;
  const after = removeListItem(before, item);
  const [was, now] = [before, after].map((workspace) => workspace.get(item.id));
  if (was && now) tracker().follow(was, now, item.path);
  applyEdit(`Remove ${name}`, () => after);

  const [old, left] = [before, after].map((workspace) => readableIn(workspace, item.id));
  const alsoGone = Object.entries(old?.fields ?? {}).filter(
    ([key]) => old && left && isSet(old, key) && !isSet(left, key),
  );
  if (alsoGone.length > 0)
    instruct(
      `Removed ${name}, and with it ${listSome(alsoGone.map(([, { label }]) => label))}. Undo brings them back.`,
    );
}

/** Where a place in a list's item is after a change. Null once that item is gone. */
function moved(place: Place | null, before: Workspace, after: Workspace): Place | null {
  const at = place?.path.findIndex((step) => typeof step === 'number') ?? -1;
  const [was, now] = [before, after].map((workspace) => workspace.get(place?.id ?? -1));
  if (!place || at < 0 || was === now || !was) return place;
  const list = String(place.path[at - 1]);
  const id = tracker().idsIn(was)[list]?.[Number(place.path[at])];
  const index = now && id !== undefined ? (tracker().idsIn(now)[list]?.indexOf(id) ?? -1) : -1;
  if (index < 0) return null;
  return index === place.path[at] ? place : { ...place, path: place.path.with(at, index) };
}

/** Carries each item's id through every change, whoever made it, and keeps what is picked on its item. */
export function followItems(): void {
  useEditor.subscribe(({ history: { present } }, { history: { present: before } }) => {
    if (present === before) return;
    for (const [id, file] of present) {
      const was = before.get(id);
      if (was && was !== file) tracker().follow(was, file);
    }
    const view = useView.getState();
    const [picked, explained] = [moved(view.picked, before, present), moved(view.explained, before, present)];
    if (picked !== view.picked || explained !== view.explained) useView.setState({ picked, explained });
  });
}

/** Names a scenario's metrics in a way that stays with their items, and back again. */
export function metricNamesOn(stage: Pick<Stage, 'scenario'>): {
  lasting(name: string): string;
  current(lasting: string): string | undefined;
} {
  const [metrics, ids] = [metricsOn(stage), itemIdsOf(stage.scenario)];
  return {
    lasting: (name) => lastingMetric(name, metrics, ids),
    current: (lasting) => currentMetric(lasting, metrics, ids),
  };
}
