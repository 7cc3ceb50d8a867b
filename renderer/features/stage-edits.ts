import type { Json, JsonPath } from '#core/base/json';
import type { Place } from '#core/document/edit/fields';
import { hasRole } from '#core/document/project';
import { entryIn } from '#core/document/stage/stage';
import { simulatedEdit, simulatedLabel, whyFixed } from '../state/classes';
import type { Preview } from '../state/derived';
import { type Edit, setting } from '../state/edits';

type StagedSetup<Setup> = Pick<Preview<{ readonly setup: Setup }, object>, 'scenario' | 'input'>;
type SetupPath<Setup> = readonly [keyof Setup & string, ...JsonPath];

export const setupPlace = <Setup>({ scenario }: StagedSetup<Setup>, path: SetupPath<Setup>): Place => ({
  id: scenario.id,
  path: [...scenario.document.root, ...path],
});

export const setupEdit = <Setup>(preview: StagedSetup<Setup>, path: SetupPath<Setup>, value: Json): Edit =>
  setting(setupPlace(preview, path), value);

export const aimEdit =
  (preview: StagedSetup<{ readonly pitch: number; readonly yaw: number }>, pitch: number, yaw: number): Edit =>
  (workspace) =>
    setupEdit(preview, ['yaw'], yaw)(setupEdit(preview, ['pitch'], pitch)(workspace));

export interface AssetEditor<Key extends string> {
  (key: Key, value: Json): Edit;
  /** For a handle's tooltip: what a drag changes, under the asset's own name, or why it changes nothing. */
  hint(key: Key): string;
}

/** Edits the staged asset of a kind, through its mapping if it is of a class. Null where defaults are standing in. */
export function assetEditor<Assets, Kind extends keyof Assets & string>(
  preview: Preview<{ readonly assets: Assets }, object>,
  kind: Kind,
): AssetEditor<keyof Assets[Kind] & string> | null {
  const entry = entryIn(preview, kind);
  if (!hasRole('asset')(entry)) return null;
  return Object.assign((key: string, value: Json) => simulatedEdit(entry, key, value), {
    hint: (key: string) => whyFixed(entry, key) ?? `Drag to change ${simulatedLabel(entry, key)}`,
  });
}
