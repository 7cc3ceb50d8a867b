import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { type Recording, readLog, readRecordings } from '#core/analysis/read-recording';
import { TOO_LARGE } from '#core/base/limits';
import { fail, messageOf, type Result, succeed } from '#core/base/result';
import type { Tab } from '#core/sheets/sheet';
import { causeOf } from '../host/disk-errors';
import { decodeForeign, decodePieces, readTabs } from '../host/encoding';
import { readWithinLimit } from '../host/read-files';
import { UsageError } from './failure';

/** Reads a file that was named on the command line. One that is not there is wrong usage. `use` gets null past the limit. */
async function withBytes<Value>(
  file: string,
  use: (bytes: Buffer | null) => Promise<Result<Value>>,
): Promise<Result<Value>> {
  let bytes: Buffer | null;
  try {
    bytes = readWithinLimit(file);
  } catch (problem) {
    throw new UsageError(`${file} cannot be read: ${causeOf(problem)}.`);
  }
  return use(bytes).catch((problem) => fail(messageOf(problem)));
}

export const readTableFile = (file: string, encoding?: string): Promise<Result<Tab[]>> =>
  withBytes(file, async (bytes) => (bytes ? succeed(readTabs(bytes, basename(file), encoding)) : fail(TOO_LARGE)));

/** A log of any size is read a piece at a time. */
export const readRecordingFile = (file: string, projectile?: string): Promise<Result<Recording[]>> =>
  withBytes(file, async (bytes) => {
    if (bytes) return readRecordings(decodeForeign(bytes), basename(file));
    return /\.[ct]sv$/i.test(file)
      ? fail(TOO_LARGE)
      : readLog(decodePieces(createReadStream(file, { highWaterMark: 2 ** 18 })), projectile);
  });
