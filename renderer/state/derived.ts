import { type Document, kindOf, type ReadableDocument, type ScenarioDocument } from '#core/document/document';
import type { Place } from '#core/document/edit-fields';
import type { Meshes } from '#core/document/meshes';
import { errorsFirst, type Problem } from '#core/document/problems';
import { type Entry, entriesOfKind, entryOf, hasRole, type Project, projectOf } from '#core/document/project';
import { distinct, fileUnder, projectProblems, type Stage, stageOf, stageProblems } from '#core/document/stage';
import { type FileId, nameOf, unsavedIds, type Workspace } from '#core/document/workspace';
import { type Json, sameData, valueAt } from '#core/json';
import type { Simulation, SimulationInput } from '#core/kinds/kind';
import { memoize } from '#core/memoize';
import type { EditorState } from './editor';

// What follows from the editor's state. None of it is stored.

/** What the viewport, the timeline and the charts show. */
export interface Preview<Input = SimulationInput, Run = Simulation> extends Omit<Stage, 'input'> {
  readonly input: Input;
  readonly run: Run;
  /** The input is too heavy for a frame, so the run is of a lighter one until a worker has done it. */
  readonly isDraft: boolean;
  /** The selected asset or level, where it is not the scenario's own. */
  readonly standIn: Entry | undefined;
}

export function readableIn(workspace: Workspace, id: FileId): ReadableDocument | undefined {
  const document = entryOf(workspace, id)?.document;
  return document?.role === 'broken' ? undefined : document;
}

export const savedValueAt = ({ saved }: EditorState, { id, path }: Place): Json | undefined =>
  valueAt(readableIn(saved, id)?.json, path);

export const selectedEntry = ({ history, selectedId }: EditorState): Entry | undefined =>
  entryOf(history.present, selectedId);

/** The scenario to show a document in: the one on stage if it fits, else one that uses it, else a blank one. */
function scenarioFor(
  workspace: Workspace,
  selected: Entry | undefined,
  lastId: FileId | null,
): Entry<ScenarioDocument> | undefined {
  if (hasRole('scenario')(selected)) return selected;
  const document: Document | undefined = selected?.document;
  const accepts = ({ document: scenario }: Entry<ScenarioDocument>): boolean =>
    document?.role !== 'asset' || document.kind.id in scenario.type.assets;
  const uses = ({ document: scenario }: Entry<ScenarioDocument>): boolean =>
    scenario.references.some(({ name }) => name === document?.name);
  const scenariosAmong = (entries: readonly (Entry | undefined)[]): Entry<ScenarioDocument>[] =>
    entries.filter(hasRole('scenario')).filter(accepts);

  const [last] = scenariosAmong([entryOf(workspace, lastId)]);
  // Another asset is best judged from the same spot. Another level needs a spot of its own.
  const untouchedScratch =
    last?.document.file.scratch && sameData(last.document.json.setup, last.document.type.startingSetup ?? {});
  if (last && !untouchedScratch && (document?.role !== 'level' || uses(last))) return last;
  const scratch = [...workspace].filter(([, file]) => file.scratch).map(([id]) => entryOf(workspace, id));
  return scenariosAmong(projectOf(workspace).entries).find(uses) ?? scenariosAmong(scratch)[0];
}

const withMeshes = memoize((workspace: Workspace) =>
  memoize((meshes: Meshes): Project => ({ ...projectOf(workspace), meshes })),
);

export const savedProjectIn = ({ saved, meshes }: EditorState): Project => withMeshes(saved)(meshes);

export const projectIn = ({ history, meshes }: EditorState): Project => withMeshes(history.present)(meshes);

const standingProblems = memoize(projectProblems);

let latest: { readonly from: readonly unknown[]; readonly preview: Preview | null } | undefined;

/** Runs the simulation once for each change, however many panels ask. */
export function previewOf(state: EditorState): Preview | null {
  const from = [state.history.present, state.selectedId, state.scenarioId, state.fullRun, state.meshes];
  if (!latest?.from.every((part, index) => part === from[index])) latest = { from, preview: runPreview(state) };
  return latest.preview;
}

function runPreview(state: EditorState): Preview | null {
  const workspace = state.history.present;
  const project = projectIn(state);
  const selected = selectedEntry(state);
  const scenario = project.entries.length > 0 ? scenarioFor(workspace, selected, state.scenarioId) : undefined;
  if (!scenario) return null;

  // A quick preview names no assets, so it borrows one of each kind.
  const kinds = scenario.document.file.scratch ? Object.keys(scenario.document.type.assets) : [];
  const borrowed = kinds.flatMap((kind) => {
    const candidates = entriesOfKind(project, kind);
    return candidates.find(({ id }) => id === state.lastOfKind[kind]) ?? candidates.slice(0, 1);
  });
  const own = stageOf(project, scenario, borrowed);
  // A prop is on stage already.
  const canStandIn =
    (hasRole('asset')(selected) && !own.linked.has(selected.document.name)) || hasRole('level')(selected);
  const standIn = canStandIn && own.used.get(kindOf(selected.document))?.id !== selected.id ? selected : undefined;
  const stage = standIn ? stageOf(project, scenario, [...borrowed, standIn]) : own;
  const { type } = scenario.document;
  const { fullRun } = state;
  if (fullRun && sameData(fullRun.input, stage.input)) return { ...stage, standIn, run: fullRun.run, isDraft: false };
  const draft = type.draft?.(stage.input) ?? null;
  return { ...stage, standIn, run: type.simulate(draft ?? stage.input), isDraft: draft !== null };
}

/** Every problem in the project, and those that the preview ran into. */
export const problemsIn = memoize((state: EditorState): readonly Problem[] => {
  const preview = previewOf(state);
  const staged = preview
    ? [...stageProblems(preview), ...fileUnder(preview, preview.isDraft ? [] : preview.run.findings)]
    : [];
  return errorsFirst(distinct([...standingProblems(projectIn(state)), ...staged]));
});

export const unsavedIn = memoize(({ saved, history }: EditorState): readonly FileId[] =>
  unsavedIds(saved, history.present),
);

/** A deleted file goes by the name that it has on disk. */
export const fileName = ({ history, saved }: EditorState, id: FileId): string =>
  nameOf((history.present.get(id) ?? saved.get(id))?.path ?? '');

export const unsavedNames = (state: EditorState): string[] => unsavedIn(state).map((id) => fileName(state, id));
