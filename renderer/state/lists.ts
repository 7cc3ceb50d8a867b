import { type PairItems, pairByContent } from '#core/analysis/pairing';
import type { Json } from '#core/base/json';
import { isList, type JsonObject, sameData } from '#core/base/json';
import { isOwn, isSet, storedAt } from '#core/document/document';
import { type Place, setValues } from '#core/document/edit/fields';
import { changesToSet, removeListItem, takenWithItem } from '#core/document/edit/lists';
import type { ItemId, ItemIds, ItemTracker } from '#core/document/item-ids';
import { createItemTracker, currentMetric, lastingMetric } from '#core/document/item-ids';
import { type Entry, entryOf, hasRole, readableIn } from '#core/document/project';
import { sourcesOf } from '#core/document/read/inherit';
import { replacedIn } from '#core/document/revision';
import type { Stage } from '#core/document/stage/stage';
import { metricsOn } from '#core/document/stage/stage';
import { type FileId, nameOf, type SourceFile, type Workspace } from '#core/document/workspace';
import type { ListField } from '#core/fields/field';
import { listSome } from '#core/fields/format';
import { perProject } from '../ui/project-scope';
import { useEditor } from './editor';
import { applyEdit, setting } from './edits';
import { instruct, tellOfLoss, useView } from './view';

/** Appends an item of defaults and these values, and returns its place. */
export function addItem({ id, path }: Place, list: ListField, values: JsonObject | undefined): Place {
  const items = storedAt(readableIn(useEditor.getState().history.committed, id), path);
  const item = { id, path: [...path, isList(items) ? items.length : 0] };
  // What is empty, or left to something else, is not written out.
  const defaults = Object.entries(list.item).flatMap(([key, field]) =>
    field.default === '' || (field.type === 'number' && field.default === field.sentinel?.value)
      ? []
      : [[key, field.default]],
  );
  applyEdit(`Add ${list.itemLabel}`, setting(item, { ...Object.fromEntries(defaults), ...values }));
  return item;
}

const tracker = perProject(() => createItemTracker(() => useEditor.getState().history.present.catalog));

export const itemIdsOf = ({ document }: Entry): ItemIds => tracker().idsIn(document.file);

/** An inherited list has the ids that it has in the ancestor that sets it. */
export function itemIdsIn(workspace: Workspace, id: FileId, list: string): readonly ItemId[] {
  const entry = entryOf(workspace, id);
  const owner = hasRole('asset')(entry) ? sourcesOf(entry, list).at(-1) : entry;
  return (owner && itemIdsOf(owner)[list]) ?? [];
}

/** A copy's items are the original's, so that the two can be compared item by item. */
export const shareItemIds = (original: SourceFile, copy: SourceFile): void => tracker().follow(original, copy);

/** By the ids that followed each item through the edits. Where the two versions share none, as after a reload, by content. */
export const pairByIds: PairItems = (before, after, list) => {
  const [was = [], now = []] = [before, after].map(({ file }) => tracker().idsIn(file)[list]);
  const placeOf = new Map(was.map((id, place) => [id, place]));
  const places = now.map((id) => placeOf.get(id));
  return places.some((place) => place !== undefined) ? places : pairByContent(before, after, list);
};

export const adoptItemIds: ItemTracker['adopt'] = (file, idOf) => tracker().adopt(file, idOf);

export function removeItem(item: Place, name: string): void {
  const before = useEditor.getState().history.committed;
  const after = removeListItem(before, item);
  const [was, now] = [before, after].map((workspace) => workspace.get(item.id));
  if (was && now) tracker().follow(was, now, item.path);
  applyEdit(`Remove ${name}`, () => after);
  const taken = takenWithItem(before, item);
  if (taken.length > 0) instruct(`Removed ${name}, and with it ${listSome(taken)}. Undo brings them back.`);
}

/** A place whose path has an item's id for its number, so that it stays with the item. */
export type LastingPlace = Place & { readonly isLasting: true };

/** Swaps the number in a place's path, if it has one. Null where the file or the item is not there. */
function withItem(
  workspace: Workspace,
  place: Place,
  swap: (ids: readonly ItemId[], step: number) => number | undefined,
): Place | null {
  const file = workspace.get(place.id);
  const at = place.path.findIndex((step) => typeof step === 'number');
  if (!file || at < 0) return file ? place : null;
  const list = String(place.path[at - 1]);
  const swapped = swap(itemIdsIn(workspace, place.id, list), Number(place.path[at])) ?? -1;
  return swapped < 0 ? null : { id: place.id, path: place.path.with(at, swapped) };
}

export function lastingPlace(workspace: Workspace, place: Place): LastingPlace | null {
  const lasting = withItem(workspace, place, (ids, index) => ids[index]);
  return lasting && { ...lasting, isLasting: true };
}

const currentPlace = (workspace: Workspace, lasting: LastingPlace | null): Place | null =>
  lasting && withItem(workspace, { id: lasting.id, path: lasting.path }, (ids, id) => ids.indexOf(id));

/** The name of the document that a place is in. Null once the place is gone. */
export function documentAt(lasting: LastingPlace | null): string | null {
  const workspace = useEditor.getState().history.committed;
  const file = workspace.get(currentPlace(workspace, lasting)?.id ?? -1);
  return file ? nameOf(file.path) : null;
}

/** Where a place is after a change. Null once its item is gone. */
function moved(place: Place | null, before: Workspace, after: Workspace): Place | null {
  if (!place || !before.has(place.id)) return place;
  const now = currentPlace(after, lastingPlace(before, place));
  return sameData(now, place) ? place : now;
}

/** Sets a value that was typed, at wherever its place is by now. */
export function enterAt(lasting: LastingPlace | null, label: string, value: Json): void {
  const place = currentPlace(useEditor.getState().history.committed, lasting);
  if (place)
    applyEdit(label, (workspace) =>
      setValues(workspace, changesToSet(workspace, place, value), useEditor.getState().saved),
    );
  else tellOfLoss(`${label} was not entered, since what it was typed for is gone.`);
}

/** Carries each item's id through every change, whoever made it, and keeps what is picked on its item. */
export function followItems(): void {
  useEditor.subscribe(({ history: { present } }, { history: { present: before } }) => {
    if (present === before) return;
    for (const id of replacedIn(before, present)) {
      const [was, file] = [before.get(id), present.get(id)];
      if (!was || !file) continue;
      // A variant's own copy of a list starts with the items that it inherited.
      const variant = entryOf(before, id);
      const copied = hasRole('asset')(variant)
        ? Object.keys(itemIdsOf(variant)).find(
            (list) => isSet(variant.document, list) && !isOwn(variant.document, list),
          )
        : undefined;
      const source = copied && hasRole('asset')(variant) ? sourcesOf(variant, copied).at(-1)?.document.file : undefined;
      tracker().follow(source ?? was, file);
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
