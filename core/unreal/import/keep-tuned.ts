import { type Json, type JsonObject, orderedObject, quote, sameData, valueAt } from '../../base/json';
import { memoize } from '../../base/memoize';
import { pullOf } from '../../document/classes/pulled';
import { importedOf } from '../../document/classes/tables';
import type { AssetDocument } from '../../document/document';
import type { LeafField } from '../../fields/field';
import { nest, pathOfKey } from '../../fields/members';
import type { AssetKind } from '../../kinds/kind';
import { sameStored } from '../pull/pulled-assets';
import type { ClassRow } from '../table/records';
import type { SourceTable } from '../table/source';

// The three-way merge of a row: its asset's values, the file's, and those that the last import recorded.

/** What becomes of the values that were tuned since: all stay, those that the file changed too give way, or all do. */
export const TUNED_CHOICES = ['keep', 'merge', 'replace'] as const;
export type TunedChoice = (typeof TUNED_CHOICES)[number];

/** A value that the designer has changed since the last import, and that the file does not have. Undefined is not set. */
export interface TunedValue {
  readonly asset: string;
  readonly key: string;
  readonly ours: Json | undefined;
  readonly theirs: Json | undefined;
  /** The file has changed it too. */
  readonly isConflict: boolean;
  readonly isKept: boolean;
}

/** What the game was last seen to have. Of a row that was made here, it has none of the asset's own values. */
function baseOf(asset: AssetDocument, isAgain: boolean): Json | undefined {
  const pulled = pullOf(asset)?.values;
  const inherited = valueAt(asset.base?.document.flat, asset.root) ?? {};
  return (
    importedOf(asset.json) ?? (pulled ? nest(asset.fields, Object.entries(pulled)) : isAgain ? inherited : undefined)
  );
}

/** `asset` is as it was before the import changed any value, its parents' included. `isAgain` unless the table is new. */
export function tunedValuesOf(
  source: SourceTable,
  { fields }: AssetKind,
  row: ClassRow,
  asset: AssetDocument,
  isAgain: boolean,
  choice: TunedChoice = 'keep',
): TunedValue[] {
  const [last, held] = [baseOf(asset, isAgain), valueAt(asset.flat, asset.root)];
  if (!last) return [];
  const columns = new Set(source.columns);
  return (Object.entries(fields) as [string, LeafField][]).flatMap(([key, field]) => {
    const path = pathOfKey(fields, key);
    const [ours, base, theirs] = [held, last, row.values].map((values) => valueAt(values, path));
    const isInFile = source.isObject ? theirs !== undefined : columns.has(path[0] ?? '');
    if (!isInFile || sameStored(field, ours, base) || sameStored(field, ours, theirs)) return [];
    const isConflict = !sameStored(field, base, theirs);
    const isKept = choice === 'keep' || (choice === 'merge' && !isConflict);
    return { asset: asset.name, key, ours, theirs, isConflict, isKept };
  });
}

/** Each value that the designer has changed since the asset was imported, as `Rifle: Damage 22 → 25`. */
export const changesSinceImport = memoize((asset: AssetDocument): string[] => {
  const [last, held] = [importedOf(asset.json), valueAt(asset.flat, asset.root)];
  if (!last || sameData(last, held)) return [];
  return (Object.entries(asset.fields) as [string, LeafField][]).flatMap(([key, field]) => {
    const [from, to] = [last, held].map((values) => valueAt(values, pathOfKey(asset.fields, key)));
    return sameStored(field, from, to) ? [] : `${asset.name}: ${field.label} ${shownValue(from)} → ${shownValue(to)}`;
  });
});

export const shownValue = (value: Json | undefined): string => (value === undefined ? 'not set' : quote(value));

export const describeTuned = ({ asset, key, ours, theirs }: TunedValue): string =>
  `${asset}.${key} is ${shownValue(ours)} here, and ${shownValue(theirs)} in the file.`;

/** The row, as if the file had the values that are kept. */
export function withKept({ fields }: AssetKind, row: ClassRow, tuned: readonly TunedValue[]): ClassRow {
  const kept = new Map(tuned.filter(({ isKept }) => isKept).map(({ key, ours }) => [key, ours]));
  if (kept.size === 0) return row;
  const values = Object.keys(fields).flatMap((key) => {
    const value = kept.has(key) ? kept.get(key) : valueAt(row.values, pathOfKey(fields, key));
    return value === undefined ? [] : [[key, value] as const];
  });
  return { ...row, values: nest(fields, values) };
}

/** What to record for the next merge. A column that the file lacks keeps its last value. */
export function importedAfter({ columns }: SourceTable, { values }: ClassRow, asset: AssetDocument): JsonObject {
  const given = new Set(columns);
  const lost = Object.entries(importedOf(asset.json) ?? {}).filter(([column]) => !given.has(column));
  return orderedObject([...Object.entries(values), ...lost]);
}
