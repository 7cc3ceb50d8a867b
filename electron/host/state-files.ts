import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { z } from 'zod';
import { hashOf } from './hashes';
import { writeFiles } from './write-files';

// The JSON files in which Arcbench keeps a user's own state, outside any project.

/** Null if the file is missing or damaged. */
export const readState = <Value>(schema: z.ZodType<Value>, location: string): Promise<Value | null> =>
  readFile(location, 'utf8')
    .then((text) => schema.parse(JSON.parse(text)))
    .catch(() => null);

export const writeState = (location: string, value: unknown): Promise<void> =>
  writeFiles([{ location, bytes: JSON.stringify(value) }]);

/** The locations of the files in a folder, which need not exist. */
export const listState = async (folder: string): Promise<string[]> =>
  (await readdir(folder).catch(() => [])).filter((name) => name.endsWith('.json')).map((name) => join(folder, name));

/** A file name that stands for any text, such as a path. */
export const keyOf = (text: string): string => hashOf(text).slice(0, 16);
