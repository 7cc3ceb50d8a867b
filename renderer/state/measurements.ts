import { type Task, taskOf } from '#core/analysis/studies';
import { measuring } from '#core/analysis/sweep';
import { fail, type Result } from '#core/base/result';
import { serialOf } from '#core/base/serial';
import { meshPathsOf } from '#core/document/meshes';
import type { Project } from '#core/document/project';
import { entriesOn, type Stage } from '#core/document/stage/stage';
import { runDiagnostics } from '#core/document/stage/stage-diagnostics';
import { isError } from '#core/fields/finding';
import type { Metrics } from '#core/kinds/kind';
import { perProject, projectStore } from '../ui/project-scope';
import { inBatches } from './background';
import type { EditorState } from './editor';
import { wantMeshes } from './meshes';

// Results for scenarios that are not on stage. They are cached by file content, so an edit discards them and an undo
// finds them again.

/** Figures that nothing wants just now are kept up to this many. */
const SPARES = 200;

/** The workers get this many scenarios at a time, so that results come in while a large project is checked. */
const BATCH = 16;

export interface Job {
  readonly stage: Stage;
  readonly key: string;
  /** Why it cannot be run. */
  readonly fault: string | undefined;
  readonly meshPaths: readonly string[];
  readonly isLoaded: boolean;
}

export type Measurements = ReadonlyMap<string, Result<Metrics>>;

interface Measured {
  readonly known: Measurements;
  /** In a drag, the state whose scenarios the workers were last given. */
  readonly askedOf?: EditorState;
}

export const useMeasurements = projectStore<Measured>(() => ({ known: new Map() }));

export function jobOf(project: Project, stage: Stage): Job {
  const entries = entriesOn(stage);
  const meshPaths = meshPathsOf(entries.map(({ document }) => document));
  const meshes = meshPaths.flatMap((path) => project.meshes.get(path) ?? []);
  const fault = runDiagnostics(project, stage).find(isError);
  return {
    stage,
    key: [...entries.map(({ document }) => document), ...meshes].map(serialOf).join(' '),
    fault: fault && `${fault.entry.document.name}: ${fault.message}`,
    meshPaths,
    isLoaded: meshes.length === meshPaths.length,
  };
}

/** Undefined while it is on its way. */
export const outcomeOf = (known: Measurements, { key, fault }: Job): Result<Metrics> | undefined =>
  fault === undefined ? known.get(key) : fail(fault);

const request = perProject((): { jobs: readonly Job[] } => ({ jobs: [] }));

function nextBatch() {
  const { known } = useMeasurements.getState();
  return request()
    .jobs.filter((job) => job.isLoaded && !outcomeOf(known, job))
    .slice(0, BATCH)
    .map(({ stage, key }) => taskOf(measuring, stage, key));
}

const measureNext = inBatches(nextBatch, (results: (readonly [Task, Result<Metrics>])[]) => {
  const { known } = useMeasurements.getState();
  const keys = new Set(request().jobs.map(({ key }) => key));
  const kept = [...known].filter(([key], index) => keys.has(key) || index >= known.size - SPARES);
  const fresh = results.map(([{ part }, outcome]) => [String(part), outcome] as const);
  useMeasurements.setState({ known: new Map([...kept, ...fresh]) });
});

/** Has the workers measure these, and gives up on whatever was wanted before. */
export function measure(jobs: readonly Job[]): void {
  request().jobs = jobs;
  measureNext();
  wantMeshes(
    'checks',
    jobs.flatMap(({ meshPaths }) => meshPaths),
  );
}
