import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';

/** @typedef {{ name: string, version: string, identifier?: string, text?: string }} Notice */

/** As Vite's `build.license`, it lists the packages in a bundle. */
export const NOTICE_LIST = { fileName: 'notices.json' };

/**
 * Reads the list that a build left, and removes it.
 * @param {string} outDir
 * @returns {Notice[]}
 */
export function takeNotices(outDir) {
  const file = join(outDir, NOTICE_LIST.fileName);
  const notices = JSON.parse(readFileSync(file, 'utf8'));
  rmSync(file);
  return notices;
}

/**
 * @param {readonly Notice[]} notices
 * @returns {string} Markdown, with each package once.
 */
export function printNotices(notices) {
  const sections = notices.map(
    ({ name, version, identifier, text = 'The package holds no licence file.' }) =>
      `## ${name} ${version}${identifier ? ` (${identifier})` : ''}\n\n${text}\n`,
  );
  return ['# Third-party notices\n\nArcbench bundles these packages.\n', ...new Set(sections.sort())].join('\n');
}
