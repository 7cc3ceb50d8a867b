import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

/** ms. A download that adds less than MIN_PROGRESS in this time is given up. */
const PATIENCE = 8000;
/** Bytes. At a slower pace than this, the runtime would take a quarter of an hour. */
const MIN_PROGRESS = 2 ** 20;
const PROXIES = ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'];

/**
 * Electron's executable, if it is there. Requiring the package would tell, but would also start the download.
 * @param {string} electronPackage
 * @returns {string | null}
 */
export function installedRuntime(electronPackage) {
  const pointer = join(electronPackage, 'path.txt');
  const executable = existsSync(pointer) && join(electronPackage, 'dist', readFileSync(pointer, 'utf8'));
  return executable && existsSync(executable) ? executable : null;
}

/**
 * Runs Electron's own installer, which knows mirrors, proxies, the cache and the checksums, but would wait for ever
 * on a silent network. Its progress is read from the size of what it writes.
 * @param {string} electronPackage
 * @param {{ env: NodeJS.ProcessEnv, patience?: number, onProgress: (megabytes: number) => void }} options
 * @returns {Promise<{ runtime: string } | { cause: string }>}
 */
export async function downloadRuntime(electronPackage, { env, patience = PATIENCE, onProgress }) {
  const downloads = mkdtempSync(join(tmpdir(), 'arcbench-download-'));
  const installer = spawn(process.execPath, [join(electronPackage, 'install.js')], {
    stdio: ['ignore', 'ignore', 'pipe'],
    // The installer passes over the usual proxy variables unless it is told to use them.
    env: {
      ...(PROXIES.some((name) => env[name]) && { ELECTRON_GET_USE_PROXY: 'true' }),
      ...env,
      TMPDIR: downloads,
      TEMP: downloads,
      TMP: downloads,
    },
  });
  const complaints = text(installer.stderr);
  let lastSize = 0;
  const watch = setInterval(() => {
    const size = sizeOf(downloads) + sizeOf(join(electronPackage, 'dist'));
    // The size also falls, when the finished archive moves to the cache.
    if (size >= lastSize && size - lastSize < MIN_PROGRESS) installer.kill('SIGKILL');
    else onProgress(Math.round(size / 2 ** 20));
    lastSize = size;
  }, patience);
  try {
    await once(installer, 'exit');
    const runtime = installedRuntime(electronPackage);
    if (runtime) return { runtime };
    return { cause: installer.killed ? 'the download was too slow, or never began' : causeIn(await complaints) };
  } finally {
    clearInterval(watch);
    rmSync(downloads, { recursive: true, force: true, maxRetries: 3 });
  }
}

/**
 * @param {string} complaints What the installer printed, with its stack.
 * @returns {string}
 */
const causeIn = (complaints) =>
  /^\w*Error\b[^:\n]*: (.+)/m.exec(complaints)?.[1]?.replace(/\/\/[^/\s]*@/, '//') ?? 'its installer gave no reason';

/**
 * @param {string} path
 * @returns {number} Bytes in and below it. What vanishes while it is measured counts as nothing.
 */
function sizeOf(path) {
  try {
    const stats = statSync(path);
    return stats.isDirectory()
      ? readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0)
      : stats.size;
  } catch {
    return 0;
  }
}
