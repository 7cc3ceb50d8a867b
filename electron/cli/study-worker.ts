import { parentPort } from 'node:worker_threads';
import { createTaskRunner } from '#core/analysis/chunks';

// Rapier warns of a deprecation inside its own loader.
console.warn = () => undefined;

const run = createTaskRunner();
parentPort?.on('message', async (chunk) => parentPort?.postMessage(await run(chunk)));
