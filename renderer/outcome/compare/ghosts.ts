import { create } from 'zustand';
import { entryOf, hasRole, type Project } from '#core/document/project';
import { stageOf } from '#core/document/stage';
import type { FileId } from '#core/document/workspace';
import { sameData } from '#core/json';
import type { Simulation, SimulationInput } from '#core/kinds/kind';
import { type Preview, projectIn } from '../../state/derived';
import type { EditorState } from '../../state/editor';
import type { Tint } from '../../ui/tint';

/** A state as it once was, or another asset, which follows the set-up on stage. */
export type Pin = { readonly name: string; readonly tint: Tint; readonly scenarioId: FileId } & (
  | { readonly input: SimulationInput; readonly keptAs?: FileId }
  | { readonly assetId: FileId }
);

/** Another run to hold the one on stage against. */
export interface Ghost<Input = SimulationInput, Run = Simulation> {
  readonly name: string;
  readonly tint: Tint;
  readonly input: Input;
  readonly run: Run;
  /** Its run is of an earlier input. */
  readonly stale: boolean;
}

export type GhostSource = Pick<Ghost, 'name' | 'tint' | 'input'> & { readonly pin?: Pin };

const PIN_TINTS: readonly Tint[] = ['pin-1', 'pin-2', 'pin-3', 'pin-4'];

export const useComparison = create<{
  readonly pins: readonly Pin[];
  readonly showSaved: boolean;
  /** Those that have been run, and the type of scenario that they are of. */
  readonly ghosts: readonly Ghost[];
  readonly type: string;
}>(() => ({ pins: [], showSaved: true, ghosts: [], type: '' }));

/** With every colour taken, the oldest pin gives way. */
export function pin(
  { scenario }: Preview,
  name: string,
  what: { input: SimulationInput; keptAs?: FileId } | { assetId: FileId },
): void {
  const { pins } = useComparison.getState();
  const here = pins
    .filter((other) => other.scenarioId === scenario.id && other.name !== name)
    .slice(1 - PIN_TINTS.length);
  const tint = PIN_TINTS.find((free) => !here.some((other) => other.tint === free)) ?? 'pin-1';
  const elsewhere = pins.filter(({ scenarioId }) => scenarioId !== scenario.id);
  useComparison.setState({ pins: [...elsewhere, ...here, { name, tint, scenarioId: scenario.id, ...what }] });
}

export function pinThis(preview: Preview): void {
  const taken = useComparison.getState().pins.map(({ name }) => name);
  let number = 1;
  while (taken.includes(`Pin ${number}`)) number++;
  pin(preview, `Pin ${number}`, { input: preview.input });
}

export const unpin = (gone: Pin): void =>
  useComparison.setState(({ pins }) => ({ pins: pins.filter((other) => other !== gone) }));

/** The saved assets are run in the set-up that is on stage, so that they are all that differs. */
export function ghostSources(
  state: EditorState,
  preview: Preview,
  pins: readonly Pin[],
  showSaved: boolean,
): GhostSource[] {
  const project: Project = projectIn(state);
  const used = [...preview.used.values()];
  const savedAssets = used.flatMap(({ id }) => entryOf(state.saved, id) ?? []).filter(hasRole('asset'));
  const saved = stageOf(project, preview.scenario, [...used, ...savedAssets]).input;
  const pinned = pins
    .filter(({ scenarioId }) => scenarioId === preview.scenario.id)
    .flatMap((one): GhostSource[] => {
      // The pin of a variant goes when that is undone or deleted.
      if ('keptAs' in one && !entryOf(state.history.present, one.keptAs ?? null)) return [];
      if ('input' in one) return [{ name: one.name, tint: one.tint, input: one.input, pin: one }];
      const asset = entryOf(state.history.present, one.assetId);
      if (!hasRole('asset')(asset)) return [];
      const { input } = stageOf(project, preview.scenario, [...used, asset]);
      return [{ name: asset.document.name, tint: one.tint, input, pin: one }];
    });
  const differs = showSaved && !sameData(saved.assets, preview.input.assets);
  return [...(differs ? [{ name: 'Saved', tint: 'text-soft', input: saved } as const] : []), ...pinned];
}

const NONE: readonly Ghost[] = [];

/** For a feature's charts. The cast holds because the ghosts are of the preview's own type. */
export function useGhostsOf<Input, Run>(preview: Preview<Input, Run>): readonly Ghost<Input, Run>[] {
  const { id } = preview.scenario.document.type;
  return useComparison(({ ghosts, type }) => (type === id ? ghosts : NONE)) as readonly Ghost<Input, Run>[];
}
