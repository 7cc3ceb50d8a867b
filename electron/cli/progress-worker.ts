import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { DRAWN, PERCENT, progressLine } from './progress-line';

const STANDARD_ERROR = 2;
/** ms. A command that ends sooner shows nothing. */
const INTERVAL = 500;

const shared: Int32Array = workerData;

// A worker's own `process.stderr` goes through the main thread, which is busy.
setInterval(() => {
  Atomics.store(shared, DRAWN, 1);
  writeSync(STANDARD_ERROR, progressLine(Atomics.load(shared, PERCENT), Math.round(process.uptime())));
}, INTERVAL);
