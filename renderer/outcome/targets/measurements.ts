import { create } from 'zustand';
import { measuring } from '#core/analysis/sweep';
import { meshPathsOf } from '#core/document/meshes';
import { problemsOf } from '#core/document/problems';
import type { Project } from '#core/document/project';
import { entriesOn, type Stage } from '#core/document/stage';
import { isError } from '#core/fields/finding';
import type { Metrics } from '#core/kinds/kind';
import { memoize } from '#core/memoize';
import { fail, type Result, succeed } from '#core/result';
import { createFollower } from '../../analysis/follower';
import { workers } from '../../analysis/workers';
import { wantMeshes } from '../../state/meshes';

// The figures of scenarios that are not on stage. They are filed under the very files that they came from, so that no
// figure can outlive an edit, and an undo finds its own again.

/** Figures that nothing wants just now are kept up to this many. */
const SPARES = 200;

export interface Job {
  readonly stage: Stage;
  readonly key: string;
  /** Why it cannot be run. */
  readonly fault: string | undefined;
  readonly meshPaths: readonly string[];
  readonly isLoaded: boolean;
}

export type Measurements = ReadonlyMap<string, Result<Metrics>>;

export const useMeasurements = create<{ readonly known: Measurements }>(() => ({ known: new Map() }));

let serials = 0;
const serialOf = memoize((_thing: object) => serials++);

export function jobOf(project: Project, stage: Stage): Job {
  const entries = entriesOn(stage);
  const meshPaths = meshPathsOf(entries.map(({ document }) => document));
  const meshes = meshPaths.flatMap((path) => project.meshes?.get(path) ?? []);
  const fault = entries.flatMap((entry) => problemsOf(project, entry)).find(isError);
  return {
    stage,
    key: [...entries.map(({ document }) => document.file), ...meshes].map(serialOf).join(' '),
    fault: fault && `${fault.entry.document.name}: ${fault.message}`,
    meshPaths,
    isLoaded: meshes.length === meshPaths.length,
  };
}

/** Undefined while it is on its way. */
export const outcomeOf = (known: Measurements, { key, fault }: Job): Result<Metrics> | undefined =>
  fault === undefined ? known.get(key) : fail(fault);

let wanted: readonly Job[] = [];

const follower = createFollower(workers, ({ finished }) => {
  const { known } = useMeasurements.getState();
  const fresh = (finished?.tasks ?? []).flatMap(({ part }, index) => {
    const outcome = finished?.outcomes.ok ? succeed(finished.outcomes.value[index] as Metrics) : finished?.outcomes;
    return outcome && !known.has(String(part)) ? [[String(part), outcome as Result<Metrics>] as const] : [];
  });
  if (fresh.length === 0) return;
  const keys = new Set(wanted.map(({ key }) => key));
  const kept = [...known].filter(([key], index) => keys.has(key) || index >= known.size - SPARES);
  useMeasurements.setState({ known: new Map([...kept, ...fresh]) });
});

/** Has the workers measure these, and gives up on whatever was wanted before. */
export function measure(jobs: readonly Job[]): void {
  wanted = jobs;
  const { known } = useMeasurements.getState();
  const missing = jobs.filter((job) => !outcomeOf(known, job));
  const tasks = missing
    .filter(({ isLoaded }) => isLoaded)
    .map(({ stage, key }) => ({
      type: stage.scenario.document.type.id,
      study: measuring.id,
      input: stage.input,
      part: key,
    }));
  if (tasks.length > 0) follower.want(tasks);
  else follower.stop();
  wantMeshes(jobs.flatMap(({ meshPaths }) => meshPaths));
}
