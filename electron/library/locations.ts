import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// Every built module is one folder below dist/.
const dist = fileURLToPath(new URL(/* @vite-ignore */ '..', import.meta.url));

export const PAGE_FOLDER = join(dist, 'renderer');
export const PRESETS_FOLDER = join(dist, '..', 'presets');
export const STUDY_WORKER = join(dist, 'library', 'study-worker.mjs');
export const GAME_WORKER = join(dist, 'electron', 'game-worker.cjs');
export const PROGRESS_WORKER = join(dist, 'cli', 'progress-worker.mjs');
