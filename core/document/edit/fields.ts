import { type Json, type JsonPath, valueAt } from '../../base/json';
import { isNested } from '../../fields/types/nested';
import { toStored } from '../../fields/values';
import { fieldIn, ownAt, type ReadableDocument, storedOrDefaultAt, storedPath } from '../document';
import { readableIn } from '../project';
import { documentJson } from '../read/read-document';
import { type FileId, type SourceFile, type Workspace, withFile, withFiles } from '../workspace';
import { removeEmptied, renameKeyInText, replaceInText, setInText } from './text';

/** A place in a document. The path starts at the top of its file. */
export interface Place {
  readonly id: FileId;
  readonly path: JsonPath;
}

/** A value for a place. Undefined removes its key. */
export interface Change extends Place {
  readonly value: Json | undefined;
}

/** `saved` lends its spelling to a value that is being changed back. */
export function setValues(workspace: Workspace, changes: readonly Change[], saved = workspace): Workspace {
  const files = new Map<FileId, SourceFile>();
  for (const { id, path, value } of changes) {
    const document = readableIn(workspace, id);
    if (!document) continue;
    const file = withOwnCopy(files.get(id) ?? document.file, document, path);
    const field = fieldIn(document, path);
    const stored = field && value !== undefined ? toStored(field, value, ownAt(document, path)) : value;
    const at = storedPath(document, path);
    const set = field && (field.type === 'json' || isNested(field)) ? replaceInText : setInText;
    const text =
      stored === undefined
        ? // A struct goes with its last member.
          removeEmptied(file.text, at, at.length - path.length)
        : set(file.text, at, stored, readableIn(saved, id)?.file.text);
    files.set(id, { ...file, text });
  }
  return withFiles(workspace, [...files]);
}

/** A list is overridden whole, so an edit of one of its items starts from a copy of the inherited or default one. */
function withOwnCopy(file: SourceFile, document: ReadableDocument, path: JsonPath): SourceFile {
  const whole = path.slice(0, document.root.length + 1);
  const isInside =
    document.role === 'asset' &&
    (document.base || document.kind.class) &&
    path.length > whole.length &&
    fieldIn(document, whole);
  const inherited = isInside ? storedOrDefaultAt(document, whole) : undefined;
  return inherited !== undefined && valueAt(documentJson(file), storedPath(document, whole)) === undefined
    ? { ...file, text: setInText(file.text, storedPath(document, whole), inherited) }
    : file;
}

export const setValue = (workspace: Workspace, place: Place, value: Json, saved = workspace): Workspace =>
  setValues(workspace, [{ ...place, value }], saved);

/** Removes a key, so that its field is unset, or an item of a list. */
export const removeValue = (workspace: Workspace, place: Place): Workspace =>
  setValues(workspace, [{ ...place, value: undefined }]);

export function renameKey(workspace: Workspace, { id, path }: Place, name: string): Workspace {
  const file = readableIn(workspace, id)?.file;
  return file ? withFile(workspace, id, { ...file, text: renameKeyInText(file.text, path, name) }) : workspace;
}
