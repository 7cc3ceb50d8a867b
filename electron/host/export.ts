import { access, constants, mkdir, realpath } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import { listSome } from '#core/fields/format';
import { confine, isInside } from './confine';
import { cannotWrite } from './disk-errors';
import { type ExportJob, surveyExport } from './export-folder';
import { keepExportRecord } from './export-record';
import { isSearchedPath } from './list-project';
import { withLock } from './transaction';
import type { UserState } from './user-state';
import { inBatches, refuseReadOnly } from './write-files';

/**
 * Writes all of the files or none. It replaces earlier exports, other files only with `force`, and documents never.
 * It deletes nothing, and returns the names of the earlier exports that it did not replace.
 */
export async function writeExport(job: ExportJob): Promise<readonly string[]> {
  const { project, folder, files, force } = job;
  if (files.length === 0) return (await surveyExport(job)).leftovers;
  await mkdir(folder, { recursive: true }).catch((problem: unknown) => {
    throw new Error(cannotWrite(folder, problem));
  });

  // Inside the project it takes the project's lock, so that the next open clears up after an interruption.
  const [home, destination] = [await realpath(project), await realpath(folder)];
  const prefix = home === destination ? '' : `${relative(home, destination).replaceAll(sep, '/')}/`;
  const isAtHome = isInside(home, destination) && isSearchedPath(prefix) && (await isWritable(home));
  return withLock(isAtHome ? home : destination, async ({ commit }) => {
    const { replacements, inTheWay, leftovers, record } = await surveyExport(job);
    if (inTheWay.length > 0 && !force) {
      const [is, it] = inTheWay.length > 1 ? ['are not earlier exports', 'them'] : ['is not an earlier export', 'it'];
      throw new Error(
        `${listSome(inTheWay)} in ${folder} ${is}, so nothing was written. Choose another folder, or replace ${it} with arcbench export --force.`,
      );
    }
    await inBatches(replacements, ({ path }) => refuseReadOnly(join(folder, path)));
    await commit(replacements.map((one) => (isAtHome ? { ...one, path: prefix + one.path } : one)));
    await keepExportRecord(folder, record);
    return leftovers;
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
