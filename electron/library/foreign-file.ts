import { TOO_LARGE } from '#core/limits';
import { fail, messageOf, type Result, succeed } from '#core/result';
import { causeOf } from '../host/disk-errors';
import { decodeForeign } from '../host/encoding';
import { readWithinLimit } from '../host/read-files';
import { UsageError } from './failure';

/** The text of a file that was named on the command line. One that is not there is wrong usage. */
export function readForeignFile(file: string): Result<string> {
  let bytes: Buffer | null;
  try {
    bytes = readWithinLimit(file);
  } catch (problem) {
    throw new UsageError(`${file} cannot be read: ${causeOf(problem)}.`);
  }
  try {
    return bytes ? succeed(decodeForeign(bytes)) : fail(TOO_LARGE);
  } catch (problem) {
    return fail(messageOf(problem));
  }
}
