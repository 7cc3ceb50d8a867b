import { type Json, sameData } from '#core/base/json';
import { setValues } from '#core/document/edit/fields';
import { amend } from '#core/document/edit/history';
import { entryOf, hasRole, rulesOf } from '#core/document/project';
import { defaultsUnder } from '#core/document/read/rules';
import { loadoutFor } from '#core/document/stage/loadout';
import { entryIn, subjectOf } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import { playScenario } from '#core/play/scenario';
import { situationOf, turnedFromWall } from '#core/play/situation';
import { type Preview, previewOf, projectIn } from './derived';
import { useEditor } from './editor';
import { seek } from './playback';
import { select } from './selection';
import { type CameraMode, useSettings, useView } from './view';

// Play always runs a play scenario. From any other, that is the quick preview, which is first given the same situation.

export const useIsPlaying = (): boolean => useEditor(({ playing }) => playing !== null);

/** The camera in use. Play leaves the user's own choice as it is. */
export function useCameraMode(): CameraMode {
  const chosen = useSettings(({ camera }) => camera);
  return useIsPlaying() ? 'firstPerson' : chosen;
}

/** Returns the quick preview's id. This is no edit, and so no step to undo. */
function stageSituation(preview: Preview): FileId | undefined {
  const { history } = useEditor.getState();
  const scratch = [...history.committed]
    .flatMap(([id, file]) => (file.scratch && entryOf(history.committed, id)) || [])
    .filter(hasRole('scenario'))
    .find(({ document }) => document.type.id === playScenario.id);
  if (!scratch) return undefined;
  const { id, document } = scratch;
  const { type, file } = preview.scenario.document;
  const situation = { ...situationOf(type, preview.input), ...(file.scratch && turnedFromWall(preview.input)) };
  const rules = defaultsUnder(rulesOf(history.committed), document.fields);
  const setup = Object.entries(situation).map(([key, value]) => ({
    id,
    path: [...document.root, key],
    value: sameData(value, rules[key] ?? document.fields[key]?.default) ? undefined : (value as Json),
  }));
  const level = { id, path: ['level'], value: entryIn(preview, 'level')?.document.name };
  useEditor.setState({ history: amend(history, (workspace) => setValues(workspace, [...setup, level])) });
  return id;
}

export function startPlay(): void {
  const state = useEditor.getState();
  const preview = previewOf(state);
  if (!preview || state.playing) return;
  const isOwn = preview.scenario.document.type.id === playScenario.id;
  const scenarioId = isOwn ? preview.scenario.id : stageSituation(preview);
  if (scenarioId === undefined) return;
  const tried = Object.entries(preview.trying).map(([slot, entry]) => [slot, entry.id] as const);
  const loadout = isOwn ? Object.fromEntries(tried) : loadoutFor(projectIn(state), playScenario, preview);
  const { selectedId, isScenarioChosen } = state;
  const isInLoadout = Object.keys(playScenario.assets).some((kind) => loadout[kind] === selectedId);
  const firstSelectedId = (isInLoadout ? selectedId : subjectOf(preview)?.id) ?? scenarioId;
  seek(null);
  useView.setState({ isDockLarge: false, aimingAtSpot: false, picked: null, notice: null });
  useEditor.setState({
    playing: { loadout, firstSelectedId, before: { selectedId, isScenarioChosen, scenarioId: preview.scenario.id } },
    scenarioId,
    selectedId: firstSelectedId,
    alsoSelected: [],
    inspectedAssetId: null,
  });
}

/** What was on stage comes back, with whatever asset was selected since. */
export function stopPlay(): void {
  const { playing, selectedId } = useEditor.getState();
  if (!playing) return;
  const { before, firstSelectedId } = playing;
  const isThere = useEditor.getState().history.present.has(before.selectedId ?? -1);
  useEditor.setState({ ...before, playing: null });
  select(selectedId === firstSelectedId && isThere ? before.selectedId : selectedId, before.scenarioId);
}

export const togglePlaying = (): void => (useEditor.getState().playing ? stopPlay() : startPlay());

/** Selecting an asset does this too, unless the scenario has another use for it, as for a second grenade. */
export function putInLoadout(slot: string, id: FileId): void {
  select(id);
  const { playing } = useEditor.getState();
  if (playing) useEditor.setState({ playing: { ...playing, loadout: { ...playing.loadout, [slot]: id } } });
}
