import type { Json, JsonPath } from '#core/base/json';
import type { Place } from '#core/document/edit/fields';
import { entryIn } from '#core/document/stage/stage';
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

/** Edits the staged asset of a kind. Null where there is no readable one, and defaults are standing in. */
export function assetEditor<Assets, Kind extends keyof Assets & string>(
  preview: Preview<{ readonly assets: Assets }, object>,
  kind: Kind,
): ((key: keyof Assets[Kind] & string, value: Json) => Edit) | null {
  const entry = entryIn(preview, kind);
  if (entry?.document.role !== 'asset') return null;
  const { root } = entry.document;
  return (key, value) => setting({ id: entry.id, path: [...root, key] }, value);
}
