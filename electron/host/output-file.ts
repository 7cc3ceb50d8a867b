import { readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { LIMITS } from '#core/base/limits';
import { realLocation } from './confine';
import { hashOfText } from './hashes';
import { keyOf, readState, writeState } from './state-files';
import { userDataFolder } from './user-folder';
import { writeFiles } from './write-files';

/** A sort of file that a command writes where the user says. */
export interface Output {
  /** Such as `report`. */
  readonly name: string;
  /** It gets the text with plain line ends, and with no byte order mark. */
  isEarlier(text: string): boolean;
  /** People type into it, so this user's record of what was last written there must match too, if they have one. */
  readonly isEditable?: true;
}

/** Replaces nothing but an empty file or an earlier output of the same sort. It returns the full path. */
export async function writeOutput(path: string, text: string, output: Output): Promise<string> {
  const location = await realLocation(resolve(path));
  const record = join(userDataFolder(), 'outputs', `${keyOf(location)}.json`);
  const found = await stat(location).catch(() => null);
  if (found && (found.size > 0 || !found.isFile())) {
    const held = found.isFile() ? await textAt(location, found.size) : '';
    const written = output.isEditable && (await readState(z.string(), record));
    const cause = !output.isEarlier(held)
      ? `is not an earlier ${output.name}`
      : written && written !== hashOfText(held) && 'was edited after it was written';
    if (cause) throw new Error(`${path} ${cause}, so it was not replaced. Choose another name.`);
  }
  await writeFiles([{ location, bytes: text }]);
  // A build machine may have no home folder.
  if (output.isEditable) await writeState(record, hashOfText(text)).catch(() => undefined);
  return resolve(path);
}

/** Bytes. No output comes near it, and a mesh may be too large to hold as text. */
const LARGEST_OUTPUT = 16 * LIMITS.documentBytes;

const textAt = async (location: string, size: number): Promise<string> =>
  size > LARGEST_OUTPUT ? '' : new TextDecoder().decode(await readFile(location)).replaceAll('\r\n', '\n');
