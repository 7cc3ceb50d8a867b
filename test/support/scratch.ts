import { rmSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { workspaceOf } from '#core/document/workspace';
import { asText, newFolder, writeFiles } from './projects';

/** A folder of these files that lasts for one test. */
export function folderWith(files = {}) {
  const folder = writeFiles(newFolder(), files);
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const sourceFile = (path, body) => ({ path, text: asText(body), encoding: 'utf-8' });

/** Ids count from 0, in the order given. */
export const workspaceWith = (files) =>
  workspaceOf(Object.entries(files).map(([path, body]) => sourceFile(path, body)));
