import { randomUUID } from 'node:crypto';
import { mkdir, open, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { cannotWrite, codeOf, nullIfMissing } from './disk-errors';

export interface FileWrite {
  readonly location: string;
  /** A text is written as UTF-8. */
  readonly bytes: Buffer | string;
}

/** ms. On Windows, a virus scanner or an indexer may hold a new file for several seconds. */
const BUSY = { patience: 15_000, firstPause: 10, longestPause: 250 };

/** Windows, and its disks when mounted elsewhere, report a held file as they do a lack of permission. */
const isBusy = (problem: unknown): boolean => ['EPERM', 'EBUSY', 'EACCES'].includes(codeOf(problem));

/** Tries again for as long as another program may be holding the file. */
export async function whileBusy<Value>(act: () => Promise<Value> | Value): Promise<Value> {
  const start = performance.now();
  for (let pause = BUSY.firstPause; ; pause = Math.min(2 * pause, BUSY.longestPause)) {
    try {
      return await act();
    } catch (problem) {
      if (!isBusy(problem) || performance.now() - start >= BUSY.patience) throw problem;
      await delay(pause);
    }
  }
}

/**
 * Writes every file beside its target, and only then swaps each in by a rename. A full disk or a kill therefore
 * leaves each file whole, and a failure while writing leaves all of them as they were. write-file-atomic swaps
 * file by file, so it cannot promise the second. Documents and exports need more, and go through a transaction.
 */
export async function writeFiles(writes: readonly FileWrite[]): Promise<void> {
  await inBatches(writes, ({ location }) => refuseReadOnly(location));
  const staged = writes.map((write) => ({
    ...write,
    temporary: join(dirname(write.location), `.arcbench-${randomUUID()}.tmp`),
  }));
  const explain = (location: string) => (problem: unknown) => {
    throw new Error(cannotWrite(basename(location), problem));
  };
  try {
    await inBatches(staged, (write) => stageFile(write, write.temporary).catch(explain(write.location)));
    await inBatches(staged, ({ temporary, location }) => swapIn(temporary, location).catch(explain(location)));
  } finally {
    await Promise.allSettled(staged.map(({ temporary }) => rm(temporary, { force: true })));
  }
}

/** Few enough to stay under any system's limit on open files. */
const FILES_AT_ONCE = 32;

/** It throws the first failure only once its whole batch has ended, so that nothing is still being written then. */
export async function inBatches<Item>(items: readonly Item[], act: (item: Item) => Promise<unknown>): Promise<void> {
  for (let start = 0; start < items.length; start += FILES_AT_ONCE) {
    const outcomes = await Promise.allSettled(items.slice(start, start + FILES_AT_ONCE).map(act));
    const failure = outcomes.find((outcome) => outcome.status === 'rejected');
    if (failure) throw failure.reason;
  }
}

/** A rename would replace a read-only file, and Perforce marks what is not checked out in just that way. */
export async function refuseReadOnly(location: string): Promise<void> {
  const existing = await stat(location).catch(() => null);
  if (existing && (existing.mode & 0o222) === 0) {
    throw new Error(`${basename(location)} is read-only. Check it out, or make it writable, and try again.`);
  }
}

/** Makes a new file, and waits until the disk has it. */
export async function writeFlushed(location: string, bytes: FileWrite['bytes'], mode?: number): Promise<void> {
  const file = await open(location, 'wx');
  try {
    await file.writeFile(bytes);
    if (mode !== undefined) await file.chmod(mode);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** Writes a temporary file that has the permissions of the one it is to replace. */
export async function stageFile({ location, bytes }: FileWrite, temporary: string): Promise<void> {
  await mkdir(dirname(location), { recursive: true });
  await writeFlushed(temporary, bytes, (await stat(location).catch(nullIfMissing))?.mode);
}

/** Makes a folder's renames outlast a power cut. Windows cannot open a folder, so a failure is no fault. */
export const flushFolder = (folder: string): Promise<void> =>
  open(folder)
    .then((handle) => handle.sync().finally(() => handle.close()))
    .catch(() => undefined);

/** `check` runs just before each attempt, and throws to stop it. */
export const swapIn = (from: string, to: string, check?: () => void): Promise<void> =>
  whileBusy(() => {
    check?.();
    return rename(from, to);
  });
