import type { Json } from '#core/base/json';
import { type ScenarioDocument, slotKindOf } from '#core/document/document';
import { setValues } from '#core/document/edit/fields';
import { type AssetEntry, type Entry, entryOf, hasRole, projectOf } from '#core/document/project';
import { slotFor } from '#core/document/stage/stage';
import type { FileId, Workspace } from '#core/document/workspace';
import { PREVIEW_ORDER } from '#core/unreal/game/likely-kind';
import type { Creating } from '#core/unreal/import/plan-class';
import { withScenarioIn } from '#core/unreal/pull/merge-level';
import type { PullChoices } from '#core/unreal/pull/plan-pull';
import type { WholePlan, WholeReading } from '#core/unreal/pull/whole-pull';

/** What to show once a pull is done. */
export interface Staging {
  readonly workspace: Workspace;
  /** Of the assets that were ticked, the likeliest. */
  readonly lead?: AssetEntry;
  readonly level?: FileId;
  readonly scenario?: FileId;
}

function rankOf({ document }: AssetEntry): number {
  const rank = PREVIEW_ORDER.indexOf(slotKindOf(document));
  return rank < 0 ? PREVIEW_ORDER.length : rank;
}

/** A ticked asset is shown in a ticked map. Where that was pulled before, and no scenario in it can take the asset, one is added. */
export function stagingOf(
  plan: WholePlan,
  { maps }: WholeReading,
  { picked }: PullChoices,
  creating: Creating,
): Staging {
  const { workspace, assets, levels } = plan;
  if (!picked) return { workspace };
  const [lead] = picked
    .map(({ path }) => entryOf(workspace, assets.find((one) => one.path === path)?.id ?? null))
    .filter(hasRole('asset'))
    .sort((a, b) => rankOf(a) - rankOf(b));
  const [level] = levels;
  if (!level || !lead) return { workspace, lead, level: level?.id, scenario: level?.scenario };

  const name = entryOf(workspace, level.id)?.document.name ?? '';
  const takesLead = ({ document }: Entry<ScenarioDocument>): boolean => slotFor(document, lead.document) !== undefined;
  const names =
    (wanted: string) =>
    ({ document }: Entry<ScenarioDocument>) =>
      document.slots.some((slot) => slot.name === wanted);
  const suitable = projectOf(workspace).entries.filter(hasRole('scenario')).filter(takesLead).filter(names(name));
  const found = suitable.find(names(lead.document.name)) ?? suitable[0];
  if (found) return { workspace, lead, scenario: found.id };

  const map = maps.find(({ path }) => path === level.path);
  const added = map && withScenarioIn(workspace, name, map, [lead.id], creating);
  const scenario = added && entryOf(added.workspace, added.id);
  if (added && hasRole('scenario')(scenario) && takesLead(scenario))
    return { workspace: added.workspace, lead, scenario: added.id };

  // A scenario needs all of its assets, and a lone projectile has no volley. A quick preview does without.
  const preview = [...workspace]
    .map(([id, { scratch }]) => (scratch ? entryOf(workspace, id) : undefined))
    .filter(hasRole('scenario'))
    .find((one) => takesLead(one) && one.document.type.startAt);
  if (!preview || !map) return { workspace, lead };
  const { id, document } = preview;
  const start = Object.entries(document.type.startAt?.(map.start) ?? {});
  const changes = start.map(([key, value]) => ({ id, path: [...document.root, key], value: value as Json }));
  return { workspace: setValues(workspace, [{ id, path: ['level'], value: name }, ...changes]), lead, scenario: id };
}
