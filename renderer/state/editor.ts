import { useRef } from 'react';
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

/** Selects plain data, and renders again only when its content changes. This is what keeps a scrub cheap. */
export function useEditorData<Data>(select: (state: EditorState) => Data): Data {
  const last = useRef<{ state: EditorState; select: unknown; data: Data; latest: Data }>(null);
  return useEditor((state) => {
    // React asks several times for each change.
    if (last.current?.state === state && last.current.select === select) return last.current.data;
    const latest = select(state);
    // Against the latest, so that a memoised selector is compared by identity.
    const data = last.current && sameData(last.current.latest, latest) ? last.current.data : latest;
    last.current = { state, select, data, latest };
    return data;
  });
}
