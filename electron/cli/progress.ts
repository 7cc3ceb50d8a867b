import { Worker } from 'node:worker_threads';
import { PROGRESS_WORKER } from '../library/locations';
import type { OnProgress } from '../library/types';
import { print } from './output';
import { DRAWN, ERASED, PERCENT } from './progress-line';

/** On a terminal, shows a line while `run` takes long. A thread draws it, since a simulation keeps this one busy. */
export async function withProgress<Value>(run: (onProgress?: OnProgress) => Promise<Value>): Promise<Value> {
  if (!process.stderr.isTTY) return run();
  const shared = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  shared[PERCENT] = -1;
  // The command matters, and its progress does not.
  const worker = new Worker(PROGRESS_WORKER, { execArgv: [], workerData: shared }).on('error', () => undefined);
  try {
    return await run((done, total) => Atomics.store(shared, PERCENT, (100 * done) / total));
  } finally {
    await worker.terminate();
    if (Atomics.load(shared, DRAWN)) print('stderr', ERASED);
  }
}
