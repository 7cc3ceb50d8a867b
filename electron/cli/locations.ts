import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// Relative to the built command, dist/cli/arcbench.mjs.
const dist = fileURLToPath(new URL(/* @vite-ignore */ '..', import.meta.url));

export const PAGE_FOLDER = join(dist, 'renderer');
export const PRESETS_FOLDER = join(dist, '..', 'presets');
export const STUDY_WORKER = join(dist, 'cli', 'study-worker.mjs');
