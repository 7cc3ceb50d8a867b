import { type Json, own } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import { type AssetPull, pullOf } from '#core/document/classes/pulled';
import type { AssetDocument } from '#core/document/document';
import type { Place } from '#core/document/edit/fields';
import { type AssetEntry, entryOf, hasRole, rulesOf } from '#core/document/project';
import type { Workspace } from '#core/document/workspace';
import { GRAVITY } from '#core/fields/common';
import type { LeafField } from '#core/fields/field';
import { differingValue, type GameComparison, type GameField, withGameValues } from '#core/unreal/pull/compare';
import { planPull, RULES } from '#core/unreal/pull/plan-pull';
import { isTuned, parentInGame, pulledAssets } from '#core/unreal/pull/pulled-assets';
import type { WholeReading } from '#core/unreal/pull/whole-pull';
import { newFileId } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { lastValue, projectStore } from '../../ui/project-scope';

interface GameState {
  /** Of all that was pulled. Null where this user has opened no game, or it has not been read yet. */
  readonly reading: WholeReading | null;
  readonly comparison: GameComparison | null;
  /** Why the game cannot be compared with. */
  readonly fault: string | null;
  /** The user has put off the pull of this reading. */
  readonly isPutOff: boolean;
  /** A pull that no dialog shows is under way. */
  readonly pulling: AbortController | null;
}

export const useGame = projectStore<GameState>(() => ({
  reading: null,
  comparison: null,
  fault: null,
  isPutOff: false,
  pulling: null,
}));

/** A field whose value the game's saved package does not have. */
export interface SavedDifference extends GameField {
  readonly asset: AssetDocument;
  readonly field: LeafField;
  /** As a file would hold it. */
  readonly game: Json;
  /** False where the game cannot be read, so that `game` is the value as it was last pulled. */
  readonly isRead: boolean;
}

function differenceOf({ id, document: asset }: AssetEntry, key: string): SavedDifference | undefined {
  const read = useGame.getState().comparison?.records.get(id);
  const record = read ?? pullOf(asset);
  const game = differingValue(asset, record, key);
  return record && game !== undefined
    ? { id, key, record, asset, game, field: asset.fields[key] as LeafField, isRead: read !== undefined }
    : undefined;
}

export function savedDifferenceAt(workspace: Workspace, { id, path }: Place): SavedDifference | undefined {
  const entry = entryOf(workspace, id);
  const isValue = hasRole('asset')(entry) && path.length === 2 && path[0] === entry.document.root[0];
  return isValue ? differenceOf(entry, String(path[1])) : undefined;
}

/** An edit of one asset compares no other again. */
const differingKeys = memoize((record: AssetPull) =>
  memoize((asset: AssetDocument) =>
    Object.keys(record.values).filter((key) => differingValue(asset, record, key) !== undefined),
  ),
);

const lastDifferences = lastValue<SavedDifference[]>();

export function savedDifferencesIn(workspace: Workspace): SavedDifference[] {
  const { comparison } = useGame.getState();
  return lastDifferences([workspace, comparison], () =>
    pulledAssets(workspace).flatMap((entry) => {
      const record = comparison?.records.get(entry.id) ?? pullOf(entry.document);
      const keys = record ? differingKeys(record)(entry.document) : [];
      return keys.flatMap((key) => differenceOf(entry, key) ?? []);
    }),
  );
}

/** cm/s². Undefined where the project's rules have the game's. */
export function gravityDifferenceIn(workspace: Workspace): { ours: Json; game: number } | undefined {
  const [ours, game] = [
    own(rulesOf(workspace).values, 'gravity') ?? GRAVITY.default,
    useGame.getState().reading?.gravity,
  ];
  return game === undefined || game === ours ? undefined : { ours, game };
}

export const countDifferences = (workspace: Workspace): number =>
  savedDifferencesIn(workspace).length +
  Number(gravityDifferenceIn(workspace) !== undefined) +
  (useGame.getState().comparison?.reshaped.length ?? 0);

function withGameGravity(workspace: Workspace): Workspace {
  const { reading } = useGame.getState();
  const settle = [{ asset: RULES, field: 'gravity', side: 'game' } as const];
  const plan =
    reading &&
    planPull(workspace, { ...reading, packages: [], moved: {} }, { settle }, { newId: newFileId, otherJson: [] });
  return plan?.ok ? plan.value.workspace : workspace;
}

/** A value that the game has changed in a parent is taken there, so that a variant goes on inheriting it. */
function withStaleParents(workspace: Workspace, taken: GameField): GameField[] {
  const { id, key, record } = taken;
  const entry = entryOf(workspace, id);
  const parent =
    hasRole('asset')(entry) &&
    own(record.sources ?? {}, key) !== undefined &&
    parentInGame(entry.document) &&
    entry.document.base;
  const above = parent && !isTuned(parent.document, key) && differenceOf(parent, key);
  return above ? [...withStaleParents(workspace, above), taken] : [taken];
}

export const takeSaved = (fields: readonly GameField[], andGravity = false): void =>
  applyEdit('Take from Unreal', (workspace) =>
    withGameValues(
      andGravity ? withGameGravity(workspace) : workspace,
      fields.flatMap((one) => withStaleParents(workspace, one)),
    ),
  );
