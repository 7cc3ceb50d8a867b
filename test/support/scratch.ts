import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { rebaseStep } from '#core/document/merge/rebase-step';
import { projectOf } from '#core/document/project';
import { settingsOrNone } from '#core/document/settings';
import { quickPreviews } from '#core/document/stage/choose-scenario';
import { workspaceOf } from '#core/document/workspace';
import { asText, contentsOf, newFolder, ROOT, writeFiles } from './projects';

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

let nextId = 1_000_000;

/** Clear of the ids of any workspace that a test makes. */
export const newId = () => nextId++;

/** The starter project as the editor holds it, with these files added. */
export function starterWith(files = {}) {
  const workspace = workspaceOf([
    ...workspaceWith({ ...contentsOf(join(ROOT, 'presets')), ...files }).values(),
    ...quickPreviews(BUILT_IN),
  ]);
  const project = projectOf(workspace);
  return { workspace, project, named: (name) => project.byName.get(name)[0] };
}

/** The files after an undo, with whatever has changed on disk since. */
export const undone = (history) => rebaseStep(history.past.at(-1), history.committed).value;

export const NO_SETTINGS = settingsOrNone(workspaceOf([]));
