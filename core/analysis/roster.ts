import type { Result } from '../base/result';
import { serialOf } from '../base/serial';
import type { Breakpoint } from '../damage/kills';
import type { AssetDocument, ScenarioDocument } from '../document/document';
import { type Entry, entriesForSlot, hasRole, type Project } from '../document/project';
import { type Stage, slotFor, stageOf, subjectSlotOf } from '../document/stage/stage';
import { countOf, formatNumber, withArticle } from '../fields/format';
import type { Combat, Matchup } from '../kinds/capabilities';
import type { ScenarioType, SimulationInput, Study } from '../kinds/kind';
import { ifSound, measureOf } from './measure';
import { type Standing, standingsOf } from './ranking';

// A roster is many assets, each run in one scenario, with its kill figures worked out for each of several enemies.

/** The kind of the scenario's subject. */
export const mainKindOf = (scenario: ScenarioDocument): string =>
  scenario.slots.find(({ slot }) => slot === subjectSlotOf(scenario))?.kind ??
  Object.keys(scenario.type.assets)[0] ??
  '';

/** Every asset that a roster runs unless others are named. */
export const rosterOf = (project: Project, scenario: ScenarioDocument): Entry<AssetDocument>[] =>
  entriesForSlot(project, mainKindOf(scenario)).filter(hasRole('asset'));

/** The scenario with this asset in its slot. Undefined where it has none of that kind. */
export function stageWith(project: Project, scenario: Entry<ScenarioDocument>, asset: Entry): Stage | undefined {
  const slot = slotFor(scenario.document, asset.document);
  return slot === undefined ? undefined : stageOf(project, scenario, { [slot]: asset });
}

/** One asset's figures against each enemy's values. Null is the scenario's own enemy. */
export const matchupsOf = (
  type: ScenarioType,
  input: SimulationInput,
  enemies: readonly (object | null)[],
  ranges?: readonly number[],
): Result<Matchup[]> =>
  ifSound(
    type,
    input,
    () =>
      type.combat?.against(input, enemies, ranges) ?? [{ metrics: measureOf(type, input).metrics, breakpoint: null }],
  );

export const matchups: Study<SimulationInput, readonly (object | null)[], Result<Matchup[]>> = {
  id: 'matchups',
  run: (input, enemies, type) => matchupsOf(type, input, enemies),
};

/** For each of several assets against one enemy, its standing at each range. One with no figures has no rank. */
export function standingsAmong(
  { metrics: [main = ''] }: Combat,
  rows: readonly (Pick<Matchup, 'byRange'> | undefined)[],
): Standing[][] {
  return standingsOf(rows.map((row) => (row?.byRange ?? []).map((metrics) => metrics[main] ?? null)));
}

/** `5 more damage kills a Brute in 4 blasts` */
export const describeBreakpoint = (
  { moreDamage, killsIn }: Breakpoint,
  { strike }: Combat,
  enemy: string | null,
): string =>
  `${formatNumber(moreDamage)} more damage kills ${enemy === null ? '' : `${withArticle(enemy)} `}in ${countOf(killsIn, strike)}`;

/**
 * Gives each asset a key that changes only when its row's figures can: with the asset itself or an ancestor, the scenario,
 * its other documents or the enemies. It is cheap, since no stage is built for it.
 */
export function rowKeys(
  stage: Stage,
  slot: string,
  enemies: readonly Entry[],
  meshes?: object,
): (asset: Entry) => string {
  // Where an asset is put down in the place of the scenario's own, that one matters too.
  const others = stage.slots.filter((one) => one.slot !== slot || stage.scenario.document.type.placing);
  const documents = [stage.scenario, ...others.flatMap(({ entry }) => entry ?? []), ...enemies].map(
    ({ document }) => document,
  );
  const shared = [...documents, ...(meshes ? [meshes] : [])].map(serialOf).join(' ');
  return ({ document }) => `${serialOf(document)} in ${slot} ${enemies.length} ${shared}`;
}
