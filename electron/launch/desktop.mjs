import { join } from 'node:path';
import { run } from './processes.mjs';
import { downloadRuntime, installedRuntime } from './runtime.mjs';

/** ms. An app that fails sooner than this never got to show its window. */
const START_UP = 10_000;

/**
 * @param {NodeJS.Platform} platform
 * @param {NodeJS.ProcessEnv} env
 * @returns {boolean}
 */
export function hasDisplay(platform, env) {
  if (platform === 'win32' || platform === 'darwin') return !env.SSH_CONNECTION;
  return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/**
 * Runs the desktop app until it is closed, or says why it cannot be run.
 * @param {{ root: string, project: string, platform: NodeJS.Platform, env: NodeJS.ProcessEnv, patience?: number, say: (line: string) => void }} options
 * @returns {Promise<{ exitCode: number } | { obstacle: string }>}
 */
export async function runDesktop({ root, project, platform, env, patience, say }) {
  if (!hasDisplay(platform, env)) return { obstacle: 'There is no display' };

  const electronPackage = join(root, 'node_modules', 'electron');
  let runtime = installedRuntime(electronPackage);
  if (!runtime) {
    say('Fetching Electron’s runtime, once. To skip this: npm start -- --browser');
    const download = await downloadRuntime(electronPackage, {
      env,
      patience,
      onProgress: (megabytes) => say(`${megabytes} MB so far`),
    });
    if ('cause' in download) return { obstacle: `Electron’s runtime could not be downloaded (${download.cause})` };
    runtime = download.runtime;
  }

  // Editors built on Electron leave this set in their terminals, and it would start the runtime as plain Node.
  const { ELECTRON_RUN_AS_NODE: _inherited, ...cleanEnv } = env;
  const startedAt = Date.now();
  const exitCode = await run(runtime, [root, project], { env: cleanEnv }).catch(() => 1);
  return exitCode !== 0 && Date.now() - startedAt < START_UP ? { obstacle: 'Electron could not start' } : { exitCode };
}
