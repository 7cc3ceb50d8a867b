import { availableParallelism } from 'node:os';
import { type Batch, REACH_COUNT, reaching, type Share, scattering, sharesOf } from '#core/analysis/scatter';
import { createTally, sharesMeeting, spreadOf } from '#core/analysis/tally';
import type { Stage } from '#core/document/stage';
import { metricsOf } from '#core/kinds/kind';
import { onStage } from './open-stages';
import { type Report, UsageError } from './report';
import { printTable } from './table';
import { runInThreads } from './threads';

export interface ScatterOptions {
  readonly count: number;
  readonly aimError: number;
  readonly seed: number;
  readonly workers?: number;
}

/** Runs in one task, at most. */
const BATCH = 8192;
/** Each thread has its own copy of the level, so more than this cost more memory than they save time. */
const MOST_THREADS = 4;
/** A thread takes as long to start and warm up as this many runs of a type with a quick measure do. */
const RUNS_PER_THREAD = 50_000;

/** Runs a study over `count` runs, and sums them up. */
export async function tallyRuns(
  stage: Stage,
  study: string,
  count: number,
  partOf: (share: Share) => object,
  workers?: number,
): Promise<Report> {
  const { type, targets } = stage.scenario.document;
  const threads =
    workers ??
    Math.min(MOST_THREADS, availableParallelism(), Math.ceil(count / (type.isQuick ? RUNS_PER_THREAD : 100)));
  const tasks = sharesOf(count, Math.min(BATCH, Math.ceil(count / threads / 4))).map((share) => ({
    type: type.id,
    study,
    input: stage.input,
    part: partOf(share),
  }));
  const tally = createTally();
  await runInThreads(tasks, threads, (batch) => tally.add(batch as Batch));

  const metrics = Object.fromEntries(tally.names().map((name) => [name, spreadOf(tally.valuesOf(name))]));
  const shares = sharesMeeting(tally, count, metricsOf(type, stage.input.setup), targets);
  const rows = Object.entries(metrics).map(([name, { min, p5, median, p95, max, count: occurred }]) => [
    name,
    min,
    p5,
    median,
    p95,
    max,
    occurred,
  ]);
  return {
    lines: [
      ...printTable([['', 'min', '5%', 'median', '95%', 'max', 'runs'], ...rows]),
      ...shares.map(({ says, share }) => `${(100 * share).toFixed(1)}%  ${says}`),
    ],
    data: { count, metrics, shares },
    diagnostics: [],
  };
}

export const scatter = (
  folder: string,
  scenario: string,
  { count, aimError, seed, workers }: ScatterOptions,
): Promise<Report> =>
  onStage(folder, scenario, ({ stage }) => {
    if (!stage.scenario.document.type.withAimError)
      throw new UsageError(`A ${stage.scenario.document.type.id} scenario has no aim to scatter.`);
    return tallyRuns(stage, scattering.id, count, (share) => ({ ...share, seed, halfAngle: aimError }), workers);
  });

export const reach = (folder: string, scenario: string, workers?: number): Promise<Report> =>
  onStage(folder, scenario, ({ stage }) => {
    if (!stage.scenario.document.type.aim)
      throw new UsageError(`A ${stage.scenario.document.type.id} scenario has no pitch and yaw.`);
    return tallyRuns(stage, reaching.id, REACH_COUNT, (share) => share, workers);
  });
