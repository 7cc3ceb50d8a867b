import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './processes.mjs';

/** @typedef {{ version?: string, optional?: boolean, devOptional?: boolean, packages?: Record<string, Manifest> }} Manifest */

/**
 * @param {string} file
 * @returns {Manifest}
 */
function readManifest(file) {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    return {};
  }
}

/**
 * Whether every package of the lock file is there, at its version. Optional ones belong to other systems.
 * @param {string} root
 * @returns {boolean}
 */
export function isInstalled(root) {
  const { packages = {} } = readManifest(join(root, 'package-lock.json'));
  return Object.entries(packages).every(
    ([path, { version, optional, devOptional }]) =>
      path === '' || optional || devOptional || readManifest(join(root, path, 'package.json')).version === version,
  );
}

/** @returns {Promise<void>} */
export async function ensureDependencies() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    throw new Error(`Arcbench needs Node 20.19 or later, and this is ${process.version}.`);
  if (isInstalled(ROOT)) return;

  console.log('Installing dependencies…');
  // npm is a batch file on Windows, which only a shell can start. No dependency needs an install script to run.
  const code = await run('npm ci --include=dev --ignore-scripts --loglevel=error', [], { cwd: ROOT, shell: true });
  if (code !== 0) throw new Error('The dependencies could not be installed. npm’s message is above.');
}
