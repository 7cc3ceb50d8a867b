import { access, constants, mkdir, realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { listSome } from '#core/fields/format';
import { confine, isInside, routeTo } from './confine';
import { cannotWrite } from './disk-errors';
import { type ExportJob, type Survey, surveyExport } from './export-folder';
import { isSearchedPath } from './list-project';
import { withLock } from './transaction';
import type { UserState } from './user-state';

/** Of the files in the way, this many are described. */
const MOST_OBJECTIONS = 10;

function refusal(folder: string, inTheWay: Survey['inTheWay']): Error {
  const rest = inTheWay.slice(MOST_OBJECTIONS).map(({ name }) => name);
  return new Error(
    [
      `Nothing was written to ${folder}.`,
      ...inTheWay.slice(0, MOST_OBJECTIONS).map(({ why }) => why),
      ...(rest.length > 0 ? [`Also in the way: ${listSome(rest)}.`] : []),
      `Choose another folder, or replace ${inTheWay.length > 1 ? 'them' : 'it'} with --force or from the editor’s Export dialog.`,
    ].join(' '),
  );
}

/**
 * Writes all of the files or none, and records them in the folder's manifest. It replaces this project's unedited
 * exports, other files only with `force`, and documents never. It deletes nothing.
 */
export async function writeExport(job: ExportJob): Promise<Pick<Survey, 'changed' | 'leftovers'>> {
  const { project, folder, files, force } = job;
  if (files.length === 0) return surveyExport(job);
  await mkdir(folder, { recursive: true }).catch((problem: unknown) => {
    throw new Error(cannotWrite(folder, problem));
  });

  // Inside the project it takes the project's lock, so that the next open clears up after an interruption.
  const [home, destination] = [await realpath(project), await realpath(folder)];
  const prefix = home === destination ? '' : `${routeTo(home, destination)}/`;
  const isAtHome = isInside(home, destination) && isSearchedPath(prefix) && (await isWritable(home));
  return withLock(isAtHome ? home : destination, async ({ commit }) => {
    const { replacements, inTheWay, changed, leftovers } = await surveyExport(job);
    if (inTheWay.length > 0 && !force) throw refusal(folder, inTheWay);
    await commit(replacements.map((one) => (isAtHome ? { ...one, path: prefix + one.path } : one)));
    return { changed, leftovers };
  });
}

const isWritable = (folder: string): Promise<boolean> =>
  access(folder, constants.W_OK).then(
    () => true,
    () => false,
  );

/** A project's settings come from whoever shared it, so they cannot send an export outside it by themselves. */
export async function exportDestination(user: UserState, project: string, folder: string): Promise<string> {
  if (await user.allowsExport(project, resolve(project, folder))) return resolve(project, folder);
  return confine(project, folder).catch(() => {
    throw new Error(
      `${folder} is outside the project. Allow it once: browse to it in the desktop app, or run arcbench export with --remember.`,
    );
  });
}
