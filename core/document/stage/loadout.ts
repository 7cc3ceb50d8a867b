import type { ScenarioType } from '../../kinds/kind';
import { type Entry, entriesForSlot, hasRole, type Project } from '../project';
import type { FileId } from '../workspace';
import { entryIn, type Stage, stagesIn } from './stage';

/** By the kind of a slot, the asset in it. */
export type Loadout = Readonly<Record<string, FileId>>;

const ownAssets = ({ slots }: Pick<Stage, 'slots'>): Loadout =>
  Object.fromEntries(
    slots.flatMap(({ slot, kind, entry }) => (slot === kind && hasRole('asset')(entry) ? [[kind, entry.id]] : [])),
  );

/**
 * An asset for each slot of a type that runs many kinds: those on stage, and for the rest what a scenario of that type
 * uses, or any other. Assets come a scenario at a time, so that a volley has a projectile that suits it.
 */
export function loadoutFor(project: Project, type: ScenarioType, staged: Stage): Loadout {
  const others = stagesIn(project).toSorted(
    (a, b) => Number(b.scenario.document.type === type) - Number(a.scenario.document.type === type),
  );
  const found = [staged, ...others].map(ownAssets);
  return Object.fromEntries(
    Object.keys(type.assets).flatMap((kind) => {
      const id = found.find((assets) => kind in assets)?.[kind] ?? entriesForSlot(project, kind)[0]?.id;
      return id === undefined ? [] : [[kind, id]];
    }),
  );
}

/** An asset, with what it is first used with: a volley brings its projectile. One that is never used comes alone. */
export function withCompanions(project: Project, kind: string, asset: Entry): Loadout {
  const home = stagesIn(project).find(
    (stage) =>
      Object.keys(stage.scenario.document.type.assets)[0] === kind &&
      !stage.scenario.document.type.isMixed &&
      entryIn(stage, kind)?.id === asset.id,
  );
  return { ...(home && ownAssets(home)), [kind]: asset.id };
}
