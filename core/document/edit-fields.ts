import { toStored } from '../fields/field';
import { isObject, type Json, type JsonObject, type JsonPath, sameData, valueAt } from '../json';
import { IDENTITY } from '../math/transform';
import { fieldIn, type ReadableDocument } from './document';
import { removeFromText, renameKeyInText, setInText } from './edit-text';
import { entryOf } from './project';
import { type FileId, type SourceFile, type Workspace, withFile, withFiles } from './workspace';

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

/** A value for a place. Undefined removes its key. */
export interface Change extends Place {
  readonly value: Json | undefined;
}

/** `saved` lends its spelling to a value that is being changed back. */
export function setValues(workspace: Workspace, changes: readonly Change[], saved = workspace): Workspace {
  const files = new Map<FileId, SourceFile>();
  for (const { id, path, value } of changes) {
    const document = entryOf(workspace, id)?.document;
    if (!document || document.role === 'broken') continue;
    const file = files.get(id) ?? document.file;
    const original = entryOf(saved, id)?.document;
    const text =
      value === undefined
        ? removeFromText(file.text, path)
        : setInText(
            file.text,
            path,
            storedAs(document, path, value),
            original?.role === 'broken' ? undefined : original?.file.text,
          );
    files.set(id, { ...file, text });
  }
  return withFiles(workspace, [...files]);
}

function storedAs(document: ReadableDocument, path: JsonPath, value: Json): Json {
  const field = fieldIn(document, path);
  const before = valueAt(document.json, path);
  if (field?.type === 'transform' && isObject(before)) {
    // A part that the file leaves out stays out while it is at the identity.
    const [whole, identity] = [value, IDENTITY].map((transform) => toStored(field, transform) as JsonObject);
    return Object.fromEntries(
      Object.entries(whole ?? {}).filter(([part, struct]) => part in before || !sameData(struct, identity?.[part])),
    );
  }
  // A tag that was written by hand as plain text stays plain text.
  const plainTag = field?.type === 'tag' && typeof before === 'string';
  return field && !plainTag ? toStored(field, value) : value;
}

export const setValue = (workspace: Workspace, place: Place, value: Json, saved = workspace): Workspace =>
  setValues(workspace, [{ ...place, value }], saved);

/** Removes a key, so that its field is unset, or an item of a list. */
export const removeValue = (workspace: Workspace, { id, path }: Place): Workspace =>
  rewrite(workspace, id, ({ file }) => removeFromText(file.text, path));

export const renameKey = (workspace: Workspace, { id, path }: Place, name: string): Workspace =>
  rewrite(workspace, id, ({ file }) => renameKeyInText(file.text, path, name));
