import { own } from '#core/base/json';
import { messageOf } from '#core/base/result';

const NO_PERMISSION = 'permission was denied';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'it does not exist',
  ENOTDIR: 'a file stands where a folder is needed',
  EEXIST: 'a file stands where a folder is needed',
  EISDIR: 'it is a folder',
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: 'the disk is read-only',
  EBUSY: 'another program has it open',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  ELOOP: 'its links lead in a circle',
  ENAMETOOLONG: 'its path is too long',
};

export const codeOf = (problem: unknown): string =>
  problem instanceof Error && 'code' in problem ? String(problem.code) : '';

/** Nothing is at the path, or one of the folders on the way is a file. */
export const isAbsent = (problem: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes(codeOf(problem));

/** Why a file operation failed, as the end of a sentence. */
export const causeOf = (problem: unknown): string => own(CAUSES, codeOf(problem)) ?? messageOf(problem);

export const cannotWrite = (path: string, problem: unknown): string =>
  `${path} cannot be written: ${causeOf(problem)}.`;

/** For `.catch`, where a missing file is an answer and not a failure. */
export function nullIfMissing(problem: unknown): null {
  if (codeOf(problem) === 'ENOENT') return null;
  throw problem;
}
