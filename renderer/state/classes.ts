import { type Json, type JsonPath, own } from '#core/base/json';
import { type Result, succeed } from '#core/base/result';
import { declarationPath } from '#core/document/classes/property';
import { PREVIEW_AS_KEY, PREVIEW_KEY } from '#core/document/classes/read-preview';
import { holderOf, simulatedKind } from '#core/document/classes/simulated';
import type { Document } from '#core/document/document';
import { classIn, setPreviewAs } from '#core/document/edit/classes';
import { type AssetEntry, entriesForSlot, hasRole, type Project, projectOf } from '#core/document/project';
import type { FileId, Workspace } from '#core/document/workspace';
import type { Field } from '#core/fields/field';
import { countOf } from '#core/fields/format';
import { pathOfKey } from '#core/fields/members';
import type { AssetKind } from '#core/kinds/kind';
import { withEngineMapping } from '#core/unreal/pull/merge-class';
import { useEditor } from './editor';
import { applyEdit, type Edit, setting } from './edits';
import { reveal, select } from './selection';
import { caution, useView } from './view';

/** An edit of a class, which may be refused. */
export type ClassEdit = (workspace: Workspace) => Result<Workspace>;

/** One step of undo. It returns why the edit is refused, if it is. */
export function applyClassEdit(label: string, edit: ClassEdit): string | null {
  const edited = edit(useEditor.getState().history.committed);
  if (edited.ok) applyEdit(label, () => edited.value);
  return edited.ok ? null : edited.error;
}

/** For a drag, in which a refused step shows nothing. */
export const unlessRefused =
  (edit: ClassEdit): Edit =>
  (workspace) => {
    const edited = edit(workspace);
    return edited.ok ? edited.value : workspace;
  };

/** The file that declares a kind. A built-in kind has none. */
export const classIdOf = (workspace: Workspace, kind: AssetKind): FileId | undefined =>
  kind.class && projectOf(workspace).byName.get(kind.id)?.find(hasRole('class'))?.id;

/** Shows a class's editor, with this asset of it on stage, or else the one that was last there. */
export function openClass(id: FileId, assetId?: FileId): void {
  if (assetId !== undefined && assetId !== useEditor.getState().selectedId) select(assetId);
  select(id);
}

function revealInClass(asset: AssetEntry, path: JsonPath): void {
  const id = classIdOf(useEditor.getState().history.committed, asset.document.kind);
  if (id === undefined) return;
  if (id !== useEditor.getState().selectedId) openClass(id, asset.id);
  reveal({ id, path });
}

export const revealMapping = (asset: AssetEntry, simulatedKey?: string): void =>
  revealInClass(asset, simulatedKey === undefined ? [PREVIEW_AS_KEY] : [PREVIEW_KEY, simulatedKey]);

export const revealProperty = (asset: AssetEntry, key: string): void =>
  revealInClass(asset, declarationPath(pathOfKey(asset.document.fields, key)));

/** Null is no preview. The class is then shown, so that its properties can be mapped. */
export function previewClassAs(id: FileId, kind: string | null): void {
  const mappings = (): string[] =>
    Object.keys(classIn(useEditor.getState().history.committed, id)?.json[PREVIEW_KEY] ?? {});
  const before = mappings();
  const refusal = applyClassEdit('Previews As', (workspace) => {
    const previewed = setPreviewAs(workspace, id, kind);
    return previewed.ok ? succeed(withEngineMapping(previewed.value, id)) : previewed;
  });
  select(id);
  const after = mappings();
  const lost = before.filter((key) => !after.includes(key)).length;
  if (refusal !== null) caution(refusal);
  else if (lost > 0)
    caution(`Removed ${countOf(lost, 'mapping')} that no longer fit. Undo brings back what was removed.`);
}

// Features know only the fields of the built-in kinds. These lead from such a field to the asset's own.

/** Those of a built-in kind, and of the classes that are previewed as it. */
export const assetsForSlot = (project: Project, kind: string): AssetEntry[] =>
  entriesForSlot(project, kind).filter(hasRole('asset'));

/** The simulated fields that a field of a class is mapped to, or is in the formula of. */
export function fieldsFedBy(document: Document | undefined, key: string): [key: string, field: Field][] {
  const sources = document?.role === 'asset' ? document.kind.class?.preview?.mapping.sources : undefined;
  return Object.entries(sources ?? {}).flatMap(([fed, { field, reads }]) =>
    reads.includes(key) ? [[fed, field]] : [],
  );
}

/** What the asset calls a simulated field. */
export const simulatedLabel = ({ document }: AssetEntry, key: string): string =>
  (holderOf(document, key)?.field ?? own(simulatedKind(document.kind).fields, key))?.label ?? key;

/** Goes to the asset's own field, or where it has none, to the mapping. */
export function revealSimulated(asset: AssetEntry, key: string): void {
  const holder = holderOf(asset.document, key);
  if (holder) reveal({ id: asset.id, path: holder.path });
  else revealMapping(asset, key);
}

/** Why a simulated field cannot be set through an asset. Undefined where it can. */
export function whyFixed(asset: AssetEntry, key: string): string | undefined {
  if (holderOf(asset.document, key)) return undefined;
  const { id, class: declared } = asset.document.kind;
  const [label, source] = [simulatedLabel(asset, key), own(declared?.preview?.mapping.sources ?? {}, key)];
  if (!source) return `No property of ${id} is mapped to ${label}.`;
  return 'formula' in source
    ? `${label} comes from the formula ${source.formula}.`
    : `${label} is a constant of ${id}.`;
}

/** Sets a simulated field through the asset's own. Where none holds it, the edit says why, and changes nothing. */
export const simulatedEdit =
  (asset: AssetEntry, key: string, value: Json): Edit =>
  (workspace) => {
    const holder = holderOf(asset.document, key);
    if (holder) return setting({ id: asset.id, path: holder.path }, holder.toOwn(value))(workspace);
    const action = { label: 'Go to Mapping', run: () => revealMapping(asset, key) };
    useView.setState({ notice: { tone: 'warning', text: whyFixed(asset, key) ?? '', action } });
    return workspace;
  };

export const simulatedEdits =
  (asset: AssetEntry, values: Readonly<Record<string, Json>>): Edit =>
  (workspace) =>
    Object.entries(values).reduce((edited, [key, value]) => simulatedEdit(asset, key, value)(edited), workspace);
