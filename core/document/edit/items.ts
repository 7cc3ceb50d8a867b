import { isList, type Json, type JsonPath, valueAt } from '../../base/json';
import { readableIn } from '../project';
import { type Workspace, withFile } from '../workspace';
import type { Change } from './fields';
import { appendItemsInText, removeItemsFromText, setItemsInText } from './text';

/**
 * As `setValues`, for thousands of items at once: it changes, appends and removes items of the lists at the top of one
 * file. Every index is of the list as it was before, and values are as the file holds them.
 */
export function changeItems(workspace: Workspace, changes: readonly Change[], saved = workspace): Workspace {
  const id = changes[0]?.id ?? null;
  const document = readableIn(workspace, id);
  if (id === null || !document) return workspace;
  const { file, json } = document;

  let { text } = file;
  for (const key of new Set(changes.map(({ path }) => String(path[0])))) {
    const items = valueAt(json, [key]);
    const [set, added, removed]: [[JsonPath, Json][], Json[], number[]] = [[], [], []];
    for (const { path, value } of changes.filter((change) => change.path[0] === key)) {
      if (value === undefined) removed.push(Number(path[1]));
      else if (isList(items) && Number(path[1]) < items.length) set.push([path.slice(1), value]);
      else added.push(value);
    }
    if (set.length > 0) text = setItemsInText(text, [key], set, readableIn(saved, id)?.file.text);
    if (added.length > 0) text = appendItemsInText(text, [key], added);
    if (removed.length > 0) text = removeItemsFromText(text, [key], removed);
  }
  return text === file.text ? workspace : withFile(workspace, id, { ...file, text });
}
