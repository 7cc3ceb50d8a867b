import { cpSync, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from './processes.mjs';

/**
 * The folder that was named, or else a copy of the starter presets that is made once and then kept.
 * @param {string | undefined} folder
 * @returns {string}
 */
export function projectToOpen(folder) {
  // npm runs scripts in the package's folder, and notes where it was called from.
  if (folder !== undefined) return resolve(process.env.INIT_CWD ?? '.', folder);
  const copy = join(ROOT, 'workspace');
  if (!existsSync(copy)) cpSync(join(ROOT, 'presets'), copy, { recursive: true });
  return copy;
}
