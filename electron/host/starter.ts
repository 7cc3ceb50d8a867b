import { mkdir } from 'node:fs/promises';
import { basename } from 'node:path';
import { causeOf } from './disk-errors';
import { readProject, readProjectFiles } from './read-project';
import { saveChanges } from './save';

/** Copies the starter presets into a folder, which may exist. It overwrites nothing, and returns the paths it wrote. */
export async function createProject(presets: string, folder: string): Promise<string[]> {
  const starters = await readProjectFiles(presets);
  await mkdir(folder, { recursive: true }).catch((problem: unknown) => {
    throw new Error(`The folder ${folder} cannot be made: ${causeOf(problem)}.`);
  });
  const names = new Set(starters.map(({ path }) => basename(path).toLowerCase()));
  const clash = (await readProject(folder)).paths.find((path) => names.has(basename(path).toLowerCase()));
  if (clash) throw new Error(`${folder} already holds ${clash}. Choose a new or empty folder.`);
  await saveChanges(
    folder,
    starters.map((after) => ({ before: null, after })),
  );
  return starters.map(({ path }) => path);
}
