import { type AssetDocument, fieldIn, isOwn, kindOf, slotKindOf } from '#core/document/document';
import type { Place } from '#core/document/edit/fields';
import type { Entry, Project } from '#core/document/project';
import { entriesOfKind, entryOf, hasRole, projectOf } from '#core/document/project';
import { RULES_KEY } from '#core/document/read/rules';
import { chooseScenario } from '#core/document/stage/choose-scenario';
import { withCompanions } from '#core/document/stage/loadout';
import { entriesOn, slotFor, subjectOf } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import { useDrag } from '../ui/drag';
import { previewOf, projectIn, selectedEntry } from './derived';
import type { EditorState } from './editor';
import { type Playing, useEditor } from './editor';
import { seek } from './playback';
import { dismissNotice, showRules, useView } from './view';

/** An asset of a class is the last of that class, and of the kind that it is previewed as. */
export const asLastOfKind = ({ id, document }: Entry): EditorState['lastOfKind'] => ({
  [kindOf(document)]: id,
  [slotKindOf(document)]: id,
});

/** Play goes on for its own scenario, for an asset that it uses, and for one that it can take into its loadout. */
function selectInPlay(playing: Playing, selectedId: FileId | null, asked: FileId | null): boolean {
  const state = useEditor.getState();
  const [selected, preview] = [selectedEntry({ ...state, selectedId }), previewOf(state)];
  const scenario = entryOf(state.history.present, state.scenarioId);
  if (!selected || !preview || !hasRole('scenario')(scenario) || (asked ?? scenario.id) !== scenario.id) return false;
  const isUsed = entriesOn(preview).some(({ id }) => id === selected.id);
  const slot = isUsed ? undefined : slotFor(scenario.document, selected.document);
  if (selected.document.role === 'level' || (!isUsed && slot === undefined)) return false;
  const isOwnRun = selected.id === scenario.id && !scenario.document.file.scratch;
  const loadout = isOwnRun ? {} : { ...playing.loadout, ...(slot && withCompanions(projectIn(state), slot, selected)) };
  useEditor.setState({ selectedId, alsoSelected: [], inspectedAssetId: null, playing: { ...playing, loadout } });
  return true;
}

/**
 * Selects a document, and puts it on stage: in the scenario that is asked for, if that can show it. The rest of the
 * selection is dropped, unless only the scenario changes.
 */
export function select(selectedId: FileId | null, wanted: FileId | null = null): void {
  // Or it would go on editing something that is no longer on screen.
  if (selectedId !== useEditor.getState().selectedId) useDrag.getState().drag?.commit();
  if (wanted === null) showRules(false);
  const { playing, scenarioId: onStage } = useEditor.getState();
  if (playing && selectInPlay(playing, selectedId, wanted)) return;
  const asked = playing && wanted === onStage ? playing.before.scenarioId : wanted;
  const before = { ...useEditor.getState(), ...playing?.before };
  const workspace = before.history.present;
  const selected = selectedEntry({ ...before, selectedId });
  const been = {
    asked,
    onStage: before.scenarioId,
    isChosen: before.isScenarioChosen,
    lastSeenIn: selected && before.lastSeenIn[selected.id],
  };
  const scenario = chooseScenario(workspace, selected, been, selected && !before.saved.has(selected.id));
  const scenarioId = scenario?.id ?? null;
  const hasMoved = scenarioId !== before.scenarioId;

  // A time in one scenario means nothing in another.
  if (hasMoved) seek(null);
  // A next step belongs to what was being done.
  if (useView.getState().notice?.tone === 'next') dismissNotice();
  useEditor.setState({
    selectedId,
    alsoSelected: asked !== null && selectedId === before.selectedId ? before.alsoSelected : [],
    scenarioId,
    playing: null,
    isScenarioChosen:
      hasRole('scenario')(selected) ||
      (hasMoved ? asked === scenarioId && before.scenarioId !== null : before.isScenarioChosen),
    inspectedAssetId: null,
    ...(hasRole('asset')(selected) &&
      scenario && {
        lastOfKind: { ...before.lastOfKind, ...asLastOfKind(selected) },
        lastSeenIn: { ...before.lastSeenIn, [selected.id]: scenario.id },
      }),
  });
}

/** Selects several documents. The stage stays as it is if the previewed one is among them. */
export function selectAll(ids: readonly FileId[]): void {
  const { selectedId } = useEditor.getState();
  const lead = ids.find((id) => id === selectedId) ?? ids[0];
  if (lead === undefined) return;
  if (lead !== selectedId || ids.length === 1) select(lead);
  useEditor.setState({ alsoSelected: ids.filter((id) => id !== lead) });
}

/** Every selected document, the previewed one first. */
export const selectionIn = ({ selectedId, alsoSelected, history }: EditorState): FileId[] =>
  [selectedId ?? [], alsoSelected].flat().filter((id) => history.committed.has(id));

/** Puts a scenario on stage. A selected asset or level that suits it stays selected, so that it is seen in one after another. */
export function showIn(scenarioId: FileId): void {
  const state = useEditor.getState();
  const selected = selectedEntry(state);
  const stays = selected && chooseScenario(state.history.present, selected, { asked: scenarioId })?.id === scenarioId;
  select(stays ? state.selectedId : scenarioId, scenarioId);
}

export const firstListed = (project: Project): Entry | undefined =>
  project.catalog.kinds.flatMap(({ id }) => entriesOfKind(project, id))[0] ?? project.entries[0];

/** After a delete or an undo, the selected file or the scenario on stage may be gone. */
export function repairSelection(): void {
  const state = useEditor.getState();
  const isStaged = state.history.present.has(state.scenarioId ?? -1);
  if (selectedEntry(state)) {
    // A class's assets may have begun or ceased to fit the scenario.
    if (!isStaged || previewOf(state)?.scenario.id !== state.scenarioId) select(state.selectedId);
    return;
  }
  const preview = isStaged ? previewOf(state) : null;
  const next = (preview && subjectOf(preview)) ?? firstListed(projectOf(state.history.present));
  select(next?.id ?? null, state.scenarioId);
}

/** The assets that the inspector has a tab for: those of the scenario's own slots, and any other on stage that is in use. */
export function inspectableIn(state: EditorState): Entry<AssetDocument>[] {
  const preview = previewOf(state);
  if (!preview) return [];
  const inUse = [subjectOf(preview)?.id, selectedEntry(state)?.id, state.inspectedAssetId];
  const entries = preview.slots.flatMap(({ slot, kind, entry }) =>
    slot === kind || inUse.includes(entry?.id) ? (entry ?? []) : [],
  );
  return [...new Map(entries.filter(hasRole('asset')).map((entry) => [entry.id, entry])).values()];
}

/** The document at the top of the inspector: the one chosen there, else the selected one, or a scenario's subject. */
export function inspectedId(state: EditorState): FileId | null {
  const [selected, preview] = [entryOf(state.history.present, state.selectedId), previewOf(state)];
  if (preview?.slots.some(({ entry }) => entry?.id === state.inspectedAssetId)) return state.inspectedAssetId;
  return (hasRole('scenario')(selected) ? preview && subjectOf(preview) : selected)?.id ?? null;
}

export const isInspected = (state: EditorState, id: FileId): boolean =>
  id === inspectedId(state) || id === previewOf(state)?.scenario.id;

/** Brings a document into the inspector, and leaves the stage as it is where it can. */
export function inspect(id: FileId): void {
  const state = useEditor.getState();
  if (id !== previewOf(state)?.scenario.id) showRules(false);
  if (isInspected(state, id)) return;
  if (previewOf(state)?.slots.some(({ entry }) => hasRole('asset')(entry) && entry.id === id))
    useEditor.setState({ inspectedAssetId: id });
  else select(id);
}

/** Brings a field on screen, and puts the cursor in it. */
export function reveal(place: Place): void {
  inspect(place.id);
  const scenario = entryOf(useEditor.getState().history.present, place.id);
  if (hasRole('scenario')(scenario)) {
    const { document } = scenario;
    const isFollowed = fieldIn(document, place.path)?.rule && !isOwn(document, String(place.path.at(-1)));
    if (isFollowed || place.path[0] === RULES_KEY) showRules(true);
  }
  useView.setState({ revealed: { ...place } });
}
