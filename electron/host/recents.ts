import { existsSync } from 'node:fs';
import { z } from 'zod';
import { readState, writeState } from './state-files';

const MAX_RECENTS = 10;
const stored = z.object({ folders: z.array(z.string()) });

/** Newest first, and only those that still exist. The list is a convenience: a damaged one is an empty one. */
export async function readRecents(file: string): Promise<string[]> {
  return (await readState(stored, file))?.folders.filter((folder) => existsSync(folder)) ?? [];
}

export async function addRecent(file: string, folder: string): Promise<void> {
  const folders = [...new Set([folder, ...(await readRecents(file))])].slice(0, MAX_RECENTS);
  await writeState(file, { folders });
}
