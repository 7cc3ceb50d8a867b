import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import { link, readFile, realpath, rm, rmdir, stat } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { foldedPath } from '#core/base/paths';
import { messageOf } from '#core/base/result';
import { listSome } from '#core/fields/format';
import { cannotWrite, codeOf } from './disk-errors';
import { hashOf } from './hashes';
import {
  changePhase,
  type Journal,
  type JournalStep,
  phaseIn,
  readJournal,
  removeJournal,
  stepsOf,
  writeJournal,
} from './journal';
import { acquireLock, type Lock, SAVE_FOLDER } from './lock';
import { Conflict, confirmStep, hashAt, isMade, makeStep, mustStay, naming, unmakeStep } from './swap-steps';
import { flushFolder, inBatches, refuseReadOnly, stageFile, whileBusy } from './write-files';

/** What a transaction does to one path. */
export interface Replacement {
  /** From the locked folder, with forward slashes. */
  readonly path: string;
  /** The hash of what must still be there, or null if nothing may be. */
  readonly before: string | null;
  /** Null deletes it. */
  readonly bytes: Buffer | null;
}

/** A folder that no other Arcbench is changing, and that holds no half of a save. */
export interface Locked {
  /** What became of an interrupted save, if one was found. */
  readonly recovered?: string;
  /** All of the replacements or none, even if the process ends. */
  commit(replacements: readonly Replacement[]): Promise<void>;
}

/** The lock needs a folder that can be written. */
export class Unwritable extends Error {}

/** By real path, the locks that the calling code already holds. */
const held = new AsyncLocalStorage<ReadonlyMap<string, Locked>>();

export const holdsLock = async (folder: string): Promise<boolean> =>
  held.getStore()?.has(await realpath(folder)) ?? false;

/** Calls may nest. */
export async function withLock<Value>(folder: string, act: (locked: Locked) => Promise<Value>): Promise<Value> {
  const root = await realpath(folder);
  const outer = held.getStore()?.get(root);
  if (outer) return act(outer);
  const lock = await acquireLock(root).catch((problem: unknown) => {
    throw codeOf(problem) ? new Unwritable(cannotWrite(folder, problem)) : problem;
  });
  try {
    const locked: Locked = { recovered: await recover(root), commit: (changes) => commit(root, lock, changes) };
    return await held.run(new Map(held.getStore()).set(root, locked), () => act(locked));
  } finally {
    await lock.release();
  }
}

async function commit(root: string, lock: Lock, replacements: readonly Replacement[]): Promise<void> {
  if (replacements.length === 0) return;
  await inBatches(replacements, ({ path }) => refuseReadOnly(join(root, path)));
  // An earlier commit may have failed to clear up. A temporary file that still cannot be removed must not block this one.
  await recover(root);
  await removeJournal(root);
  // Deletes go first: where letter case is ignored, `FRAG.json` is free only once `Frag.json` has gone.
  const ordered = replacements.toSorted((a, b) => Number(a.bytes !== null) - Number(b.bytes !== null));
  const journal: Journal = {
    id: randomUUID(),
    folders: await missingFolders(root, ordered),
    steps: ordered.map(({ path, before, bytes }) => ({ path, before, after: bytes && hashOf(bytes) })),
  };
  const steps = stepsOf(root, journal);
  try {
    await writeJournal(root, journal).catch((problem: unknown) => {
      throw new Error(cannotWrite(root, problem));
    });
    await inBatches([...steps.entries()], ([index, step]) => naming(step, () => prepare(step, ordered[index]?.bytes)));
    await flushFolders(steps);
    const vacated = new Set(steps.filter(({ after }) => after === null).map(({ path }) => foldedPath(path)));
    for (const step of steps.filter(({ path, before }) => before !== null || !vacated.has(foldedPath(path))))
      await naming(step, async () => {
        if ((await whileBusy(() => hashAt(step.target))) !== step.before) throw new Conflict(step);
      });
    await lock.confirm();
    await changePhase(root, 'idle', 'applying');
  } catch (problem) {
    await sweep(root, journal);
    throw problem;
  }

  try {
    await apply(root, journal);
  } catch (problem) {
    await changePhase(root, 'applying', 'reverting')
      .then(() => revert(root, journal))
      .catch(() => {
        throw new Error(`${messageOf(problem)} The save will be finished or undone when the project is next opened.`);
      });
    throw problem;
  }
}

async function missingFolders(root: string, replacements: readonly Replacement[]): Promise<string[]> {
  const folders = new Set<string>();
  for (const { path } of replacements)
    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) folders.add(folder);
  const missing: string[] = [];
  for (const folder of folders) if (!(await stat(join(root, folder)).catch(() => null))) missing.push(folder);
  return missing.sort((a, b) => b.length - a.length);
}

async function prepare(step: JournalStep, bytes: Buffer | null | undefined): Promise<void> {
  if (!bytes) return;
  const { target, staged, backup } = step;
  await stageFile({ location: target, bytes }, staged);
  if (step.before === null) return;
  // A second name for the old file takes no room. FAT and some network drives have none, and get a copy.
  await link(target, backup).catch(async (problem: unknown) => {
    if (codeOf(problem) === 'ENOENT') throw new Conflict(step);
    await stageFile({ location: target, bytes: await readFile(target) }, backup);
  });
}

const flushFolders = (steps: readonly JournalStep[]): Promise<void> =>
  inBatches([...new Set(steps.map(({ target }) => dirname(target)))], flushFolder);

async function apply(root: string, journal: Journal): Promise<void> {
  const steps = stepsOf(root, journal);
  for (const step of steps) await naming(step, () => makeStep(step));
  for (const step of steps) await naming(step, () => whileBusy(() => confirmStep(step)));
  await flushFolders(steps);
  await changePhase(root, 'applying', 'idle');
  await sweep(root, journal);
}

/** It returns the files that were edited after they had been swapped in, and so stay as they are. */
async function revert(root: string, journal: Journal): Promise<string[]> {
  const steps = stepsOf(root, journal);
  const edited: string[] = [];
  for (const step of steps.toReversed())
    await naming(step, async () => {
      if (await whileBusy(() => mustStay(step))) edited.unshift(step.path);
      await unmakeStep(step, journal.id);
    });
  await flushFolders(steps);
  await changePhase(root, 'reverting', 'idle');
  await sweep(root, journal);
  return edited;
}

/** It never fails. What it cannot remove keeps its journal, and the next open tries again. */
async function sweep(root: string, journal: Journal): Promise<void> {
  const remove = (location: string): Promise<void> =>
    rm(location, { force: true }).catch((problem: unknown) => {
      if (!['ENOTDIR', 'ENAMETOOLONG'].includes(codeOf(problem))) throw problem;
    });
  try {
    await inBatches(
      stepsOf(root, journal).flatMap(({ staged, backup }) => [staged, backup]),
      remove,
    );
    // Those of a whole save are not empty, and stay.
    for (const folder of journal.folders) await rmdir(join(root, folder)).catch(() => undefined);
    await removeJournal(root);
  } catch {
    // The documents are whole either way.
  }
}

/**
 * Undoes an interrupted save, since its user was never told that it worked and will repeat it. It is finished instead
 * where it was already whole, or where someone has built on a file that it wrote. The answer says which.
 */
async function recover(root: string): Promise<string | undefined> {
  const phase = await phaseIn(root);
  if (!phase) return undefined;
  const journal = await readJournal(root, phase);
  if (phase === 'idle') {
    // One that was cut short has no temporary files yet.
    await (journal ? sweep(root, journal) : removeJournal(root));
    return undefined;
  }
  if (!journal)
    throw new Error(
      `The record of an interrupted save is damaged. Check the files, then delete ${join(root, SAVE_FOLDER)}.`,
    );

  const save = `An interrupted save of ${listSome(
    journal.steps.map(({ path }) => path),
    3,
  )}`;
  if (phase === 'applying') {
    const steps = stepsOf(root, journal);
    const isFinished =
      (steps.every(isMade) || steps.some(mustStay)) &&
      (await apply(root, journal).then(
        () => true,
        () => false,
      ));
    if (isFinished) return `${save} has been finished.`;
    await changePhase(root, 'applying', 'reverting');
  }
  const edited = await revert(root, journal);
  return `${save} has been undone${edited.length > 0 ? `, except in ${listSome(edited)}, which changed after it` : ''}.`;
}
