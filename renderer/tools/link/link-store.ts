import { z } from 'zod';
import { type Json, sameData } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import type { Place } from '#core/document/edit/fields';
import { toGame, toStored } from '#core/fields/values';
import { type Claim, claimsIn, claimsOf, editsIn, isEdit, replaceableBy } from '#core/unreal/link/claims';
import { type Game, type LinkReport, type LinkState, type Override, override } from '#core/unreal/link/messages';
import { type SyncStatus, syncStatusOf } from '#core/unreal/link/sync-status';
import { type EditorState, useEditor } from '../../state/editor';
import { applyChanges } from '../../state/edits';
import { rememberedStore } from '../../state/remembered';
import { inspectedId } from '../../state/selection';
import { projectStore } from '../../ui/project-scope';

/** What outlasts a restart. `kept` has, by property, the saves that Unreal has not confirmed yet. */
export const useLinkChoice = rememberedStore(
  'link',
  z.object({ isOn: z.boolean(), kept: z.record(z.string(), override) }),
  () => ({ isOn: false, kept: {} }),
);

export interface Link {
  readonly game: Game | null;
  readonly state: LinkState['state'] | 'off';
  readonly hasSecond: boolean;
  /** Why the host cannot reach the link's files. */
  readonly fault: string | null;
  readonly report: LinkReport | null;
  /** By property, the turn of a value that is tried again after Unreal changed it. */
  readonly turns: Readonly<Record<string, number>>;
  readonly isRecording: boolean;
}

export const useLink = projectStore<Link>(() => ({
  game: null,
  state: 'off',
  hasSecond: false,
  fault: null,
  report: null,
  turns: {},
  isRecording: false,
}));

/** By property. */
export const triedIn = memoize((state: EditorState) => editsIn(state.saved, state.history.present, inspectedId(state)));

/** Only an overwrite gives a property a turn, and that is for whatever value Unreal has. */
export function overrideOf(claim: Claim): Override {
  const turn = useLink.getState().turns[claim.property ?? ''] ?? 0;
  const replaces = turn === 0 && replaceableBy(useEditor.getState().saved, claim);
  return { value: claim.value ?? null, turn, ...(replaces && { replaces }) };
}

function syncStatusIn(state: EditorState, claim: Claim): SyncStatus | null {
  const { property = '' } = claim;
  const by = triedIn(state).get(property);
  return syncStatusOf(claim, {
    reading: useLink.getState().report?.fields[property],
    isEdited: isEdit(state.saved, claim),
    tried: by && { ...overrideOf(by), by },
    kept: useLinkChoice.getState().kept[property],
    rival: claimsIn(state.history.committed)
      .get(property)
      ?.find(({ asset, value }) => asset.id !== claim.asset.id && value !== undefined && !sameData(value, claim.value))
      ?.asset.document.name,
  });
}

export interface Disagreement {
  readonly claim: Claim;
  readonly status: SyncStatus;
}

export function claimAt({ history }: EditorState, { id, path }: Place): Claim | undefined {
  return path.length === 2 && path[0] === 'values'
    ? claimsOf(history.present, id).find(({ key }) => key === path[1])
    : undefined;
}

export function syncStatusAt(state: EditorState, place: Place): SyncStatus | null {
  const claim = useLink.getState().report && claimAt(state, place);
  return claim ? syncStatusIn(state, claim) : null;
}

export const disagreementsIn = (state: EditorState): Disagreement[] =>
  [...claimsIn(state.history.committed).values()].flat().flatMap((claim) => {
    const status = syncStatusIn(state, claim);
    return status?.state === 'differs' || status?.state === 'refused' ? { claim, status } : [];
  });

export const theirsIn = (status: SyncStatus): Json | undefined =>
  status.state === 'differs' ? status.theirs : undefined;

/** A default of ours is only a guess, so it never overwrites the game's value. Nor does one of two that disagree. */
export const canOverwrite = ({ claim, status }: Disagreement): boolean =>
  claim.value !== undefined && (status.state === 'differs' ? !status.isContested : status.canRetry === true);

export function take(disagreements: readonly Disagreement[]): void {
  const changes = disagreements.flatMap(({ claim: { asset, key, field }, status }) => {
    const theirs = theirsIn(status);
    return theirs === undefined
      ? []
      : { id: asset.id, path: [...asset.document.root, key], value: toStored(field, theirs) };
  });
  applyChanges('Take from Unreal', changes);
}

/** Has Unreal save these values, but only over those that `known` gives for a property. */
export function keepInUnreal(claims: readonly Claim[], known: (property: string) => Json[]): void {
  if (claims.length === 0) return;
  useLinkChoice.setState(({ kept }) => {
    const saves = claims.map(({ property = '', value = null }) => {
      // An earlier save may still be waiting, so Unreal may not have its value yet.
      const replaces = [...(kept[property]?.replaces ?? []), ...known(property)];
      return [property, { value, turn: Date.now(), replaces }];
    });
    return { kept: { ...kept, ...Object.fromEntries(saves) } };
  });
}

/** What the user took a property to hold before editing it: the saved value, or what Unreal was showing. */
export function knownBeforeEdit({ saved }: EditorState, property: string): Json[] {
  const claims = claimsIn(saved).get(property) ?? [];
  const pulled = claims.flatMap((claim) => replaceableBy(saved, claim) ?? []);
  if (pulled.length > 0) return pulled;
  const ours = claims.map(({ asset, key, field }) => toGame(field, asset.document.values[key] ?? null));
  // Once the edit has been tried, any other value there is a change that was made in Unreal.
  const reading = useLink.getState().report?.fields[property];
  return reading?.value === undefined || reading.tried ? ours : [...ours, reading.value];
}

/** A saved value is saved in Unreal too, and any other is tried again. */
export function overwrite(disagreements: readonly Disagreement[]): void {
  const claims = disagreements.filter(canOverwrite).map(({ claim }) => claim);
  const isTried = (claim: Claim): boolean => isEdit(useEditor.getState().saved, claim);
  const again = claims.filter(isTried).map(({ property = '' }) => [property, Date.now()]);
  useLink.setState(({ turns }) => ({ turns: { ...turns, ...Object.fromEntries(again) } }));
  const { fields = {} } = useLink.getState().report ?? {};
  keepInUnreal(
    claims.filter((claim) => !isTried(claim)),
    (property) => [fields[property]?.value ?? null],
  );
}
