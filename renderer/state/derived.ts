import { type PreviewRun, previewRun } from '#core/analysis/preview-run';
import type { Json } from '#core/base/json';
import { sameData, valueAt } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import type { ReadableDocument, ScenarioDocument, SlotReference } from '#core/document/document';
import type { Place } from '#core/document/edit/fields';
import { changedSince } from '#core/document/merge/baseline';
import type { Entry, Project } from '#core/document/project';
import { entriesOfKind, entryOf, findEntry, hasDocuments, projectWith } from '#core/document/project';
import type { Diagnostic } from '#core/document/read/diagnostics';
import { errorsFirst } from '#core/document/read/diagnostics';
import { chooseScenario } from '#core/document/stage/choose-scenario';
import type { Stage, Tried } from '#core/document/stage/stage';
import { slotFor, stageOf } from '#core/document/stage/stage';
import { distinct, fileUnder, projectDiagnostics, stageDiagnostics } from '#core/document/stage/stage-diagnostics';
import type { FileId, Workspace } from '#core/document/workspace';
import { nameOf, unsavedIds } from '#core/document/workspace';
import type { Simulation, SimulationInput } from '#core/kinds/kind';
import { perProject } from '../ui/project-scope';
import type { EditorState } from './editor';

// What follows from the editor's state. None of it is stored.

/** What the viewport, the timeline and the charts show. */
export interface Preview<Input = SimulationInput, Run = Simulation> extends Stage<Input>, PreviewRun<Run> {
  /** Why the whole run was given up, so that it stays coarse. */
  readonly refusal?: string;
  /** What the selection puts into its slots. Another run of the same situation starts from this. */
  readonly trying: Tried;
}

export function readableIn(workspace: Workspace, id: FileId): ReadableDocument | undefined {
  const document = entryOf(workspace, id)?.document;
  return document?.role === 'broken' ? undefined : document;
}

export const savedValueAt = ({ saved }: EditorState, { id, path }: Place): Json | undefined =>
  valueAt(readableIn(saved, id)?.json, path);

export const selectedEntry = ({ history, selectedId }: EditorState): Entry | undefined =>
  entryOf(history.present, selectedId);

export const savedProjectIn = ({ saved, meshes }: EditorState): Project => projectWith(saved)(meshes);

export const baselineIn = ({ baseline, saved }: EditorState): Workspace => baseline?.workspace ?? saved;

/** As a ghost or a column is called. */
export const baselineName = ({ baseline }: EditorState): string => baseline?.name ?? 'Saved';

export const baselineProjectIn = (state: EditorState): Project => projectWith(baselineIn(state))(state.meshes);

const changedBetween = memoize((before: Workspace) => memoize((after: Workspace) => changedSince(before, after)));

/** The documents that differ from the baseline, and the variants that those reach. */
export const changedIn = (state: EditorState): readonly FileId[] =>
  changedBetween(baselineIn(state))(state.history.present);

export const projectIn = ({ history, meshes }: EditorState): Project => projectWith(history.present)(meshes);

const standingDiagnostics = memoize(projectDiagnostics);

const lastPreview = perProject((): { from?: readonly unknown[]; preview: Preview | null } => ({ preview: null }));

/** Runs the simulation once for each change, however many panels ask. */
export const previewOf = memoize((state: EditorState): Preview | null => {
  // A run that takes a frame or more is not made for every step of a scrub.
  const trailing = state.trail && previewOf(state.trail);
  if (trailing?.scenario.document.type.isSlow && !state.playing) return trailing;
  const from = [
    state.history.present,
    state.selectedId,
    state.scenarioId,
    state.lastOfKind,
    state.playing,
    state.fullRun,
    state.meshes,
  ];
  const last = lastPreview();
  if (!last.from?.every((part, index) => part === from[index]))
    Object.assign(last, { from, preview: runPreview(state) });
  return last.preview;
});

/** In Play, the loadout. Otherwise the selected document, unless the scenario uses it already.
 * A quick preview names no assets, so it borrows one of each kind. */
function triedIn(state: EditorState, { document: scenario }: Entry<ScenarioDocument>): Tried {
  if (state.playing) {
    const chosen = Object.entries(state.playing.loadout).map(([slot, id]) => [
      slot,
      entryOf(state.history.present, id),
    ]);
    return Object.fromEntries(chosen.filter(([, entry]) => entry));
  }
  const borrowed = (scenario.file.scratch ? Object.keys(scenario.type.assets) : []).flatMap((kind) => {
    const candidates = entriesOfKind(projectIn(state), kind);
    const entry = candidates.find(({ id }) => id === state.lastOfKind[kind]) ?? candidates[0];
    return entry ? [[kind, entry] as const] : [];
  });
  const selected = selectedEntry(state);
  const isUsed = ({ name, kind }: SlotReference): boolean => {
    const found = name === null ? null : findEntry(projectIn(state), name, kind);
    return found?.ok === true && found.value.id === selected?.id;
  };
  const slot = selected && !scenario.slots.some(isUsed) ? slotFor(scenario, selected.document) : undefined;
  return { ...Object.fromEntries(borrowed), ...(selected && slot && { [slot]: selected }) };
}

function runPreview(state: EditorState): Preview | null {
  const project = projectIn(state);
  const been = { asked: state.scenarioId };
  const scenario =
    hasDocuments(state.history.present) && chooseScenario(state.history.present, selectedEntry(state), been);
  if (!scenario) return null;

  const trying = triedIn(state, scenario);
  const stage = stageOf(project, scenario, trying);
  const { type } = scenario.document;
  const { fullRun } = state;
  const whole = fullRun && sameData(fullRun.input, stage.input) ? fullRun.run : undefined;
  if (whole?.ok) return { ...stage, trying, run: whole.value, isCoarse: false };
  return { ...stage, trying, ...previewRun(type, stage.input), ...(whole && { refusal: whole.error }) };
}

/** Every diagnostic of the project, and those that the preview ran into. */
export const diagnosticsIn = memoize((state: EditorState): readonly Diagnostic[] => {
  if (state.trail) return diagnosticsIn(state.trail);
  const preview = previewOf(state);
  const staged = preview
    ? [...stageDiagnostics(preview), ...fileUnder(preview, preview.isCoarse ? [] : preview.run.findings)]
    : [];
  return errorsFirst(distinct([...standingDiagnostics(projectIn(state)), ...staged]));
});

export const unsavedIn = memoize(({ saved, history }: EditorState): readonly FileId[] =>
  unsavedIds(saved, history.present),
);

/** A deleted file goes by the name that it has on disk. */
export const fileName = ({ history, saved, baseline }: EditorState, id: FileId): string =>
  nameOf((history.present.get(id) ?? saved.get(id) ?? baseline?.workspace.get(id))?.path ?? '');

export const unsavedNames = (state: EditorState): string[] => unsavedIn(state).map((id) => fileName(state, id));
