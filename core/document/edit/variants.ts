import { type Json, sameData } from '../../base/json';
import { toStored } from '../../fields/values';
import { type AssetDocument, FORMAT, hasVariants, isOwn, PARENT_KEY } from '../document';
import { type AssetEntry, assetsOfKind, entryOf, hasRole, type Project, projectOf } from '../project';
import { ancestorsOf, sourcesOf, storedFor } from '../read/inherit';
import { type FileId, folderBeside, type SourceFile, type Workspace, withFiles } from '../workspace';
import { headOf, newFile } from './documents';
import { type Change, setValues } from './fields';

/** A new asset beside its parent, which overrides nothing yet. */
export const variantOf = ({ file, kind, name: parent }: AssetDocument, name: string): SourceFile =>
  newFile(`${folderBeside(file)}${name}.json`, { ...headOf(kind), [PARENT_KEY]: parent, values: {} });

/** The keys of the fields that a variant sets itself. */
export const overridesOf = (asset: AssetDocument): string[] =>
  asset.base ? Object.keys(asset.fields).filter((key) => isOwn(asset, key)) : [];

const descendsFrom = (asset: AssetDocument, id: FileId): boolean => ancestorsOf(asset).some((one) => one.id === id);

/** Its variants, to any depth. */
export const descendantsOf = (project: Project, { id, document }: AssetEntry): AssetEntry[] =>
  assetsOfKind(project, document.kind.id).filter((other) => descendsFrom(other.document, id));

/** The assets that can be its parent without making a circle. */
export const possibleParents = (project: Project, { id, document }: AssetEntry): AssetEntry[] =>
  assetsOfKind(project, document.kind.id).filter((other) => other.id !== id && !descendsFrom(other.document, id));

const fieldChange = ({ id, document }: AssetEntry, key: string, value: Json | undefined): Change => ({
  id,
  path: [...document.root, key],
  value,
});

/**
 * The changes that give an asset another parent, or none. With `keepsValues`, it sets what it inherits now, wherever
 * the new parent would not give it the same.
 */
export function changesToParent(asset: AssetEntry, parent: AssetDocument | null, keepsValues: boolean): Change[] {
  const { id, document } = asset;
  const { path } = document.file;
  // A copy that becomes a variant stays as it is. Only a blank asset has nothing of its own to keep.
  const isCopy = document.parent === null && Object.keys(document.fields).some((key) => isOwn(document, key));
  const kept = Object.entries(keepsValues || isCopy ? document.fields : {}).flatMap(([key, field]) => {
    const stored = storedFor(path, document, key);
    if (isOwn(document, key)) return [];
    if (stored === undefined)
      return parent && !sameData(parent.values[key], field.default)
        ? fieldChange(asset, key, toStored(field, field.default))
        : [];
    return parent && sameData(stored, storedFor(path, parent, key)) ? [] : fieldChange(asset, key, stored);
  });
  // A copy that becomes a variant starts to follow its parent wherever the two agree.
  const agreed = Object.keys(parent && document.parent === null ? document.fields : {}).filter(
    (key) => parent && isOwn(document, key) && sameData(storedFor(path, document, key), storedFor(path, parent, key)),
  );
  const format = parent && !hasVariants(document.json) ? [{ id, path: ['format'], value: FORMAT }] : [];
  return [
    ...format,
    { id, path: [PARENT_KEY], value: parent?.name },
    ...kept,
    ...agreed.map((key) => fieldChange(asset, key, undefined)),
  ];
}

/** Moves overrides into the parent, whose other variants then follow. */
export function applyToParent(workspace: Workspace, asset: AssetEntry, keys: readonly string[]): Workspace {
  const { base } = asset.document;
  if (!base) return workspace;
  // Removed first, since a value is overridden whole and an edit of the text would keep parts of the old one.
  const changes = keys.flatMap((key) => {
    const stored = storedFor(base.document.file.path, asset.document, key);
    const isStruct = typeof stored === 'object';
    return [
      ...(isStruct ? [fieldChange(base, key, undefined)] : []),
      fieldChange(base, key, stored),
      fieldChange(asset, key, undefined),
    ];
  });
  return setValues(workspace, changes);
}

/** The assets that would lose their parent if these files were deleted. */
export const orphansOf = (project: Project, ids: ReadonlySet<FileId>): AssetEntry[] =>
  project.entries
    .filter(hasRole('asset'))
    .filter(({ id, document: { base } }) => !ids.has(id) && base !== null && ids.has(base.id));

/** Deletes files. A variant of one takes over its values, and goes under the nearest ancestor that stays. */
export function removeKeepingVariants(workspace: Workspace, ids: readonly FileId[]): Workspace {
  const going = new Set(ids);
  const changes = orphansOf(projectOf(workspace), going).flatMap((orphan) =>
    changesToParent(orphan, ancestorsOf(orphan.document).find(({ id }) => !going.has(id))?.document ?? null, true),
  );
  return withFiles(
    setValues(workspace, changes),
    ids.map((id) => [id, undefined]),
  );
}

/**
 * Of one edit of many assets, leaves out each override that a variant does not need, because the same edit gives an
 * ancestor that very value. The variant then goes on following its parent.
 */
export function withoutNeedlessOverrides(workspace: Workspace, changes: readonly Change[]): Change[] {
  const byPlace = new Map(changes.map((change) => [`${change.id} ${change.path.join()}`, change]));
  return changes.filter(({ id, path, value }) => {
    const asset = entryOf(workspace, id);
    const key = String(path[1]);
    if (!hasRole('asset')(asset) || path.length !== 2 || path[0] !== asset.document.root[0]) return true;
    if (asset.document.fields[key]?.type === 'mesh') return true;
    const [nearest] = sourcesOf(asset, key)
      .slice(1)
      .flatMap((source) => byPlace.get(`${source.id} ${path.join()}`) ?? []);
    return !nearest || !sameData(nearest.value, value);
  });
}
