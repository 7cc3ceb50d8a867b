import { useState, useSyncExternalStore } from 'react';
import { sameData } from '#core/base/json';
import type { Result } from '#core/base/result';
import { startHistory } from '#core/document/edit/history';
import type { EditSession } from '#core/document/merge/outside-changes';
import { type Meshes, NO_MESHES } from '#core/document/meshes';
import type { Loadout } from '#core/document/stage/loadout';
import type { FileId, NewId, Workspace } from '#core/document/workspace';
import { idsAfter, workspaceOf } from '#core/document/workspace';
import type { Simulation, SimulationInput } from '#core/kinds/kind';
import type { MeshFile, ProjectFolder } from '#core/protocol/host';
import { perProject, projectStore } from '../ui/project-scope';

export type Opening =
  | { readonly phase: 'loading' | 'none' }
  | { readonly phase: 'failed'; readonly reason: string }
  | ({ readonly phase: 'open' } & ProjectFolder);

/** The user is in the level. It lasts while the scenario that it began in is on stage. */
export interface Playing {
  /** What is played with, where that is not what the scenario names. */
  readonly loadout: Loadout;
  /** What was on stage before, and comes back. */
  readonly before: Pick<EditorState, 'selectedId' | 'scenarioId' | 'isScenarioChosen'>;
  /** What was selected as it began. */
  readonly firstSelectedId: FileId;
}

export interface EditorState extends EditSession {
  readonly project: Opening;
  readonly meshFiles: readonly MeshFile[];
  /** The paths of JSON files that are not documents. No document may take one. */
  readonly otherJson: readonly string[];
  /** Only what has been on stage is loaded. */
  readonly meshes: Meshes;
  /** The one of the selection that is previewed and inspected. */
  readonly selectedId: FileId | null;
  /** The rest of the selection. Any of these may be gone by now: `selectionIn` has those that are not. */
  readonly alsoSelected: readonly FileId[];
  /** The scenario that was last on stage. It stays there while assets are tried in it. */
  readonly scenarioId: FileId | null;
  /** The user put that scenario on stage, and it did not merely come with an asset. */
  readonly isScenarioChosen: boolean;
  /** By asset, the scenario that it was last seen in. */
  readonly lastSeenIn: Readonly<Record<FileId, FileId>>;
  /** By kind, the asset that was last selected. A quick preview borrows it. */
  readonly lastOfKind: Readonly<Record<string, FileId>>;
  /** Which of the staged assets the inspector shows, where that is not the selected one. */
  readonly inspectedAssetId: FileId | null;
  readonly playing: Playing | null;
  /** What ghosts and Compare hold the edits against, where that is not the last save. */
  readonly baseline: { readonly name: string; readonly title: string; readonly workspace: Workspace } | null;
  /** The last run that was too heavy for a frame, and came from a worker. */
  readonly fullRun: { readonly type: string; readonly input: SimulationInput; readonly run: Result<Simulation> } | null;
}

export const useEditor = projectStore<EditorState>(() => ({
  project: { phase: 'loading' },
  history: startHistory(workspaceOf([])),
  saved: workspaceOf([]),
  meshFiles: [],
  otherJson: [],
  meshes: NO_MESHES,
  selectedId: null,
  alsoSelected: [],
  scenarioId: null,
  lastOfKind: {},
  isScenarioChosen: false,
  lastSeenIn: {},
  inspectedAssetId: null,
  playing: null,
  baseline: null,
  fullRun: null,
}));

/** The open project's folder, which each request to the host names. */
export function openFolder(): string {
  const { project } = useEditor.getState();
  return project.phase === 'open' ? project.folder : '';
}

/** It starts from the files that the project opened with. */
export const fileIds = perProject(() => idsAfter(useEditor.getState().history.present));

export const newFileId: NewId = () => fileIds()();

type Subscribe = (onChange: () => void) => () => void;

function useData<Data>(subscribe: Subscribe, select: (state: EditorState) => Data): Data {
  const [reader] = useState(() => {
    let last: { state: EditorState; select: unknown; data: Data; latest: Data } | undefined;
    function read(): Data {
      const state = useEditor.getState();
      // React asks several times for each change.
      if (last?.state === state && last.select === made.select) return last.data;
      const latest = made.select(state);
      // Against the latest, so that a memoised selector is compared by identity.
      last = { state, select: made.select, data: last && sameData(last.latest, latest) ? last.data : latest, latest };
      return last.data;
    }
    const made = { select, read };
    return made;
  });
  reader.select = select;
  return useSyncExternalStore(subscribe, reader.read);
}

/** Selects plain data, and renders again only when its content changes. This is what keeps a scrub cheap. */
export const useEditorData = <Data>(select: (state: EditorState) => Data): Data => useData(useEditor.subscribe, select);

/** Whether a change is one of a drag's steps after the first. */
const isLaterStep = ({ history: now }: EditorState, { history: before }: EditorState): boolean =>
  now !== before &&
  now.committed === before.committed &&
  now.present !== now.committed &&
  before.present !== now.committed;

const exceptSteps: Subscribe = (onChange) =>
  useEditor.subscribe((now, before) => isLaterStep(now, before) || onChange());

/** As `useEditorData`, for what no value changes, such as a name or the selection. It is not asked again as a drag goes on. */
export const useOutline = <Data>(select: (state: EditorState) => Data): Data => useData(exceptSteps, select);
