import { parentPort } from 'node:worker_threads';
import { createTaskRunner } from '#core/analysis/parcels';

// Rapier warns of a deprecation inside its own loader.
console.warn = () => undefined;

const run = createTaskRunner();
parentPort?.on('message', async (parcel) => parentPort?.postMessage(await run(parcel)));
