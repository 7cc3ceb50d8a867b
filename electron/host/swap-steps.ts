import { lstatSync, readFileSync } from 'node:fs';
import { cannotWrite, isAbsent } from './disk-errors';
import { hashOf } from './hashes';
import type { JournalStep } from './journal';
import { swapIn } from './write-files';

// One step is one rename, and the temporary files show whether it has been made. So any step can be taken up again.

/** In place of a hash, for a folder or a link. */
export const NOT_A_FILE = 'not a file';

/** Null where there is nothing. It does not yield, which keeps the time between a check and its rename short. */
export function hashAt(location: string): string | null {
  try {
    return lstatSync(location).isFile() ? hashOf(readFileSync(location)) : NOT_A_FILE;
  } catch (problem) {
    if (isAbsent(problem)) return null;
    throw problem;
  }
}

const exists = (location: string): boolean => lstatSync(location, { throwIfNoEntry: false }) !== undefined;

/** A file is not as the save expects it. */
export class Conflict extends Error {
  constructor({ path, before }: Pick<JournalStep, 'path' | 'before'>) {
    super(
      before === null
        ? `${path} already exists on disk. Choose another name.`
        : `${path} has changed on disk since it was read, so nothing was saved.`,
    );
  }
}

/** Names the file in whatever goes wrong with it. */
export async function naming({ path }: JournalStep, act: () => Promise<void> | void): Promise<void> {
  try {
    await act();
  } catch (problem) {
    throw problem instanceof Conflict ? problem : new Error(cannotWrite(path, problem));
  }
}

/** A delete moves its file to the backup, and a write moves the staged file in. */
export const isMade = ({ after, staged, backup }: JournalStep): boolean =>
  after === null ? exists(backup) : !exists(staged);

export async function makeStep(step: JournalStep): Promise<void> {
  const { target, staged, backup, before, after } = step;
  const isAsBefore = (): boolean => hashAt(target) === before;
  if (isMade(step)) {
    // Someone has put the old file back since, or has cleared the staged one away.
    if (after !== null && before !== after && isAsBefore()) throw new Conflict(step);
    return;
  }
  const check = (): void => {
    if (!isAsBefore()) throw new Conflict(step);
  };
  await (after === null ? swapIn(target, backup, check) : swapIn(staged, target, check));
}

/** The backup is the old file itself, so it shows even a write that came between the check and the rename. */
export function confirmStep(step: JournalStep): void {
  if (step.before !== null && ![step.before, null].includes(hashAt(step.backup))) throw new Conflict(step);
}

/** It has been made, and its file has been edited since or its backup is gone. */
export function mustStay(step: JournalStep): boolean {
  if (!isMade(step)) return false;
  const now = hashAt(step.target);
  return now !== step.before && (now !== step.after || (step.before !== null && !exists(step.backup)));
}

/** Takes a step back, unless it must stay. */
export async function unmakeStep(step: JournalStep, id: string): Promise<void> {
  const { target, staged, backup, before, after } = step;
  if (!isMade(step) || (before !== null && !exists(backup))) return;
  const now = hashAt(target);
  if (now === after) await (before === null ? swapIn(target, staged) : swapIn(backup, target));
  // The file that was moved aside exists nowhere else, and another now has its name.
  else if (after === null && now !== before) await swapIn(backup, `${target}.${id.slice(0, 8)}.kept`);
}
