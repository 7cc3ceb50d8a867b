import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS, TOO_LARGE } from '#core/base/limits';
import type { SourceFile } from '#core/document/workspace';
import { causeOf, isAbsent } from './disk-errors';
import { decode, UNKNOWN_ENCODING } from './encoding';

/** Bytes from each end of a file that cannot be read whole. They are enough to tell whose it is. */
const SAMPLE = 64 * 1024;

function withOpen<Value>(location: string, read: (file: number, size: number) => Value): Value {
  const file = openSync(location, 'r');
  try {
    return read(file, fstatSync(file).size);
  } finally {
    closeSync(file);
  }
}

/** Null past the limit, without reading it. */
export const readWithinLimit = (location: string): Buffer | null =>
  withOpen(location, (file, size) => (size > LIMITS.documentBytes ? null : readFileSync(file)));

/** The ASCII at both ends of a file of any size and encoding. Null if it cannot be opened. */
export function readSample(location: string): string | null {
  try {
    return withOpen(location, (file, size) =>
      [0, ...(size > SAMPLE ? [Math.max(SAMPLE, size - SAMPLE)] : [])]
        .map((position) => {
          const bytes = Buffer.alloc(SAMPLE);
          return bytes.toString('latin1', 0, readSync(file, bytes, 0, SAMPLE, position));
        })
        .join('')
        .replaceAll('\0', ''),
    );
  } catch {
    return null;
  }
}

export const unreadableFile = (path: string, why: string): SourceFile => ({
  path,
  text: '',
  encoding: 'utf-8',
  unreadable: why,
});

/** Null if there is no such file. One that cannot be read says why. */
export function readSourceFile(folder: string, path: string): SourceFile | null {
  const unreadable = (why: string): SourceFile => unreadableFile(path, why);
  try {
    const bytes = readWithinLimit(join(folder, path));
    if (!bytes) return unreadable(TOO_LARGE);
    const decoded = decode(bytes);
    return decoded ? { path, ...decoded } : unreadable(UNKNOWN_ENCODING);
  } catch (problem) {
    return isAbsent(problem) ? null : unreadable(`The file cannot be read: ${causeOf(problem)}.`);
  }
}
