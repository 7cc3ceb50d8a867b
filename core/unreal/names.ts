import { own } from '../base/json';
import { type AssetDocument, isSet } from '../document/document';
import { assetsOfKind, projectOf } from '../document/project';
import { SETTINGS_PATH, type Settings, settingsOf } from '../document/settings';
import type { Workspace } from '../document/workspace';
import type { LeafField } from '../fields/field';
import { withArticle } from '../fields/format';
import { didYouMean } from '../fields/suggest';
import type { AssetKind } from '../kinds/kind';

/** A field that the game can be given. */
export interface GameColumn {
  readonly key: string;
  readonly field: LeafField;
  /** The project's own name for it, as it was typed. It may be a path, such as `Launch.Speed`. */
  readonly override: string | undefined;
  /** What JSON, a table and C++ call it. For a built-in kind it is always an identifier. */
  readonly name: string;
}

/** Unreal's names may be in any script, as `Größe` is. */
function toIdentifier(path: string): string {
  const name = path.slice(path.lastIndexOf('.') + 1).replace(/\P{ID_Continue}/gu, '');
  return /^[\p{ID_Start}_]/u.test(name) ? name.normalize() : `Value${name.normalize()}`;
}

type Names = Pick<Settings, 'names'>;

const columnsWhere = (kind: AssetKind, { names }: Names, isColumn: (field: LeafField) => boolean): GameColumn[] =>
  Object.entries(kind.fields).flatMap(([key, field]) => {
    if (field.type === 'list' || !isColumn(field)) return [];
    if (kind.class) return { key, field, override: undefined, name: key };
    const override = own(own(names, kind.id) ?? {}, key)?.trim() || undefined;
    return { key, field, override, name: override === undefined ? key : toIdentifier(override) };
  });

export const columnsOf = (kind: AssetKind, settings: Names = { names: {} }): GameColumn[] =>
  columnsWhere(kind, settings, ({ previewOnly }) => !previewOnly);

/** Those that these assets have a use for: an opt-in field counts only once one of them sets it. */
export const columnsInUse = (kind: AssetKind, assets: readonly AssetDocument[], settings?: Names): GameColumn[] =>
  columnsOf(kind, settings).filter(({ key, field }) => !field.optIn || assets.some((asset) => isSet(asset, key)));

/** What an import can fill: those, and the preview values that teams keep in their sheets. */
export const importColumnsOf = (kind: AssetKind, settings: Settings): GameColumn[] =>
  columnsWhere(kind, settings, ({ previewOnly, isImported }) => !previewOnly || isImported === true);

/** Why the project's settings cannot be used, if they cannot. */
export function faultInSettings(workspace: Workspace): string | undefined {
  const read = settingsOf(workspace);
  if (!read.ok) return read.error;
  const settings = read.value;
  const faults = workspace.catalog.kinds.flatMap((kind) => {
    if (kind.class) return [];
    const keys = columnsOf(kind, settings).map(({ key }) => key);
    const assets = assetsOfKind(projectOf(workspace), kind.id).map(({ document }) => document);
    const columns = columnsInUse(kind, assets, settings);
    const taken = ['name', ...columns.map(({ name }) => name.toLowerCase())];
    return [
      ...Object.keys(own(settings.names, kind.id) ?? {})
        .filter((key) => !keys.includes(key))
        .map((key) => `${withArticle(kind.id, 'A')} has no field “${key}” to name.${didYouMean(key, keys)}`),
      ...columns
        .filter(({ name }, index) => taken.indexOf(name.toLowerCase()) <= index)
        .map(({ name }) => `Two columns of ${withArticle(kind.id)} would both be “${name}”. Give one another name.`),
    ];
  });
  return faults.length > 0 ? `${SETTINGS_PATH}: ${faults.join(' ')}` : undefined;
}

/** What a DataTable makes of a name. It compares them in any letter case. */
export const rowNameOf = (name: string): string => name.replace(/["',\s]/g, '');

/** The engine takes both an empty name and None for no name. */
export const isNoRowName = (row: string): boolean => /^(none)?$/i.test(row);
