import type { Place } from '#core/document/edit-fields';
import { hasRole, projectOf } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { previewOf, selectedEntry } from './derived';
import { type EditorState, useEditor } from './editor';
import { useSettings, useView } from './view';

export function select(selectedId: FileId | null, scenarioId = useEditor.getState().scenarioId): void {
  const wanted = { ...useEditor.getState(), selectedId, scenarioId };
  const scenario = previewOf(wanted)?.scenario;
  useEditor.setState({ selectedId, scenarioId: scenario?.id ?? null });

  const { project } = wanted;
  if (project.phase !== 'open') return;
  const names = { selected: selectedEntry(wanted)?.document.name, scenario: scenario?.document.name };
  useSettings.setState(({ lastOpen }) => ({ lastOpen: { ...lastOpen, [project.folder]: names } }));
}

/** Selects what was open last time in this folder, or else the first asset. */
export function restoreSelection(folder: string): void {
  const { entries, byName } = projectOf(useEditor.getState().history.present);
  const { selected = '', scenario = '' } = useSettings.getState().lastOpen[folder] ?? {};
  const entry = byName.get(selected)?.[0] ?? entries.find(hasRole('asset')) ?? entries[0];
  select(entry?.id ?? null, byName.get(scenario)?.[0]?.id ?? null);
}

/** After a delete or an undo, the selected file may be gone. */
export function repairSelection(): void {
  const state = useEditor.getState();
  if (selectedEntry(state)) return;
  const { entries } = projectOf(state.history.present);
  const [staged] = previewOf(state)?.used.values() ?? [];
  select((staged ?? entries.find(hasRole('asset')) ?? entries[0])?.id ?? null);
}

/** The document at the top of the inspector: the selected one, or for a scenario, its first asset. */
export function inspectedId(state: EditorState): FileId | null {
  const selected = selectedEntry(state);
  if (!hasRole('scenario')(selected)) return selected?.id ?? null;
  const [kind = ''] = Object.keys(selected.document.type.assets);
  return previewOf(state)?.used.get(kind)?.id ?? null;
}

export const isInspected = (state: EditorState, id: FileId): boolean =>
  id === inspectedId(state) || id === previewOf(state)?.scenario.id;

/** Brings a field on screen, and puts the cursor in it. */
export function reveal(place: Place): void {
  if (!isInspected(useEditor.getState(), place.id)) select(place.id);
  useView.setState({ revealed: { ...place } });
}
