import { groupBy } from '../../base/group-by';
import { type Json, sameData } from '../../base/json';
import { memoize } from '../../base/memoize';
import { nearestPull } from '../../document/classes/pulled';
import { type AssetDocument, isSet } from '../../document/document';
import { fittedNote } from '../../document/fitted';
import { type Entry, entryOf, projectOf } from '../../document/project';
import { type Settings, settingsOrNone } from '../../document/settings';
import type { FileId, Workspace } from '../../document/workspace';
import type { LeafField } from '../../fields/field';
import { isError } from '../../fields/finding';
import { packageOf } from '../../fields/object-path';
import { toGame } from '../../fields/values';
import { isExported, isLinked } from '../export/plan';
import { columnsOf } from '../names';
import { followsParent, isTuned, pulledValue } from '../pull/pulled-assets';
import { type Reach, type Route, routeTo } from '../routes';

/** What one field of one asset says about the game. */
export interface Claim {
  readonly asset: Entry<AssetDocument>;
  readonly key: string;
  readonly field: LeafField;
  readonly reach: Reach;
  /** Names the property in the game, which several assets may share. Undefined where there is no way to it. */
  readonly property: string | undefined;
  /** As the game's JSON has it. Undefined where the asset leaves it to the game, or its file has a bad value. */
  readonly value: Json | undefined;
  /** What the game held at the last pull, if there was one. */
  readonly pulled: Json | undefined;
  /** That is still its value. */
  readonly isAsPulled: boolean;
}

const isRoute = (reach: Reach): reach is Route => 'object' in reach;

const claimsUnder = memoize((settings: Settings) =>
  memoize((document: AssetDocument) =>
    columnsOf(document.kind, settings).map((column) => {
      const { key, field } = column;
      const reach = routeTo(document, column);
      const pulled = pulledValue(document, key);
      const isSound =
        (isSet(document, key) || pulled !== undefined) &&
        !followsParent(document, key) &&
        !document.findings.some((one) => isError(one) && !one.previewOnly && one.path[1] === key);
      return {
        key,
        field,
        reach,
        property: isRoute(reach)
          ? [packageOf(reach.object), reach.component ?? reach.row, reach.property].join(' ')
          : undefined,
        value: isSound ? toGame(field, document.values[key] ?? null) : undefined,
        pulled,
        isAsPulled: nearestPull(document) !== undefined && !isTuned(document, key),
      };
    }),
  ),
);

export function claimsOf(workspace: Workspace, id: FileId): Claim[] {
  const asset = entryOf(workspace, id);
  if (!asset || !isExported(asset)) return [];
  return claimsUnder(settingsOrNone(workspace))(asset.document).map((claim) => ({ ...claim, asset }));
}

const linkedIn = memoize((workspace: Workspace) => projectOf(workspace).entries.filter(isExported).filter(isLinked));

/** By property. */
export const claimsIn = memoize((workspace: Workspace): ReadonlyMap<string, readonly Claim[]> => {
  const claims = linkedIn(workspace).flatMap(({ id }) => claimsOf(workspace, id));
  return groupBy(
    claims.filter(({ property }) => property !== undefined),
    ({ property = '' }) => property,
  );
});

/** Whether some asset gives a property this value. */
export const holdsValue = (workspace: Workspace, property: string, value: Json | undefined): boolean =>
  claimsIn(workspace)
    .get(property)
    ?.some((claim) => sameData(claim.value, value)) ?? false;

export const routesIn = memoize(
  (workspace: Workspace): Record<string, Route> =>
    Object.fromEntries(
      [...claimsIn(workspace)].flatMap(([property, [claim]]) =>
        claim && isRoute(claim.reach) ? [[property, claim.reach]] : [],
      ),
    ),
);

/**
 * Linking changes nothing in the game, so an asset that is not saved yet has no edits. Neither is a fitted value one: it
 * says how the game behaves already, and sending it would change what was measured. Nor is one that a pull has brought.
 */
export function isEdit(saved: Workspace, { asset, key, value, isAsPulled }: Claim): boolean {
  if (value === undefined || !saved.has(asset.id) || fittedNote(asset.document, key) !== null) return false;
  return !claimsOf(saved, asset.id).some(
    (claim) => claim.key === key && (sameData(claim.value, value) || (isAsPulled && claim.isAsPulled)),
  );
}

/** By property, the edit that is tried. Of two assets that edit one property, it is that of `leader`, or else the first. */
export function editsIn(saved: Workspace, present: Workspace, leader: FileId | null): ReadonlyMap<string, Claim> {
  const edits = new Map<string, Claim>();
  for (const { id, document } of linkedIn(present)) {
    if (entryOf(saved, id)?.document === document) continue;
    for (const claim of claimsOf(present, id))
      if (claim.property && (id === leader || !edits.has(claim.property)) && isEdit(saved, claim))
        edits.set(claim.property, claim);
  }
  return edits;
}

/** What a pulled property may hold for an edit to replace it unasked: the pulled value, or the saved one that was sent since. */
export function replaceableBy(saved: Workspace, { asset, key, pulled }: Claim): Json[] | undefined {
  const sent = claimsOf(saved, asset.id).find((claim) => claim.key === key)?.value;
  return pulled === undefined ? undefined : [pulled, ...(sent === undefined ? [] : [sent])];
}
