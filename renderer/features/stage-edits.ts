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

/** Edits the staged asset of a kind, through its mapping if it is of a class. Null where there is no readable one, and defaults are standing in. */
export function assetEditor<Assets, Kind extends keyof Assets & string>(
  preview: Preview<{ readonly assets: Assets }, object>,
  kind: Kind,
): ((key: keyof Assets[Kind] & string, value: Json) => Edit) | null {
  const entry = entryIn(preview, kind);
  return hasRole('asset')(entry) ? (key, value) => simulatedEdit(entry, key, value) : null;
}

/** For a handle's tooltip: what dragging it does to a field of the staged asset of a kind. */
export function dragHint(preview: Preview<object, object>, kind: string, key: string): string {
  const entry = entryIn(preview, kind);
  return hasRole('asset')(entry) ? (whyFixed(entry, key) ?? `Drag to change ${simulatedLabel(entry, key)}`) : '';
}
