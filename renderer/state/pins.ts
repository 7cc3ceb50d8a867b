import { sameData } from '#core/base/json';
import { entryOf, hasRole } from '#core/document/project';
import type { Stage } from '#core/document/stage/stage';
import { slotFor, stageOf } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import { listSome } from '#core/fields/format';
import { projectStore } from '../ui/project-scope';
import type { Tint } from '../ui/tint';
import type { Preview } from './derived';
import { fileName, previewOf, projectIn } from './derived';
import type { EditorState } from './editor';
import { useEditor } from './editor';
import { jobOf } from './measurements';
import { meshStampsOf } from './meshes';
import { caution } from './view';

/** Another run to hold the one on stage against. It belongs to the scenario that it was pinned in. */
export type Pin = {
  readonly id: number;
  readonly scenarioId: FileId;
  readonly tint: (typeof PIN_TINTS)[number];
} & Pinned;

export type Pinned =
  /** A run as it once was. Nothing changes it. */
  | {
      readonly type: 'frozen';
      readonly name: string;
      readonly stage: Stage;
      /** Of each mesh file that it was run with. */
      readonly stamps: Readonly<Record<string, string>>;
      /** After a restart, the meshes that its stage still lacks. */
      readonly awaited?: readonly string[];
    }
  /** Assets as they now are, tried in the set-up on stage. */
  | { readonly type: 'assets'; readonly assetIds: readonly FileId[] }
  /** Another scenario as it now is. */
  | { readonly type: 'scenario'; readonly otherId: FileId };

/** Each pin of a scenario has a colour of its own, so these are also the limit. */
export const PIN_TINTS = [
  'pin-1',
  'pin-2',
  'pin-3',
  'pin-4',
  'pin-5',
  'pin-6',
  'pin-7',
  'pin-8',
] as const satisfies readonly Tint[];

interface Pins {
  readonly pins: readonly Pin[];
  /** How many there have ever been, so that no id and no name comes twice. */
  readonly made: number;
  readonly frozen: number;
  readonly showSaved: boolean;
}

export const usePins = projectStore<Pins>(() => ({ pins: [], made: 0, frozen: 0, showSaved: true }));

/** What a pin stands for now. Undefined while a document of it is deleted or undone. */
export function stageOfPin(state: EditorState, preview: Preview, pin: Pinned): Stage | undefined {
  const { document } = preview.scenario;
  if (pin.type === 'frozen') return pin.stage.scenario.document.type === document.type ? pin.stage : undefined;
  if (pin.type === 'scenario') {
    const other = entryOf(state.history.present, pin.otherId);
    return hasRole('scenario')(other) && other.document.type === document.type
      ? stageOf(projectIn(state), other)
      : undefined;
  }
  const tried = pin.assetIds.flatMap((id) => {
    const entry = entryOf(state.history.present, id);
    const slot = entry && slotFor(document, entry.document);
    return entry && slot ? [[slot, entry] as const] : [];
  });
  if (tried.length < pin.assetIds.length) return undefined;
  return stageOf(projectIn(state), preview.scenario, { ...preview.trying, ...Object.fromEntries(tried) });
}

export function nameOfPin(state: EditorState, pin: Pinned): string {
  if (pin.type === 'frozen') return pin.name;
  return listSome((pin.type === 'assets' ? pin.assetIds : [pin.otherId]).map((id) => fileName(state, id)));
}

/** False where every colour is taken. No pin is ever dropped to make room, except one whose documents are gone. */
export function pin(preview: Preview, pinned: Pinned): boolean {
  const { pins, made } = usePins.getState();
  const here = pins.filter(({ scenarioId }) => scenarioId === preview.scenario.id);
  if (pinned.type !== 'frozen' && here.some((other) => sameData(other, { ...other, ...pinned }))) return true;

  const gone =
    here.length < PIN_TINTS.length
      ? undefined
      : here.find((other) => !stageOfPin(useEditor.getState(), preview, other));
  const tint = gone?.tint ?? PIN_TINTS.find((free) => !here.some((other) => other.tint === free));
  if (!tint) {
    caution(
      `Not pinned: a scenario holds ${PIN_TINTS.length} pins at most. Unpin one under Compare.`,
      () => usePins.getState().pins === pins && useEditor.getState().scenarioId === preview.scenario.id,
    );
    return false;
  }
  const added = { ...pinned, id: made, scenarioId: preview.scenario.id, tint };
  usePins.setState({ pins: [...pins.filter((other) => other !== gone), added], made: made + 1 });
  return true;
}

export function pinThis(preview: Preview): void {
  const { scenario, slots, tried, input } = preview;
  const { fault, isLoaded, meshPaths } = jobOf(projectIn(useEditor.getState()), preview);
  const frozen = usePins.getState().frozen + 1;
  const stamps = meshStampsOf(useEditor.getState(), meshPaths);
  if (fault !== undefined || !isLoaded)
    caution(`Not pinned. ${fault ?? 'A mesh is still loading.'}`, () => previewOf(useEditor.getState()) === preview);
  else if (pin(preview, { type: 'frozen', name: `Pin ${frozen}`, stage: { scenario, slots, tried, input }, stamps }))
    usePins.setState({ frozen });
}

export function copyPins(from: FileId, to: FileId): void {
  const { pins, made } = usePins.getState();
  const copies = pins
    .filter(({ scenarioId }) => scenarioId === from)
    .map((one, index) => ({ ...one, id: made + index, scenarioId: to }));
  usePins.setState({ pins: [...pins, ...copies], made: made + copies.length });
}

export const unpin = (id: Pin['id']): void =>
  usePins.setState(({ pins }) => ({ pins: pins.filter((other) => other.id !== id) }));
