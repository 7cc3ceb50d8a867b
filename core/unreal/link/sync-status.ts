import { type Json, quote, sameData } from '../../base/json';
import { packageOf } from '../../fields/object-path';
import { formatValue, fromForeign, sameInGame } from '../../fields/values';
import type { Claim } from './claims';
import type { Override, Reading } from './messages';

/** How a field stands in Unreal, by what was read back from there. */
export type SyncStatus =
  | { readonly state: 'applied' | 'sending' | 'waits' | 'refused'; readonly says: string; readonly canRetry?: true }
  /** `theirs` is undefined where the game's value is none that the field can hold. */
  | {
      readonly state: 'differs';
      readonly says: string;
      readonly theirs: Json | undefined;
      readonly isContested?: true;
    };

export interface PropertyState {
  readonly reading: Reading | undefined;
  /** The field holds an edit that is not saved. */
  readonly isEdited: boolean;
  /** The edit that is tried in its property, which may be another asset's. */
  readonly tried: (Override & { readonly by: Claim }) | undefined;
  readonly kept: Override | undefined;
  /** The name of an asset that gives the same property another value. */
  readonly rival: string | undefined;
}

const SENDING: SyncStatus = { state: 'sending', says: 'On its way to Unreal' };

const refused = (why: string): SyncStatus => ({ state: 'refused', says: `Refused: ${why.replace(/\.?$/, '.')}` });

/** Null where the two agree. */
function differenceOf({ asset, key, field, value }: Claim, read: Json): SyncStatus | null {
  if (read === null)
    return value === undefined ? null : { state: 'differs', says: 'Unreal has no override', theirs: undefined };
  const [ours, theirs] = [asset.document.values[key] ?? null, fromForeign(field, read)];
  if (!theirs.ok) return { state: 'differs', says: `Unreal has ${quote(read)}`, theirs: undefined };
  const isByName =
    field.type === 'reference' && packageOf(String(theirs.value)).endsWith(`/${String(ours).replace(/_C$/, '')}`);
  if (isByName || sameInGame(field, ours, theirs.value)) return null;
  return { state: 'differs', says: `Unreal has ${formatValue(field, theirs.value)}`, theirs: theirs.value };
}

/** Null where there is nothing to say: it is not linked, not read yet, or left to the game and alike there. */
export function syncStatusOf(
  claim: Claim,
  { reading, isEdited, tried, kept, rival }: PropertyState,
): SyncStatus | null {
  const { reach, value } = claim;
  if (!('object' in reach)) return isEdited ? refused('manual' in reach ? reach.manual : reach.unlinked) : null;
  if (!reading) return null;
  if (reading.fault !== undefined) return value === undefined ? null : refused(reading.fault);
  if (tried && !sameData(tried.value, value))
    return isEdited
      ? refused(`${tried.by.asset.document.name} shares this property, and its edit is being tried`)
      : null;

  const isKept = !tried && kept !== undefined && sameData(kept.value, value);
  if (tried && !sameData(reading.tried, { value: tried.value, turn: tried.turn })) return SENDING;
  if (isKept && reading.kept?.turn === kept.turn && reading.kept.fault)
    return { ...refused(reading.kept.fault), state: 'refused', canRetry: true };
  if ((tried || isKept) && reading.refusal) return refused(reading.refusal);
  if ((tried || isKept) && reading.waits) return { state: 'waits', says: 'Waits for the next play' };
  if (!tried && !isKept && reading.tried) return SENDING;
  const difference = differenceOf(claim, reading.value ?? null);
  if (isKept && reading.kept?.turn !== kept.turn)
    return difference ? SENDING : { state: 'applied', says: 'Applied. Unreal saves it once it is not playing.' };
  if (difference?.state === 'differs' && rival)
    return { ...difference, says: `${difference.says}. ${rival} shares this property`, isContested: true };
  if (difference || value === undefined) return difference;
  return {
    state: 'applied',
    says: tried ? 'Applied in Unreal, until you unlink. Save to keep it.' : 'Applied in Unreal',
  };
}
