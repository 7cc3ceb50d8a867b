import { wrap } from 'comlink';
import { createTaskPacker, type createTaskRunner } from '#core/analysis/chunks';
import { clamp } from '#core/math/scalar';
import { createPool, type PoolWorker } from './pool';

function startWorker(): PoolWorker {
  const worker = new Worker(new URL('./study.worker.ts', import.meta.url), { type: 'module' });
  const run = wrap<ReturnType<typeof createTaskRunner>>(worker);
  const pack = createTaskPacker();
  return {
    run: (task) =>
      new Promise((resolve, reject) => {
        worker.onerror = () => reject(new Error('A worker could not be started.'));
        run(pack(task)).then(resolve, reject);
      }),
    stop: () => worker.terminate(),
  };
}

/** Shared by all analysis. One core is left to the page; two workers at least, so that a long task blocks no other job. */
export const workers = createPool(startWorker, clamp(navigator.hardwareConcurrency - 1, 2, 8));
