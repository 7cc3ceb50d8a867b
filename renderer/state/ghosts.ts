import { wholeRun } from '#core/analysis/studies';
import { valuesWithMeshes } from '#core/document/meshes';
import type { Project } from '#core/document/project';
import { entryOf, hasRole, lineOf } from '#core/document/project';
import type { Stage, Tried } from '#core/document/stage';
import { entriesOn, stageOf } from '#core/document/stage';
import { listSome } from '#core/fields/format';
import { sameData } from '#core/json';
import type { Simulation, SimulationInput } from '#core/kinds/kind';
import { memoize } from '#core/memoize';
import { onProjectClose, projectStore } from '../ui/project-scope';
import type { Tint } from '../ui/tint';
import type { Follower } from '../workers/follower';
import { createFollower } from '../workers/follower';
import { workers } from '../workers/workers';
import type { Preview } from './derived';
import { fileName, previewOf, projectIn, savedProjectIn, unsavedIn } from './derived';
import type { EditorState } from './editor';
import { useEditor } from './editor';
import { jobOf } from './measurements';
import { wantMeshes } from './meshes';
import type { Pin } from './pins';
import { nameOfPin, stageOfPin, usePins } from './pins';

// The saved version and the pins, each run in a worker. A run is kept with its input, and is current only while that is
// the input which its ghost asks for, so a figure never appears under another's name.

export interface GhostSource {
  readonly key: string;
  readonly name: string;
  readonly tint: Tint;
  readonly stage: Stage;
  /** Why it cannot be run. */
  readonly fault: string | undefined;
  readonly isLoaded: boolean;
  readonly meshPaths: readonly string[];
  readonly pinId?: Pin['id'];
}

/** Another run, drawn faintly. */
export interface Ghost<Input = SimulationInput, Run = Simulation> {
  readonly key: string;
  readonly name: string;
  readonly tint: Tint;
  readonly input: Input;
  readonly run: Run;
  /** Its run is of an earlier input. */
  readonly stale: boolean;
}

type Runs = Readonly<Record<string, { readonly input: SimulationInput; readonly run: Simulation }>>;

export const useGhostRuns = projectStore<{ readonly runs: Runs }>(() => ({ runs: {} }));

const sourceOf = (project: Project, stage: Stage): Omit<GhostSource, 'key' | 'name' | 'tint'> => {
  const { fault, isLoaded, meshPaths } = jobOf(project, stage);
  return { stage, fault, isLoaded, meshPaths };
};

/** The run on stage with every document as it is on disk. Where its scenario has no file yet, only its assets are, and the name says so. */
function savedSource(state: EditorState, preview: Preview): GhostSource[] {
  const unsaved = new Set(unsavedIn(state));
  const edited = entriesOn(preview).filter((entry) => lineOf(entry).some(({ id }) => unsaved.has(id)));
  if (edited.length === 0) return [];
  const shared = { key: `saved ${preview.scenario.id}`, tint: 'text-soft' } as const;
  const scenario = entryOf(state.saved, preview.scenario.id);

  if (!hasRole('scenario')(scenario)) {
    const saved = edited.flatMap(({ id }) => entryOf(state.saved, id) ?? []).filter(hasRole('asset'));
    const assets = preview.slots.flatMap(({ slot, entry }) => {
      const onDisk = saved.find(({ id }) => id === entry?.id);
      return onDisk ? [[slot, valuesWithMeshes(onDisk.document, state.meshes)] as const] : [];
    });
    const input = {
      ...preview.input,
      assets: { ...preview.input.assets, ...Object.fromEntries(assets) },
    } as SimulationInput;
    const name = `Saved ${listSome(saved.map(({ id }) => fileName(state, id)))}`;
    return [{ ...shared, name, ...sourceOf(projectIn(state), { ...preview, input }) }];
  }

  const tried = preview.tried.map(({ slot, entry }) => [slot, entryOf(state.saved, entry?.id ?? null)] as const);
  if (scenario.document.type !== preview.scenario.document.type || tried.some(([, entry]) => !entry)) return [];
  const stage = stageOf(savedProjectIn(state), scenario, Object.fromEntries(tried) as Tried);
  return [{ ...shared, name: 'Saved', ...sourceOf(savedProjectIn(state), stage) }];
}

const runsAlike = (a: SimulationInput, b: SimulationInput): boolean =>
  sameData({ ...a, names: null }, { ...b, names: null });

export const ghostSourcesIn = memoize((state: EditorState) =>
  memoize(({ pins, showSaved }: ReturnType<typeof usePins.getState>): readonly GhostSource[] => {
    const preview = previewOf(state);
    if (!preview) return [];
    const pinned = pins.flatMap((pin): GhostSource[] => {
      const stage = pin.scenarioId === preview.scenario.id ? stageOfPin(state, preview, pin) : undefined;
      if (!stage) return [];
      const source =
        pin.type === 'frozen'
          ? { stage, fault: undefined, isLoaded: !pin.awaited, meshPaths: pin.awaited ?? [] }
          : sourceOf(projectIn(state), stage);
      return [{ ...source, key: `pin ${pin.id}`, name: nameOfPin(state, pin), tint: pin.tint, pinId: pin.id }];
    });
    const saved = showSaved
      ? savedSource(state, preview).filter(({ stage }) => !runsAlike(stage.input, preview.input))
      : [];
    return [...saved, ...pinned];
  }),
);

const canRun = ({ fault, isLoaded }: GhostSource): boolean => fault === undefined && isLoaded;

/** Those that have been run. */
export const ghostsAmong = memoize((sources: readonly GhostSource[]) =>
  memoize((runs: Runs): readonly Ghost[] =>
    sources.filter(canRun).flatMap(({ key, name, tint, stage }) => {
      const done = runs[key];
      return done ? { key, name, tint, ...done, stale: !sameData(done.input, stage.input) } : [];
    }),
  ),
);

export function runGhosts(): void {
  const followers = new Map<string, Follower>();
  const followerFor = (key: string): Follower =>
    createFollower(workers, ({ finished }) => {
      const input = finished?.tasks[0]?.input;
      const { runs } = useGhostRuns.getState();
      if (input && finished.outcomes.ok && input !== runs[key]?.input)
        useGhostRuns.setState({ runs: { ...runs, [key]: { input, run: finished.outcomes.value[0] as Simulation } } });
    });

  function follow(sources: readonly GhostSource[]): void {
    for (const [key, follower] of followers) {
      if (sources.some((source) => source.key === key)) continue;
      follower.stop();
      followers.delete(key);
      useGhostRuns.setState(({ runs: { [key]: _gone, ...runs } }) => ({ runs }));
    }
    for (const { key, stage } of sources) {
      const follower = followers.get(key) ?? followerFor(key);
      followers.set(key, follower);
      follower.want([{ type: stage.scenario.document.type.id, study: wholeRun.id, input: stage.input, part: null }]);
    }
  }
  function catchUp(): void {
    const sources = ghostSourcesIn(useEditor.getState())(usePins.getState());
    follow(sources.filter(canRun));
    wantMeshes(
      'ghosts',
      sources.flatMap(({ meshPaths }) => meshPaths),
    );
  }
  useEditor.subscribe(catchUp);
  usePins.subscribe(catchUp);
  onProjectClose(() => follow([]));
}

export const useGhostSources = (): readonly GhostSource[] => ghostSourcesIn(useEditor())(usePins());

/** For a feature's charts. The cast holds because a ghost is always of the preview's own type. */
export function useGhostsOf<Input, Run>(_preview: Preview<Input, Run>): readonly Ghost<Input, Run>[] {
  return ghostsAmong(useGhostSources())(useGhostRuns().runs) as readonly Ghost<Input, Run>[];
}
