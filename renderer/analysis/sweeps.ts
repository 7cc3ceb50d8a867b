import { wrap } from 'comlink';
import { useEffect, useRef, useState } from 'react';
import type { SetupSweep } from '#core/analysis/sweep';
import { sameData } from '#core/json';
import type { Metrics, ScenarioType } from '#core/kinds/kind';
import { fail, messageOf, type Result, succeed } from '#core/result';
import type { SweepService } from './sweep.worker';

/** ms. An outdated sweep that has run this long is killed, since starting a new worker is then the quicker way. */
const PATIENCE = 400;

export interface SweepWorker {
  run(type: ScenarioType, job: SetupSweep): Promise<Result<Metrics[]>>;
  stop(): void;
}

export function startSweepWorker(): SweepWorker {
  const worker = new Worker(new URL('./sweep.worker.ts', import.meta.url), { type: 'module' });
  const sweep = wrap<SweepService>(worker);
  return {
    run: (type, job) =>
      new Promise((resolve) => {
        worker.onerror = () => resolve(fail('The worker could not be started.'));
        sweep(type.id, job).then(
          (metrics) => resolve(succeed(metrics)),
          (problem) => resolve(fail(messageOf(problem))),
        );
      }),
    stop: () => worker.terminate(),
  };
}

interface Finished {
  readonly job: SetupSweep;
  readonly result: Result<Metrics[]>;
}

/** Runs one job at a time. Of those that arrive meanwhile, only the last is run. */
function createSweeper(
  type: ScenarioType,
  onFinished: (finished: Finished) => void,
): { want(job: SetupSweep): void; stop(): void } {
  let worker: SweepWorker | null = null;
  let running = false;
  let waiting: SetupSweep | null = null;
  let deadline: number | undefined;

  function stop(): void {
    clearTimeout(deadline);
    worker?.stop();
    [worker, running] = [null, false];
  }

  async function next(): Promise<void> {
    const job = waiting;
    if (!job) return;
    clearTimeout(deadline);
    [waiting, running, deadline] = [null, true, undefined];
    worker ??= startSweepWorker();
    const result = await worker.run(type, job);
    running = false;
    onFinished({ job, result });
    await next();
  }

  return {
    want(job) {
      waiting = job;
      if (!running) void next();
      else {
        deadline ??= window.setTimeout(() => {
          stop();
          void next();
        }, PATIENCE);
      }
    },
    stop,
  };
}

/** Sweeps off the main thread. Until a job is done, the last result is given, marked as stale. */
export function useSweep(
  type: ScenarioType,
  job: SetupSweep,
): { readonly result: Result<Metrics[]> | undefined; readonly stale: boolean } {
  const [finished, setFinished] = useState<Finished>();
  const [wanted, setWanted] = useState(job);
  const sweeper = useRef<ReturnType<typeof createSweeper>>(null);
  if (!sameData(wanted, job)) setWanted(job);

  useEffect(() => {
    sweeper.current = createSweeper(type, setFinished);
    return sweeper.current.stop;
  }, [type]);
  useEffect(() => sweeper.current?.want(wanted), [wanted]);
  return { result: finished?.result, stale: finished?.job !== wanted };
}
