import type { AssetDocument, ReadableDocument } from '#core/document/document';
import { freeName } from '#core/document/edit/documents';
import { applyToParent, changesToParent, descendantsOf, variantOf } from '#core/document/edit/variants';
import { type Entry, entryOf, hasRole, projectOf, readableIn } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { countOf } from '#core/fields/format';
import { addFile } from './documents';
import { useEditor } from './editor';
import { applyChanges, applyEdit } from './edits';
import { announce } from './view';

export function assetAt(id: FileId | null): Entry<AssetDocument> | undefined {
  const entry = entryOf(useEditor.getState().history.committed, id);
  return hasRole('asset')(entry) ? entry : undefined;
}

export function createVariant(id: FileId): void {
  const parent = assetAt(id)?.document;
  if (!parent) return;
  const name = freeName(useEditor.getState().history.committed, `${parent.name.slice(0, 80).trim()} Variant`);
  addFile(`New Variant of ${parent.name}`, variantOf(parent, name));
}

/** With null it is detached, and keeps the values that it had. */
export function setParent(id: FileId, parentId: FileId | null): void {
  const [asset, parent = null] = [assetAt(id), assetAt(parentId)?.document];
  if (!asset) return;
  const { name } = asset.document;
  applyChanges(parent ? `Parent of ${name}` : `Detach ${name}`, changesToParent(asset, parent, parent === null));
  announce(
    parent
      ? `${name} follows ${parent.name}, apart from its overrides.`
      : `${name} stands alone, with the values that it had.`,
  );
}

const describeKeys = ({ fields }: ReadableDocument, keys: readonly string[]): string =>
  (keys.length === 1 && fields[keys[0] ?? '']?.label) || countOf(keys.length, 'override');

export function revertOverrides(id: FileId, keys: readonly string[]): void {
  const document = readableIn(useEditor.getState().history.committed, id);
  if (!document) return;
  applyChanges(
    `Revert ${describeKeys(document, keys)}`,
    keys.map((key) => ({ id, path: [...document.root, key], value: undefined })),
  );
}

export function applyOverrides(id: FileId, keys: readonly string[]): void {
  const asset = assetAt(id);
  const base = asset?.document.base;
  if (!asset || !base) return;
  const what = describeKeys(asset.document, keys);
  const others = descendantsOf(projectOf(useEditor.getState().history.committed), base).length - 1;
  applyEdit(`Apply ${what} to ${base.document.name}`, (workspace) => applyToParent(workspace, asset, keys));
  announce(
    `Applied ${what} to ${base.document.name}${others > 0 ? `, which has ${countOf(others, 'other variant')}` : ''}.`,
  );
}
