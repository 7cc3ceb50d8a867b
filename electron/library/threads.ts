import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { createTaskPacker } from '#core/analysis/chunks';
import { runTask, type Task } from '#core/analysis/studies';
import { STUDY_WORKER } from './locations';

/** Runs every task, and hands over each outcome as it comes, in no set order. One thread is this one. */
export async function runInThreads(
  tasks: readonly Task[],
  threads: number,
  onOutcome: (outcome: unknown) => void,
): Promise<void> {
  const waiting = tasks.values();
  if (threads <= 1) {
    for (const task of waiting) onOutcome(await runTask(task));
    return;
  }

  // A worker would inherit the caller's flags, and cannot start with some of them, such as --input-type.
  const options = { execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 8 } };
  const workers = tasks.slice(0, threads).map(() => new Worker(STUDY_WORKER, options));
  async function drain(worker: Worker): Promise<void> {
    const pack = createTaskPacker();
    for (const task of waiting) {
      worker.postMessage(pack(task));
      onOutcome((await once(worker, 'message'))[0]);
    }
  }
  await Promise.all(workers.map(drain)).finally(() => Promise.all(workers.map((worker) => worker.terminate())));
}
