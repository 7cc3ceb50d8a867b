import { availableParallelism } from 'node:os';
import { type Batch, REACH_COUNT, reaching, type Share, scattering, sharesOf } from '#core/analysis/scatter';
import { taskOf } from '#core/analysis/studies';
import { createTally, sharesMeeting, spreadOf } from '#core/analysis/tally';
import { LIMITS } from '#core/base/limits';
import { percentOf, withArticle } from '#core/fields/format';
import { metricsOf, type SimulationInput, type Study } from '#core/kinds/kind';
import { UsageError } from './failure';
import type { Snapshot } from './open-project';
import { openStages, type Staged } from './open-stages';
import { figureCell, printTable } from './table';
import { runInThreads } from './threads';
import type { ScatterOptions } from './types';

export const SCATTER_DEFAULTS = { count: 1000, aimError: 2, seed: 1 };
export const SCATTER_RANGES = {
  count: [1, LIMITS.runs],
  aimError: [0, 180],
  seed: [-(2 ** 31), 2 ** 32],
  workers: [1, 64],
} as const;

type Threading = Pick<ScatterOptions, 'workers' | 'onProgress'>;

/** Runs in one task, at most. */
const BATCH = 8192;
/** Enough that the threads end together, and that progress moves. */
const TASKS_PER_THREAD = 20;
/** Each thread has its own copy of the level, so more than this cost more memory than they save time. */
const MOST_THREADS = 4;
/** A thread takes as long to start and warm up as this many runs of a type with a quick measure do. */
const RUNS_PER_THREAD = 50_000;

/** Runs a study over `count` runs, and sums them up. */
async function tallyRuns<Part>(
  { stage, warnings }: Staged,
  study: Study<SimulationInput, Part, Batch>,
  count: number,
  partOf: (share: Share) => Part,
  { workers, onProgress }: Threading,
) {
  const { type, targets } = stage.scenario.document;
  const threads =
    workers ??
    Math.min(
      MOST_THREADS,
      availableParallelism(),
      Math.ceil(count / (type.cost?.pace === 'quick' ? RUNS_PER_THREAD : 100)),
    );
  const tasks = sharesOf(count, Math.min(BATCH, Math.ceil(count / threads / TASKS_PER_THREAD))).map((share) =>
    taskOf(study, stage, partOf(share)),
  );
  const tally = createTally();
  let done = 0;
  await runInThreads(tasks, threads, (outcome) => {
    const batch = outcome as Batch;
    tally.add(batch);
    done += batch.count;
    onProgress?.(done, count);
  });

  const metrics = Object.fromEntries(tally.names().map((name) => [name, spreadOf(tally.valuesOf(name))]));
  const bounds = targets.map(({ index: _index, ...target }) => target);
  const described = metricsOf(type, stage.input.setup);
  const shares = sharesMeeting(tally, count, described, bounds);
  const rows = Object.entries(metrics).map(([name, { min, p5, median, p95, max, count: runs }]) => [
    name,
    ...[min, p5, median, p95, max].map((value) => figureCell(described[name], value)),
    runs,
  ]);
  const describe = () => [
    ...printTable([['', 'min', '5%', 'median', '95%', 'max', 'runs'], ...rows]),
    ...shares.map(({ says, share }) => `${percentOf(share)}%  ${says}`),
  ];
  return { result: { count, metrics, shares, diagnostics: warnings }, describe };
}

export async function runScatter(snapshot: Snapshot, scenario: string, options: ScatterOptions) {
  const {
    count = SCATTER_DEFAULTS.count,
    aimError = SCATTER_DEFAULTS.aimError,
    seed = SCATTER_DEFAULTS.seed,
  } = options;
  const staged = await openStages(snapshot, [scenario], options.tried);
  const { type } = staged.stage.scenario.document;
  if (!type.scatter) throw new UsageError(`${withArticle(type.id, 'A')} scenario has no aim to scatter.`);
  return tallyRuns(staged, scattering, count, (share) => ({ ...share, seed, halfAngle: aimError }), options);
}

export async function runReach(snapshot: Snapshot, scenario: string, options: Threading) {
  const staged = await openStages(snapshot, [scenario]);
  const { type } = staged.stage.scenario.document;
  if (!type.aim) throw new UsageError(`${withArticle(type.id, 'A')} scenario has no pitch and yaw.`);
  return tallyRuns(staged, reaching, REACH_COUNT, (share) => share, options);
}
