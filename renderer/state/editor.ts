import { useRef } from 'react';
import { create } from 'zustand';
import { startHistory, statesOf } from '#core/document/history';
import { type Meshes, NO_MESHES } from '#core/document/meshes';
import type { Session } from '#core/document/outside-changes';
import { type FileId, freshId } from '#core/document/workspace';
import { sameData } from '#core/json';
import type { Simulation, SimulationInput } from '#core/kinds/kind';
import type { MeshFile, ProjectFolder } from '#core/protocol/host';

export type Opening =
  | { readonly phase: 'loading' | 'none' }
  | { readonly phase: 'failed'; readonly reason: string }
  | ({ readonly phase: 'open' } & ProjectFolder);

export interface EditorState extends Session {
  readonly project: Opening;
  readonly meshFiles: readonly MeshFile[];
  /** Only what has been on stage is loaded. */
  readonly meshes: Meshes;
  readonly selectedId: FileId | null;
  /** The scenario that was last on stage. It stays there while assets are tried in it. */
  readonly scenarioId: FileId | null;
  /** By kind, the asset that was last selected. A quick preview borrows it. */
  readonly lastOfKind: Readonly<Record<string, FileId>>;
  /** Which of the staged assets the inspector shows, where that is not the selected one. */
  readonly inspectedKind: string | null;
  /** The last run that was too heavy for a frame, and came from a worker. */
  readonly fullRun: { readonly input: SimulationInput; readonly run: Simulation } | null;
}

export const NO_PROJECT: EditorState = {
  project: { phase: 'loading' },
  history: startHistory(new Map()),
  saved: new Map(),
  meshFiles: [],
  meshes: NO_MESHES,
  selectedId: null,
  scenarioId: null,
  lastOfKind: {},
  inspectedKind: null,
  fullRun: null,
};

export const useEditor = create<EditorState>(() => NO_PROJECT);

/** The open project's folder, which each request to the host names. */
export function openFolder(): string {
  const { project } = useEditor.getState();
  return project.phase === 'open' ? project.folder : '';
}

/** An id that no file has, at any step of the history. */
export function nextFileId(): FileId {
  const { saved, history } = useEditor.getState();
  return freshId([saved, ...statesOf(history)]);
}

/** Selects plain data, and renders again only when its content changes. This is what keeps a scrub cheap. */
export function useEditorData<Data>(select: (state: EditorState) => Data): Data {
  const last = useRef<{ data: Data }>(null);
  return useEditor((state) => {
    const data = select(state);
    if (!last.current || !sameData(last.current.data, data)) last.current = { data };
    return last.current.data;
  });
}
