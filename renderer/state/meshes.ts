import { proxy, wrap } from 'comlink';
import { fail, type Result } from '#core/base/result';
import { meshPathsOf } from '#core/document/meshes';
import { entriesOn } from '#core/document/stage/stage';
import type { Mesh } from '#core/mesh/mesh';
import { onProjectClose, perProject, projectStore } from '../ui/project-scope';
import { onBeat } from '../workers/pacing';
import type { Work } from '../workers/use-study';
import { host } from './backend';
import { previewOf } from './derived';
import { type EditorState, openFolder, useEditor } from './editor';
import type { MeshWorker, ReadPiece } from './mesh.worker';

/** The share of the bar that is for reading. The rest is for building the hierarchy. */
const READING = 0.8;
/** Meshes that have left the stage stay loaded, up to this many, so that going back is quick. */
const SPARES = 2;

interface Loading {
  readonly path: string;
  readonly progress: number | 'cancelled';
  stop(): void;
}

const useLoading = projectStore<{ readonly loading: Loading | null }>(() => ({ loading: null }));

/** For each mesh that is loaded, the stamp of every file that it was read from. */
const sources = new WeakMap<Result<Mesh>, ReadonlyMap<string, string | undefined>>();

const stampOf = ({ meshFiles }: EditorState, path: string): string | undefined =>
  meshFiles.find((file) => file.path === path)?.stamp;

/** By path, the stamp of every file that these meshes were read from. */
export const meshStampsOf = ({ meshes }: EditorState, paths: readonly string[]): Record<string, string> =>
  Object.fromEntries(
    paths.flatMap((path) => {
      const mesh = meshes.get(path);
      return [...((mesh && sources.get(mesh)) ?? [])].map(([file, stamp = '']) => [file, stamp]);
    }),
  );

function stagedPaths(state: EditorState): string[] {
  const preview = previewOf(state);
  return preview ? meshPathsOf(entriesOn(preview).map(({ document }) => document)) : [];
}

/** By whoever wants them, the meshes of runs that are not on stage. */
const offStage = perProject(() => {
  onProjectClose(() => useLoading.getState().loading?.stop());
  return new Map<string, readonly string[]>();
});

const neededPaths = (state: EditorState): string[] => [...stagedPaths(state), ...[...offStage().values()].flat()];

function isCurrent(state: EditorState, path: string): boolean {
  const mesh = state.meshes.get(path);
  return mesh !== undefined && [...(sources.get(mesh) ?? [])].every(([file, stamp]) => stampOf(state, file) === stamp);
}

function load(path: string): void {
  const worker = new Worker(new URL('./mesh.worker.ts', import.meta.url), { type: 'module' });
  const stamps = new Map<string, string | undefined>();
  let stopped = false;
  function stop(): void {
    stopped = true;
    worker.terminate();
  }
  const report = (progress: number): void => useLoading.setState({ loading: { path, progress, stop } });

  const readPiece: ReadPiece = async (file, offset) => {
    if (offset === 0) stamps.set(file, stampOf(useEditor.getState(), file));
    const piece = await host('readMesh', { project: openFolder(), path: file, offset });
    if (piece.ok && !stopped)
      report(READING * Math.min(1, (offset + (piece.value.base64.length * 3) / 4) / (piece.value.size || 1)));
    return piece;
  };

  function finish(mesh: Result<Mesh>): void {
    if (stopped) return;
    stop();
    sources.set(mesh, stamps);
    const state = useEditor.getState();
    const needed = neededPaths(state);
    const spares = [...state.meshes].filter(([other]) => !needed.includes(other)).slice(-SPARES);
    useLoading.setState({ loading: null });
    useEditor.setState({
      meshes: new Map([...spares, ...[...state.meshes].filter(([other]) => needed.includes(other)), [path, mesh]]),
    });
  }

  report(0);
  worker.onerror = () => finish(fail(`${path} cannot be loaded, as its worker stopped.`));
  void wrap<MeshWorker>(worker)(path, proxy(readPiece)).then(finish);
}

function catchUp(): void {
  const state = useEditor.getState();
  const wanted = neededPaths(state).filter((path) => !isCurrent(state, path));
  const { loading } = useLoading.getState();
  if (loading && wanted.includes(loading.path)) return;
  loading?.stop();
  if (wanted[0] !== undefined) load(wanted[0]);
  else if (loading) useLoading.setState({ loading: null });
}

/** Loads these too, for scenarios that are run off stage. */
export function wantMeshes(wanter: 'checks' | 'ghosts' | 'roster' | 'report', paths: readonly string[]): void {
  offStage().set(wanter, paths);
  catchUp();
}

/** Loads the meshes on stage, one after another and off the main thread, and again when their files change. */
export const loadStagedMeshes = (): unknown => useEditor.subscribe(() => onBeat(catchUp));

export function useMeshLoading(): { readonly path: string; readonly work: Work } | null {
  const { loading } = useLoading();
  const isStaged = useEditor((state) => loading !== null && stagedPaths(state).includes(loading.path));
  if (!loading || !isStaged) return null;
  function cancel(): void {
    loading?.stop();
    useLoading.setState({ loading: loading && { ...loading, progress: 'cancelled' } });
  }
  return {
    path: loading.path,
    work: { progress: loading.progress, failure: null, cancel, resume: () => load(loading.path) },
  };
}
