import { readFile, realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { LIMITS } from '#core/base/limits';
import { refuseReadOnly, writeFiles } from './write-files';

/** A sort of file that a command writes where the user says. */
export interface Output {
  /** Such as `report`. */
  readonly name: string;
  /** It gets the text with plain line ends, and with no byte order mark. */
  isEarlier(text: string): boolean;
}

/** Replaces nothing but an empty file or an earlier output of the same sort. It returns the full path. */
export async function writeOutput(path: string, text: string, { name, isEarlier }: Output): Promise<string> {
  const location = await realpath(path).catch(() => resolve(path));
  const found = await stat(location).catch(() => null);
  if (found && !(found.isFile() && (found.size === 0 || isEarlier(await textAt(location, found.size)))))
    throw new Error(`${path} is not an earlier ${name}, so it was not replaced. Choose another name.`);
  await refuseReadOnly(location);
  await writeFiles([{ location, bytes: Buffer.from(text) }]);
  return resolve(path);
}

/** Bytes. No output comes near it, and a mesh may be too large to hold as text. */
const LARGEST_OUTPUT = 16 * LIMITS.documentBytes;

const textAt = async (location: string, size: number): Promise<string> =>
  size > LARGEST_OUTPUT ? '' : new TextDecoder().decode(await readFile(location)).replaceAll('\r\n', '\n');
