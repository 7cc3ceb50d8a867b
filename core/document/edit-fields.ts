import { fieldAt, toStored } from '../fields/field';
import { type Json, type JsonPath, valueAt } from '../json';
import type { ReadableDocument } from './document';
import { removeFromText, renameKeyInText, setInText } from './edit-text';
import { entryOf } from './project';
import { type FileId, type Workspace, withFile } from './workspace';

/** A place in a document. The path starts at the top of its file. */
export interface Place {
  readonly id: FileId;
  readonly path: JsonPath;
}

function rewrite(workspace: Workspace, id: FileId, change: (document: ReadableDocument) => string): Workspace {
  const document = entryOf(workspace, id)?.document;
  if (!document || document.role === 'broken') return workspace;
  return withFile(workspace, id, { ...document.file, text: change(document) });
}

/** `saved` lends its spelling to a value that is being changed back. */
export function setValue(workspace: Workspace, { id, path }: Place, value: Json, saved = workspace): Workspace {
  return rewrite(workspace, id, ({ file, fields, root, json }) => {
    const field = fieldAt(fields, path.slice(root.length));
    // A tag that was written by hand as plain text stays plain text.
    const stored = field && typeof valueAt(json, path) !== 'string' ? toStored(field, value) : value;
    const original = entryOf(saved, id)?.document;
    return setInText(file.text, path, stored, original?.role === 'broken' ? undefined : original?.file.text);
  });
}

/** Removes a key, so that its field is unset, or an item of a list. */
export const removeValue = (workspace: Workspace, { id, path }: Place): Workspace =>
  rewrite(workspace, id, ({ file }) => removeFromText(file.text, path));

export const renameKey = (workspace: Workspace, { id, path }: Place, name: string): Workspace =>
  rewrite(workspace, id, ({ file }) => renameKeyInText(file.text, path, name));
