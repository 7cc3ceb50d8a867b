import type { Place } from '#core/document/edit-fields';
import { removeListItem } from '#core/document/edit-targets';
import { defaultsOf, type ListField } from '#core/fields/field';
import { isList, type JsonObject, valueAt } from '#core/json';
import { readableIn } from './derived';
import { useEditor } from './editor';
import { applyEdit, setting } from './edits';

/** Appends an item of defaults and these values, and returns its place. */
export function addItem({ id, path }: Place, list: ListField, values: JsonObject | undefined): Place {
  const items = valueAt(readableIn(useEditor.getState().history.committed, id)?.json, path);
  const item = { id, path: [...path, isList(items) ? items.length : 0] };
  applyEdit(`Add ${list.itemLabel}`, setting(item, { ...defaultsOf(list.item), ...values }));
  return item;
}

export const removeItem = (item: Place, name: string): void =>
  applyEdit(`Remove ${name}`, (workspace) => removeListItem(workspace, item));
