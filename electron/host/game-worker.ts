import { parentPort, workerData } from 'node:worker_threads';
import { runGameJob } from './game-jobs';

// Does one job, and reports its progress on the way. Any message cancels it.

const cancelling = new AbortController();
parentPort?.once('message', () => cancelling.abort()).unref();

void runGameJob(workerData, {
  signal: cancelling.signal,
  onProgress: (done, total) => parentPort?.postMessage({ progress: [done, total] }),
}).then((result) => parentPort?.postMessage({ result }));
