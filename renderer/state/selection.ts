import type { Place } from '#core/document/edit-fields';
import { type Entry, entriesOfKind, entryOf, hasRole, type Project, projectOf, usersOf } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { ASSET_KINDS } from '#core/kinds/catalog';
import { previewOf, selectedEntry } from './derived';
import { type EditorState, useEditor } from './editor';
import { useSettings, useView } from './view';

/** An asset that scenarios use goes on stage in one of them. One that none uses is tried in the scenario that is there. */
function homeOf(selectedId: FileId | null): FileId | null {
  const { history, scenarioId } = useEditor.getState();
  const name = entryOf(history.present, selectedId)?.document.name ?? '';
  const users = usersOf(projectOf(history.present), name).map(({ id }) => id);
  return users.find((id) => id === scenarioId) ?? users[0] ?? scenarioId;
}

export function select(selectedId: FileId | null, scenarioId = homeOf(selectedId)): void {
  const wanted = { ...useEditor.getState(), selectedId, scenarioId };
  const scenario = previewOf(wanted)?.scenario;
  const selected = selectedEntry(wanted);
  const lastOfKind = {
    ...wanted.lastOfKind,
    ...(hasRole('asset')(selected) && { [selected.document.kind.id]: selected.id }),
  };
  useEditor.setState({ selectedId, scenarioId: scenario?.id ?? null, inspectedKind: null, lastOfKind });

  const { project } = wanted;
  if (project.phase !== 'open') return;
  const names = { selected: selected?.document.name, scenario: scenario?.document.name };
  useSettings.setState(({ lastOpen }) => ({ lastOpen: { ...lastOpen, [project.folder]: names } }));
}

const firstListed = (project: Project): Entry | undefined =>
  ASSET_KINDS.flatMap(({ id }) => entriesOfKind(project, id))[0] ?? project.entries[0];

/** Selects what was open last time in this folder, or else the first asset. */
export function restoreSelection(folder: string): void {
  const project = projectOf(useEditor.getState().history.present);
  const { byName } = project;
  const { selected = '', scenario = '' } = useSettings.getState().lastOpen[folder] ?? {};
  const entry = byName.get(selected)?.[0] ?? firstListed(project);
  select(entry?.id ?? null, byName.get(scenario)?.[0]?.id ?? null);
}

/** After a delete or an undo, the selected file may be gone. */
export function repairSelection(): void {
  const state = useEditor.getState();
  if (selectedEntry(state)) return;
  const [staged] = previewOf(state)?.used.values() ?? [];
  select((staged ?? firstListed(projectOf(state.history.present)))?.id ?? null);
}

/** The document at the top of the inspector: the one chosen there, else the selected one, or a scenario's first asset. */
export function inspectedId(state: EditorState): FileId | null {
  const selected = selectedEntry(state);
  const chosen = state.inspectedKind && previewOf(state)?.used.get(state.inspectedKind);
  if (chosen) return chosen.id;
  if (!hasRole('scenario')(selected)) return selected?.id ?? null;
  const [kind = ''] = Object.keys(selected.document.type.assets);
  return previewOf(state)?.used.get(kind)?.id ?? null;
}

export const isInspected = (state: EditorState, id: FileId): boolean =>
  id === inspectedId(state) || id === previewOf(state)?.scenario.id;

/** Brings a document into the inspector, and leaves the stage as it is where it can. */
export function inspect(id: FileId): void {
  const state = useEditor.getState();
  if (isInspected(state, id)) return;
  const [kind] =
    [...(previewOf(state)?.used ?? [])].find(([, entry]) => entry.id === id && hasRole('asset')(entry)) ?? [];
  if (kind) useEditor.setState({ inspectedKind: kind });
  else select(id);
}

/** Brings a field on screen, and puts the cursor in it. */
export function reveal(place: Place): void {
  inspect(place.id);
  useView.setState({ revealed: { ...place } });
}
