import { groupBy } from '../../base/group-by';
import { type Json, orderedObject, own, sameData } from '../../base/json';
import { memoize } from '../../base/memoize';
import { type Result, succeed } from '../../base/result';
import { type AssetPull, PULLED_KEY, pullOf } from '../../document/classes/pulled';
import type { AssetDocument } from '../../document/document';
import { withText } from '../../document/edit/classes';
import { setValues } from '../../document/edit/fields';
import { entryOf, hasRole, lineOf, projectOf, readableIn } from '../../document/project';
import { settingsOrNone } from '../../document/settings';
import { changedIds, type FileId, idsAfter, type Workspace } from '../../document/workspace';
import type { LeafField } from '../../fields/field';
import { withRecord } from './merge-asset';
import type { PullPlan } from './plan-pull';
import { oursAt, packageBehind, sameStored } from './pulled-assets';
import { planWhole, type WholeReading } from './whole-pull';

// How a project stands to the game's saved packages, in a form that stays true while the designer tunes values.

export interface GameComparison {
  /** By asset, what a pull would record now. */
  readonly records: ReadonlyMap<FileId, AssetPull>;
  /** The names of the documents that have changed in the game since they were pulled. */
  readonly changed: readonly string[];
  /** Of those, the ones whose change is no value of an asset: classes, levels, and rows that have come or gone. */
  readonly reshaped: readonly string[];
  readonly skipped: PullPlan['skipped'];
}

/** What `changed` calls the game's gravity. */
const GRAVITY_NAME = 'Gravity';

/** A comparison holds for as long as this has the same content. */
export const recordsIn = memoize((workspace: Workspace): unknown => [
  settingsOrNone(workspace).pulled,
  projectOf(workspace).entries.flatMap(({ id, document }) =>
    document.role === 'broken' || document.json[PULLED_KEY] === undefined
      ? []
      : [[id, document.name, document.json[PULLED_KEY], document.role === 'asset' && packageBehind(document)]],
  ),
]);

const recordAt = (workspace: Workspace, id: FileId): Json | undefined => readableIn(workspace, id)?.json[PULLED_KEY];

export function compareWithReading(workspace: Workspace, reading: WholeReading): Result<GameComparison> {
  // With each conflict settled, every record is the game's own.
  const plan = planWhole(
    workspace,
    reading,
    { settle: [{ side: 'ours' }] },
    { newId: idsAfter(workspace), otherJson: [] },
  );
  if (!plan.ok) return plan;
  const { workspace: pulled, assets, skipped } = plan.value;
  const records = new Map(
    assets.flatMap(({ id, isNew }) => {
      const asset = isNew ? undefined : readableIn(pulled, id);
      const record = asset && pullOf(asset);
      return record ? [[id, record] as const] : [];
    }),
  );
  const changed = changedIds(workspace, pulled).flatMap((id) => {
    const [before, record] = [readableIn(workspace, id), records.get(id)];
    // A value that has only moved to another line of the source is no news.
    const isSame =
      before && record
        ? sameData(pullOf(before)?.values, record.values) && pullOf(before)?.parent === record.parent
        : sameData(recordAt(workspace, id), recordAt(pulled, id));
    const name = (before ?? readableIn(pulled, id))?.name;
    // A class records the values of its first Blueprint as defaults, so it would only repeat that asset's news.
    return isSame || name === undefined
      ? []
      : { name, isValues: record !== undefined, isClass: before?.role === 'class' };
  });
  const news = changed.every(({ isClass }) => isClass) ? changed : changed.filter(({ isClass }) => !isClass);
  const hasNewGravity = !sameData(settingsOrNone(workspace).pulled, settingsOrNone(pulled).pulled);
  return succeed({
    records,
    changed: [...news.map(({ name }) => name), ...(hasNewGravity ? [GRAVITY_NAME] : [])],
    reshaped: news.flatMap(({ name, isValues }) => (isValues ? [] : name)),
    skipped,
  });
}

/** The game's value of a field, where the asset has another or none. One that the game's files do not tell is never a difference. */
export function differingValue(asset: AssetDocument, record: AssetPull | undefined, key: string): Json | undefined {
  const [field, game] = [own(asset.fields, key) as LeafField | undefined, own(record?.values ?? {}, key)];
  if (!field || game === undefined) return undefined;
  return sameStored(field, oursAt(asset, key), game) ? undefined : game;
}

/** `record`, with these fields as `from` has them. */
function withFieldsOf(record: AssetPull, from: AssetPull, keys: ReadonlySet<string>): AssetPull {
  const merged = <Value>(part: (one: AssetPull) => Readonly<Record<string, Value>> | undefined) =>
    orderedObject(
      [...new Set([...Object.keys(part(record) ?? {}), ...keys])].flatMap((key) => {
        const value = own(part(keys.has(key) ? from : record) ?? {}, key);
        return value === undefined ? [] : [[key, value] as const];
      }),
    );
  const [sources, unknown] = [merged((one) => one.sources), merged((one) => one.unknown)];
  return {
    ...(record.parent !== undefined && { parent: record.parent }),
    values: merged((one) => one.values),
    ...(Object.keys(sources).length > 0 && { sources }),
    ...(Object.keys(unknown).length > 0 && { unknown }),
  };
}

export interface GameField {
  readonly id: FileId;
  readonly key: string;
  /** The game's values of that asset. */
  readonly record: AssetPull;
}

/** A pull of single fields, in which the game's side wins. A variant that can have the value from its parent inherits it. */
export function withGameValues(start: Workspace, fields: readonly GameField[]): Workspace {
  const depthOf = (id: FileId): number => {
    const entry = entryOf(start, id);
    return entry ? lineOf(entry).length : 0;
  };
  const parentsFirst = [...groupBy(fields, ({ id }) => id)].sort(([a], [b]) => depthOf(a) - depthOf(b));
  return parentsFirst.reduce((workspace, [id, taken]) => {
    const [entry, from] = [entryOf(workspace, id), taken[0]?.record];
    if (!hasRole('asset')(entry) || !from) return workspace;
    const { document } = entry;
    const changes = taken.map(({ key }) => {
      const value = own(from.values, key);
      const isInherited =
        document.base !== null &&
        own(from.sources ?? {}, key) !== undefined &&
        sameStored(document.fields[key] as LeafField, oursAt(document.base.document, key), value);
      return { id, path: [...document.root, key], value: isInherited ? undefined : value };
    });
    const record = withFieldsOf(pullOf(document) ?? from, from, new Set(taken.map(({ key }) => key)));
    return withText(setValues(workspace, changes), id, (text) => withRecord(document, text, record));
  }, start);
}
