import { shallow } from 'zustand/shallow';
import { taskOf, wholeRun } from '#core/analysis/studies';
import { sameData } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import type { Simulation, SimulationInput } from '#core/kinds/kind';
import { onProjectClose, projectStore } from '../ui/project-scope';
import type { Tint } from '../ui/tint';
import type { Follower } from '../workers/follower';
import { createFollower } from '../workers/follower';
import { onBeat } from '../workers/pacing';
import { workers } from '../workers/workers';
import type { Preview } from './derived';
import { useEditor, useEditorData } from './editor';
import { type GhostSource, ghostSourcesIn, siblingSourcesIn } from './ghost-sources';
import { wantMeshes } from './meshes';
import { usePins } from './pins';
import { useView } from './view';

// Each ghost is run in a worker. A run is kept with its input, and is current only while that is
// the input which its ghost asks for, so a figure never appears under another's name.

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

/** ms. Runs are shown together, since each showing redraws the charts. One waits this long for the others at most. */
const GATHERING = 250;

export function runGhosts(): void {
  const followers = new Map<string, Follower>();
  const atWork = new Set<string>();
  const runs = new Map<string, Runs[string]>();
  let deadline: ReturnType<typeof setTimeout> | undefined;

  function show(): void {
    clearTimeout(deadline);
    deadline = undefined;
    const latest = Object.fromEntries(runs);
    if (!shallow(latest, useGhostRuns.getState().runs)) useGhostRuns.setState({ runs: latest });
  }

  const followerFor = (key: string): Follower =>
    createFollower(workers, ({ finished, progress }) => {
      if (progress === 'done') atWork.delete(key);
      else atWork.add(key);
      const input = finished?.tasks[0]?.input;
      if (input && finished.outcomes.ok && input !== runs.get(key)?.input) {
        runs.set(key, { input, run: finished.outcomes.value[0] as Simulation });
        deadline ??= setTimeout(show, GATHERING);
      }
      if (atWork.size === 0) show();
    });

  function follow(sources: readonly GhostSource[]): void {
    const gone = [...followers].filter(([key]) => !sources.some((source) => source.key === key));
    for (const [key, follower] of gone) {
      follower.stop();
      for (const kept of [followers, atWork, runs]) kept.delete(key);
    }
    if (gone.length > 0) show();
    for (const { key, stage } of sources) {
      const follower = followers.get(key) ?? followerFor(key);
      followers.set(key, follower);
      follower.want([taskOf(wholeRun, stage, null)]);
    }
  }
  function catchUp(): void {
    const state = useEditor.getState();
    const sources = [...ghostSourcesIn(state)(usePins.getState()), ...siblingSourcesIn(state, useView.getState().tab)];
    follow(sources.filter(canRun));
    wantMeshes(
      'ghosts',
      sources.flatMap(({ meshPaths }) => meshPaths),
    );
  }
  useEditor.subscribe(() => onBeat(catchUp));
  usePins.subscribe(catchUp);
  useView.subscribe((now, before) => now.tab !== before.tab && catchUp());
  onProjectClose(() => follow([]));
}

export const useGhosts = (sources: readonly GhostSource[]): readonly Ghost[] =>
  ghostsAmong(sources)(useGhostRuns().runs);

export function useGhostSources(): readonly GhostSource[] {
  const pins = usePins();
  return useEditorData((state) => ghostSourcesIn(state)(pins));
}

/** For a feature's charts. The cast holds because a ghost is always of the preview's own type. */
export function useGhostsOf<Input, Run>(_preview: Preview<Input, Run>): readonly Ghost<Input, Run>[] {
  return useGhosts(useGhostSources()) as readonly Ghost<Input, Run>[];
}
