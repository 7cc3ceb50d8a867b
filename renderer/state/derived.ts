import { isWhole, type PreviewRun, previewRun } from '#core/analysis/preview-run';
import type { Json } from '#core/base/json';
import { sameData } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import { naturalOrder } from '#core/base/natural-order';
import { kindOf, ownAt, type ScenarioDocument, type SlotReference, slotKindOf } from '#core/document/document';
import type { Place } from '#core/document/edit/fields';
import { changedSince } from '#core/document/merge/baseline';
import type { Entry, Project } from '#core/document/project';
import {
  entriesForSlot,
  entriesOfKind,
  entryOf,
  findEntry,
  hasDocuments,
  hasRole,
  projectOf,
  projectWith,
  readableIn,
} from '#core/document/project';
import { type Diagnostic, diagnosticsOf, errorsFirst } from '#core/document/read/diagnostics';
import { chooseScenario } from '#core/document/stage/choose-scenario';
import type { Stage, Tried } from '#core/document/stage/stage';
import { slotFor, stageOf, stagesIn } from '#core/document/stage/stage';
import { distinct, fileUnder, repeatsClass, stageDiagnostics } from '#core/document/stage/stage-diagnostics';
import type { FileId, Workspace } from '#core/document/workspace';
import { nameOf, unsavedIds } from '#core/document/workspace';
import type { Metrics, Simulation, SimulationInput } from '#core/kinds/kind';
import { lastValue, perProject } from '../ui/project-scope';
import type { EditorState } from './editor';
import { type DragReach, draggedIn, reachIn, settledProjectIn } from './reach';

// What follows from the editor's state. None of it is stored.

/** What the viewport, the timeline and the charts show. */
export interface Preview<Input = SimulationInput, Run = Simulation> extends Stage<Input>, PreviewRun<Run> {
  /** Why the whole run was given up, so that it stays coarse. */
  readonly refusal?: string;
  /** In a drag, the last whole figures, which stand in for those that a worker has yet to find. */
  readonly earlier?: Metrics;
  /** What the selection puts into its slots. Another run of the same situation starts from this. */
  readonly trying: Tried;
}

export const savedValueAt = ({ saved }: EditorState, { id, path }: Place): Json | undefined =>
  ownAt(readableIn(saved, id), path);

/** The selection, as it is previewed. A class is shown through the asset of it that was last selected, if it has any. */
export function selectedEntry({
  history: { present, committed },
  selectedId,
  lastOfKind,
}: EditorState): Entry | undefined {
  const selected = entryOf(present, selectedId);
  if (!hasRole('class')(selected)) return selected;
  const { name } = selected.document;
  // After a rename, it is remembered under the old name.
  const recent = [lastOfKind[name] ?? null, ...Object.values(lastOfKind)].flatMap((id) => entryOf(present, id) ?? []);
  const first = entriesOfKind(projectOf(committed), name)[0]?.id ?? null;
  return recent.find(({ document }) => kindOf(document) === name) ?? entryOf(present, first) ?? selected;
}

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

/** A scenario of the last commit, as it is now. */
export function stageNow(state: EditorState, settled: Stage): Stage {
  const scenario = entryOf(state.history.present, settled.scenario.id);
  return hasRole('scenario')(scenario) ? stageOf(projectIn(state), scenario) : settled;
}

interface LastPreview extends Partial<Pick<EditorState, 'fullRun'>> {
  readonly from?: readonly unknown[];
  readonly preview: Preview | null;
}

const lastPreview = perProject((): LastPreview => ({ preview: null }));

/** An edit is shown that may yet be replaced or cancelled. */
export const isMidDrag = ({ history }: EditorState): boolean => history.present !== history.committed;

/** Runs the simulation once for each change, however many panels ask. */
export const previewOf = memoize((state: EditorState): Preview | null => {
  const from = [
    state.history.present,
    isMidDrag(state),
    state.selectedId,
    state.scenarioId,
    state.lastOfKind,
    state.playing,
    state.fullRun,
    state.meshes,
  ];
  const last = lastPreview();
  if (!last.from?.every((part, index) => part === from[index]))
    Object.assign(last, { from, fullRun: state.fullRun, preview: runPreview(state, last) });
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
    const last = entryOf(state.history.present, state.lastOfKind[kind] ?? null);
    const [first] = entriesForSlot(settledProjectIn(state), kind);
    const entry = last && slotKindOf(last.document) === kind ? last : entryOf(state.history.present, first?.id ?? null);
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

function runPreview(state: EditorState, last: LastPreview): Preview | null {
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
  const before = !whole && isMidDrag(state) && last.preview?.scenario.id === scenario.id ? last.preview : null;
  if (!before) return { ...stage, trying, ...previewRun(type, stage.input), ...(whole && { refusal: whole.error }) };

  const hasArrived = fullRun !== last.fullRun && fullRun?.type === type.id;
  const arrived = hasArrived && fullRun.run.ok ? { run: fullRun.run.value, isCoarse: false } : undefined;
  const earlier = arrived?.run.metrics ?? (isWhole(before) ? before.run.metrics : before.earlier);
  // A run that takes a frame or more would hold up every step.
  if (type.cost?.pace === 'slow' && !state.playing) {
    const { run, isCoarse } = arrived ?? before;
    return { ...stage, trying, earlier, run, isCoarse, isStale: true };
  }
  const isSameRun = hasArrived && sameData(before.input, stage.input);
  return isSameRun ? { ...before, earlier } : { ...stage, trying, earlier, ...previewRun(type, stage.input) };
}

const beyond = memoize((settled: Project) =>
  memoize(({ documents, scenarios }: DragReach) => {
    const isReached = ({ scenario }: Stage): boolean => scenarios.has(scenario.id);
    return {
      kept: [
        ...settled.entries.flatMap((entry) => (documents.has(entry.id) ? [] : diagnosticsOf(settled, entry))),
        ...stagesIn(settled).flatMap((stage) => (isReached(stage) ? [] : stageDiagnostics(stage))),
      ],
      toCheck: stagesIn(settled).filter((stage) => isReached(stage) && stage.scenario.document.type.check),
    };
  }),
);

const lastDiagnostics = lastValue<readonly Diagnostic[]>();

/** Every diagnostic of the project, and those that the preview ran into. It is the same list while they read the same. */
export const diagnosticsIn = memoize((state: EditorState): readonly Diagnostic[] => {
  const [preview, reach] = [previewOf(state), reachIn(state)];
  const { kept, toCheck } = beyond(settledProjectIn(state))(reach);
  const reached = [...reach.documents].flatMap((id) => entryOf(state.history.present, id) ?? []);
  // A scenario with its own assets is among the project's stages.
  const isListed = preview?.tried.length === 0 && !preview.scenario.document.file.scratch;
  const fresh = [
    ...reached.flatMap((entry) => diagnosticsOf(projectIn(state), entry)),
    ...toCheck.flatMap((stage) => stageDiagnostics(stageNow(state, stage))),
    ...(!preview || isListed ? [] : stageDiagnostics(preview)),
    ...(!preview || preview.isCoarse ? [] : fileUnder(preview, preview.run.findings)),
  ];
  const wording = fresh.map(({ entry, path, severity, message }) => [entry.id, path, severity, message]).join();
  return lastDiagnostics([kept, wording], () =>
    errorsFirst(
      distinct([...kept, ...fresh].filter((one) => !repeatsClass(one))).sort((a, b) =>
        naturalOrder.compare(a.entry.document.name, b.entry.document.name),
      ),
    ),
  );
});

const unsavedBetween = memoize((saved: Workspace) => memoize((workspace: Workspace) => unsavedIds(saved, workspace)));

const lastUnsaved = lastValue<readonly FileId[]>();

export const unsavedIn = memoize(({ saved, history }: EditorState): readonly FileId[] => {
  const [before, dragged] = [unsavedBetween(saved)(history.committed), draggedIn(history)];
  const differs = (id: FileId, file = history.present.get(id)): boolean =>
    !file?.scratch && !sameData(file, saved.get(id));
  return lastUnsaved([before, dragged.join(), dragged.map((id) => differs(id)).join()], () =>
    [...new Set([...before, ...dragged])].filter((id) => differs(id)),
  );
});

/** A deleted file goes by the name that it has on disk. */
export const fileName = ({ history, saved, baseline }: EditorState, id: FileId): string =>
  nameOf((history.present.get(id) ?? saved.get(id) ?? baseline?.workspace.get(id))?.path ?? '');

const lastNames = lastValue<string[]>();

export const unsavedNames = (state: EditorState): string[] =>
  lastNames([unsavedIn(state)], () => unsavedIn(state).map((id) => fileName(state, id)));
