import { own } from '#core/base/json';
import { pullOf, unknownsOf } from '#core/document/classes/pulled';
import type { Place } from '#core/document/edit/fields';
import { readableIn } from '#core/document/project';
import type { Workspace } from '#core/document/workspace';
import { describeSource } from '#core/unreal/game/value';
import { differingValue } from '#core/unreal/pull/compare';
import { packageBehind } from '#core/unreal/pull/pulled-assets';
import { formatStored } from '../tools/format-stored';

export interface PulledOrigin {
  /** The game's files do not tell the value, and the designer has given none. */
  readonly isUnknown: boolean;
  /** Where the value came from, or why there is none. */
  readonly says: string;
}

/** A sentence whose paths have only their last names, for where room is short. */
export const withoutFolders = (says: string): string =>
  says.replace(/(?<= )(?:\/|Source\/|Plugins\/)(?:[^\s/]+\/)+/g, '');

/** Null for a field that no pull has touched. */
export function pulledOriginAt(workspace: Workspace, { id, path }: Place): PulledOrigin | null {
  const [asset, key] = [readableIn(workspace, id), String(path[1])];
  if (asset?.role !== 'asset' || path.length !== 2 || path[0] !== asset.root[0]) return null;
  const [reason, record] = [unknownsOf(asset).get(key), pullOf(asset)];
  if (reason !== undefined) return { isUnknown: true, says: `Unknown. ${reason}` };
  if (!record) return null;
  if (!Object.hasOwn(record.values, key)) {
    const why = own(record.unknown ?? {}, key);
    return why === undefined ? null : { isUnknown: false, says: `Set here. The game’s value is unknown. ${why}` };
  }
  const source = own(record.sources ?? {}, key) ?? describeSource({ from: 'package', path: packageBehind(asset) });
  const pulled = differingValue(asset, record, key);
  const tuned = pulled === undefined ? '' : `Pulled as ${formatStored(asset.fields[key], pulled)}. `;
  return { isUnknown: false, says: tuned + source };
}
