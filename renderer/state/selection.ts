import type { ScenarioDocument } from '#core/document/document';
import type { Place } from '#core/document/edit-fields';
import { type Entry, entriesOfKind, entryOf, hasRole, type Project, projectOf, usersOf } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { sameData } from '#core/json';
import { ASSET_KINDS } from '#core/kinds/catalog';
import { previewOf, selectedEntry } from './derived';
import { type EditorState, useEditor } from './editor';
import { seek } from './playback';
import { useSettings, useView } from './view';

/** By asset, the scenario that it was last seen in. */
const lastSeenIn = new Map<FileId, FileId>();

/** The scenario on stage, if the user chose it and it did not merely come with an asset. */
let chosenId: FileId | null = null;

/** It sets nothing up and has no level, so it suits any asset of its kind. */
const isPlain = ({ references, json }: ScenarioDocument): boolean =>
  references.length === 1 && sameData(json.setup ?? {}, {});

/**
 * An asset that scenarios use goes on stage in one of them. One that none uses is tried in the scenario that the user
 * chose, or else goes back to where it was last seen. A copy starts where its original is.
 */
function homeOf(selectedId: FileId | null): FileId | null {
  const { history, saved, scenarioId } = useEditor.getState();
  const entry = entryOf(history.present, selectedId);
  const project = projectOf(history.present);
  const users = usersOf(project, entry?.document.name ?? '').map(({ id }) => id);
  const last = entry && lastSeenIn.get(entry.id);
  const user = [scenarioId, last].find((id) => users.some((used) => used === id)) ?? users[0];
  if (user !== undefined || !hasRole('asset')(entry)) return user ?? scenarioId;

  const fits = (scenario: Entry | undefined): scenario is Entry<ScenarioDocument> =>
    hasRole('scenario')(scenario) && entry.document.kind.id in scenario.document.type.assets;
  const known = [chosenId, last ?? null].map((id) => entryOf(history.present, id)).find(fits);
  const plain = saved.has(entry.id)
    ? project.entries.filter(fits).find(({ document }) => isPlain(document))
    : undefined;
  return (known ?? plain)?.id ?? scenarioId;
}

export function select(selectedId: FileId | null, askedId?: FileId | null): void {
  const before = useEditor.getState();
  const wanted = { ...before, selectedId, scenarioId: askedId === undefined ? homeOf(selectedId) : askedId };
  const scenario = previewOf(wanted)?.scenario;
  const selected = selectedEntry(wanted);
  const stagedId = scenario?.id ?? null;
  if (stagedId !== before.scenarioId) {
    chosenId = askedId === stagedId && before.scenarioId !== null ? stagedId : null;
    // A time in one scenario means nothing in another.
    seek(null);
  }
  if (hasRole('scenario')(selected)) chosenId = stagedId;
  if (hasRole('asset')(selected) && scenario) lastSeenIn.set(selected.id, scenario.id);
  const lastOfKind = {
    ...wanted.lastOfKind,
    ...(hasRole('asset')(selected) && { [selected.document.kind.id]: selected.id }),
  };
  // A next step belongs to what was being done.
  if (useView.getState().notice?.tone === 'next') useView.setState({ notice: null });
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
  lastSeenIn.clear();
  chosenId = null;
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
