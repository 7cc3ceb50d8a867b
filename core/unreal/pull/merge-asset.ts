import { type Json, orderedObject, own, sameData } from '../../base/json';
import { type AssetPull, NOT_SAVED, PULLED_KEY, pullOf } from '../../document/classes/pulled';
import { type AssetDocument, isOwn } from '../../document/document';
import { setBlockInText } from '../../document/edit/text';
import type { LeafField } from '../../fields/field';
import { isTuned, oursAt, packageBehind, sameStored } from './pulled-assets';
import { gapAt, type PulledValue, type ReadObject, storedAs } from './reading';

// The three-way merge of one asset's values: ours, the game's, and the base that the last pull recorded.

export type MergeSide = 'ours' | 'game';

/** An answer to a conflict. Without a `field` it is for all of the asset's, and without an `asset` for all. */
export interface Settlement {
  readonly asset?: string;
  readonly field?: string;
  readonly side: MergeSide;
}

/** A value that is not the game's. Each side is as a file would hold it, and `pulled` is absent where there was none. */
export interface MergedValue {
  readonly field: string;
  readonly ours: Json;
  readonly game: Json;
  readonly pulled?: Json;
  /** `taken` from the game, `kept` as the designer has it, or a `conflict`, which is kept too. */
  readonly outcome: 'taken' | 'kept' | 'conflict';
}

export interface AssetMerge {
  /** By key, what its file must hold. Undefined removes a value. */
  readonly writes: readonly (readonly [key: string, value: Json | undefined])[];
  readonly record: AssetPull;
  readonly differing: readonly MergedValue[];
  /** The values that were pulled before, and that the game's files cannot tell now. */
  readonly unread: readonly { readonly field: string; readonly reason: string }[];
}

export interface Merging {
  readonly read: ReadObject;
  /** The package that it is a variant of in the game. */
  readonly parent: string | undefined;
  /** It holds nothing yet, whatever it inherits. */
  readonly isNew: boolean;
  /** The dotted paths of all that was read of its class. */
  readonly declared: ReadonlySet<string>;
  settled(key: string): Settlement | undefined;
}

/** As the class's field takes it, which the designer may have given another type. */
function fitted(field: LeafField, read: PulledValue): PulledValue {
  if ('unknown' in read) return read;
  const stored = storedAs(field, read.value);
  return stored.ok
    ? { ...read, value: stored.value }
    : { unknown: `The game’s value does not fit the class. ${stored.error}` };
}

function lastRead({ values, sources = {}, unknown = {} }: AssetPull, key: string): PulledValue | undefined {
  const [value, source, reason] = [own(values, key), own(sources, key), own(unknown, key)];
  return value === undefined
    ? reason === undefined
      ? undefined
      : { unknown: reason }
    : { value, ...(source && { source }) };
}

function recordOf(parent: string | undefined, read: ReadonlyMap<string, PulledValue>): AssetPull {
  const column = <Part>(partOf: (one: PulledValue) => Part | undefined) =>
    orderedObject(
      [...read].flatMap(([key, one]) => (partOf(one) === undefined ? [] : [[key, partOf(one) as Part] as const])),
    );
  const sources = column((one) => ('value' in one ? one.source : undefined));
  const unknown = column((one) => ('unknown' in one ? one.unknown : undefined));
  return {
    ...(parent !== undefined && { parent }),
    values: column((one) => ('value' in one ? one.value : undefined)),
    ...(Object.keys(sources).length > 0 && { sources }),
    ...(Object.keys(unknown).length > 0 && { unknown }),
  };
}

/** `asset` is as it was before the pull changed any value, its parents' included. A new one is blank. */
export function mergeAsset(asset: AssetDocument, { read, parent, isNew, declared, settled }: Merging): AssetMerge {
  const last = pullOf(asset) ?? { values: {} };
  const [writes, differing]: [AssetMerge['writes'][number][], MergedValue[]] = [[], []];
  const isVariant = asset.base !== null && packageBehind(asset.base.document) === parent;
  const unread: AssetMerge['unread'][number][] = [];
  const bases = new Map<string, PulledValue>();

  for (const [key, field] of Object.entries(asset.fields) as [string, LeafField][]) {
    const path = (field.path ?? [key]).join('.');
    const [given, before, gap] = [own(read.values, path), lastRead(last, key), gapAt(read, field.path ?? [])];
    const isMissed = before !== undefined && !(given && 'value' in given);
    // While a parent or the source cannot be read, the last pull is all that is known of what it gave.
    const isStale = isMissed && gap !== undefined && ('unknown' in before || before.source !== undefined);
    if (isStale && 'value' in before) unread.push({ field: key, reason: gap });
    const reason = gap ?? (declared.has(path) ? NOT_SAVED : undefined);
    const game = given ? fitted(field, given) : isMissed && reason !== undefined ? { unknown: reason } : undefined;
    // What the whole class has lost is for the class to remove.
    const base = isStale ? before : (game ?? before);
    if (base) bases.set(key, base);
    if (!game || base !== game) continue;

    const [ours, pulled, tuned] = [
      isNew ? undefined : oursAt(asset, key),
      own(last.values, key),
      !isNew && isTuned(asset, key),
    ];
    if ('unknown' in game) {
      if (!tuned && isOwn(asset, key)) writes.push([key, undefined]);
      continue;
    }
    const [isSame, isNews] = [sameStored(field, ours, game.value), !sameStored(field, pulled, game.value)];
    const isInherited = isVariant && game.source !== undefined;
    const answer = settled(key);
    const isDisputed = tuned && isNews && !isSame;
    const choice = isDisputed || answer?.field !== undefined ? answer?.side : undefined;
    const isTaken = choice === 'game' || !tuned;
    // Where the game's value is asked for by name, a tuned parent must not stand in for it.
    const isOverruled = choice === 'game' && asset.base !== null && isTuned(asset.base.document, key);
    if (isTaken && isInherited && !isOverruled) {
      if (isOwn(asset, key)) writes.push([key, undefined]);
    } else if (isTaken && (!isSame || (isVariant && !isOwn(asset, key)))) writes.push([key, game.value]);

    const isConflict = isDisputed && choice === undefined;
    // The base stays, so that the conflict comes up until it is settled.
    if (isConflict)
      bases.set(key, before ?? { unknown: 'It has not been pulled, since the project has another value.' });
    if (!isSame && ours !== undefined)
      differing.push({
        field: key,
        ours,
        game: game.value,
        ...(pulled !== undefined && { pulled }),
        outcome: isConflict ? 'conflict' : isTaken ? 'taken' : 'kept',
      });
  }
  return { writes, record: recordOf(parent, bases), differing, unread };
}

export const withRecord = (asset: AssetDocument, text: string, record: AssetPull): string =>
  sameData(pullOf(asset), record) ? text : setBlockInText(text, [PULLED_KEY], record as Json);
