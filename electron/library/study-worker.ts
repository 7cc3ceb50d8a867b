import { parentPort } from 'node:worker_threads';
import { createTaskRunner } from '#core/analysis/chunks';

const run = createTaskRunner();
parentPort?.on('message', async (chunk) => parentPort?.postMessage(await run(chunk)));
