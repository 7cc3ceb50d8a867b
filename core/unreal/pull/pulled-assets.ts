import { type Json, own, sameData } from '../../base/json';
import { classPullOf, nearestPull, pullOf } from '../../document/classes/pulled';
import { OBJECT_LINK } from '../../document/classes/read-class';
import { type AssetDocument, isOwn, isSet, storedAt, storedOrDefaultAt } from '../../document/document';
import { type AssetEntry, hasRole, projectOf } from '../../document/project';
import type { Workspace } from '../../document/workspace';
import type { LeafField } from '../../fields/field';
import { packageOf } from '../../fields/object-path';
import { checkValue, sameInGame, toGame } from '../../fields/values';
import type { PullRequest } from './reading';

// How a project's assets stand to the game's packages as they were last pulled.

/** Empty where it has no path in the game. */
export const packageBehind = ({ links }: AssetDocument): string => packageOf(String(links[OBJECT_LINK] ?? ''));

export const pulledAssets = (workspace: Workspace): AssetEntry[] =>
  projectOf(workspace)
    .entries.filter(hasRole('asset'))
    .filter(({ document }) => pullOf(document) && packageBehind(document) !== '');

/** What to read of the game: these packages, or else all that were pulled before. */
export function pullRequestOf(workspace: Workspace, only?: readonly string[]): PullRequest {
  const before = [...new Set(pulledAssets(workspace).map(({ document }) => packageBehind(document)))];
  const classes = workspace.catalog.kinds.flatMap((kind) => classPullOf(kind)?.path ?? []);
  return { paths: only ?? before, known: [...before, ...classes] };
}

/** Of two values as files hold them. The game keeps most numbers as floats, so a digit that a float lacks is no difference. */
export function sameStored(field: LeafField, a: Json | undefined, b: Json | undefined): boolean {
  if (sameData(a, b)) return true;
  if (a === undefined || b === undefined || (field.type === 'number' && field.integer)) return false;
  const [one, other] = [checkValue(field, a), checkValue(field, b)];
  return one.ok && other.ok && sameInGame(field, one.value, other.value) && sameInGame(field, other.value, one.value);
}

/** Its parent here, where that is its parent in the game too. */
export function parentInGame(asset: AssetDocument): AssetDocument | undefined {
  const parent = asset.base?.document;
  return parent && pullOf(parent) && packageBehind(parent) === pullOf(asset)?.parent ? parent : undefined;
}

/** Whether the game's asset took a value from its parent when it was last pulled. */
const inheritedInGame = (asset: AssetDocument, key: string): boolean =>
  parentInGame(asset) !== undefined && own(pullOf(asset)?.sources ?? {}, key) !== undefined;

/** Whether it takes a value from its parent both here and there, so that any change is its parent's to make. */
export const followsParent = (asset: AssetDocument, key: string): boolean =>
  inheritedInGame(asset, key) && !isOwn(asset, key);

/** Its value, or else the default that stands in for a pulled value that the designer has cleared. */
export function oursAt(asset: AssetDocument, key: string): Json | undefined {
  const wasPulled = Object.hasOwn(pullOf(asset)?.values ?? {}, key);
  return (wasPulled ? storedOrDefaultAt : storedAt)(asset, [...asset.root, key]);
}

/** Whether the game would lack something of the designer's, even once its parents had all of theirs. */
export function isTuned(asset: AssetDocument, key: string): boolean {
  const [field, pulled] = [asset.fields[key] as LeafField, own(pullOf(asset)?.values ?? {}, key)];
  if (followsParent(asset, key)) return false;
  if (pulled === undefined)
    return asset.base && nearestPull(asset.base.document) ? isOwn(asset, key) : isSet(asset, key);
  const parent = inheritedInGame(asset, key) ? asset.base?.document : undefined;
  // An override that holds the old value against a tuned parent is a change too.
  return [asset, parent ?? asset].some((one) => !sameStored(field, oursAt(one, key), pulled));
}

/** As the game's JSON has it. */
export function pulledValue(asset: AssetDocument, key: string): Json | undefined {
  const [field, stored] = [asset.fields[key] as LeafField, own(pullOf(asset)?.values ?? {}, key)];
  const checked = stored === undefined ? undefined : checkValue(field, stored);
  return checked?.ok ? toGame(field, checked.value) : stored;
}

/** Why a value cannot be sent to a pulled asset, if it cannot: nothing would tell whether it undid a colleague's. */
export const whyNotSent = (asset: AssetDocument, key: string): string | undefined =>
  pullOf(asset) && pulledValue(asset, key) === undefined
    ? 'The last pull could not read the game’s own value.'
    : undefined;
