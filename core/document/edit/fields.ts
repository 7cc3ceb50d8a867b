import { isObject, type Json, type JsonObject, type JsonPath, sameData, valueAt } from '../../base/json';
import { toStored } from '../../fields/values';
import { IDENTITY } from '../../math/transform';
import { fieldIn, type ReadableDocument, storedAt } from '../document';
import { entryOf } from '../project';
import { documentJson } from '../read/read-document';
import { type FileId, type SourceFile, type Workspace, withFile, withFiles } from '../workspace';
import { removeFromText, renameKeyInText, setInText } from './text';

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
    const file = withOwnCopy(files.get(id) ?? document.file, document, path);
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

/** A list is overridden whole, so an edit of one of its items starts from a copy of the inherited list. */
function withOwnCopy(file: SourceFile, document: ReadableDocument, path: JsonPath): SourceFile {
  const whole = path.slice(0, document.root.length + 1);
  const isInside = document.role === 'asset' && document.base && path.length > whole.length;
  const inherited = isInside ? storedAt(document, whole) : undefined;
  return inherited !== undefined && valueAt(documentJson(file), whole) === undefined
    ? { ...file, text: setInText(file.text, whole, inherited) }
    : file;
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
export const removeValue = (workspace: Workspace, place: Place): Workspace =>
  setValues(workspace, [{ ...place, value: undefined }]);

export const renameKey = (workspace: Workspace, { id, path }: Place, name: string): Workspace =>
  rewrite(workspace, id, ({ file }) => renameKeyInText(file.text, path, name));
