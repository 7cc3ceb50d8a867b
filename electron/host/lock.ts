import { lstat, mkdir, open, readdir, rm, rmdir, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { codeOf, nullIfMissing } from './disk-errors';
import { describeHolder, isClaim, isHolderAlive, newClaim, ownClaims, SILENCE, scopeOf } from './lock-claims';
import { createRenewalWatch } from './renewal';
import { whileBusy } from './write-files';

// Each process adds a claim of its own, and holds the lock if it then sees no other. A dead holder's claim has a name
// that nobody will use again, so anyone may remove it at once, with no race. proper-lockfile shares one name, and can
// tell a dead holder only by waiting for seconds.

/** It holds the claims and the journal, and exists only during a save or after an interrupted one. */
export const SAVE_FOLDER = '.arcbench-save';

/** ms to wait for one live holder. */
const PATIENCE = 60_000;
/** ms. The pause is random, so that two that have just met do not meet again. */
const LONGEST_PAUSE = 40;

export interface Lock {
  /** It throws if another machine has taken the claim for a dead one. */
  confirm(): Promise<void>;
  /** It never fails: a claim that stays behind is a dead one. */
  release(): Promise<void>;
}

/** The names in a folder's save folder. */
export async function listSaveFolder(root: string): Promise<string[]> {
  const folder = join(root, SAVE_FOLDER);
  const stats = await lstat(folder).catch(nullIfMissing);
  if (stats && !stats.isDirectory()) throw new Error(`${folder} is not a folder. Delete it.`);
  return (stats && (await readdir(folder).catch(nullIfMissing))) ?? [];
}

const watchRenewal = createRenewalWatch(SILENCE);

/** A claim counts as renewed until it has been watched for long enough to know better. */
async function isRenewed(claim: string): Promise<boolean> {
  // Opening it makes a network drive ask its server. Windows refuses that for a file that is being deleted.
  const stats = await open(claim)
    .then((file) => file.stat().finally(() => file.close()))
    .catch(() => stat(claim))
    .catch(nullIfMissing);
  return stats !== null && watchRenewal(claim, `${stats.mtimeMs}`).silence < SILENCE;
}

async function claimsOn(root: string, scope: string): Promise<{ live: string[]; dead: string[] }> {
  const claims = { live: [] as string[], dead: [] as string[] };
  for (const claim of (await listSaveFolder(root)).filter(isClaim)) {
    const isLive = isHolderAlive(claim, scope) ?? (await isRenewed(join(root, SAVE_FOLDER, claim)));
    claims[isLive ? 'live' : 'dead'].push(claim);
  }
  return claims;
}

/** Waits its turn. It writes nothing until no other live process holds the lock. */
export async function acquireLock(root: string, patience = PATIENCE): Promise<Lock> {
  const scope = scopeOf((await stat(root)).ino);
  let waiting = { holder: '', since: 0 };
  for (;;) {
    const [holder] = (await claimsOn(root, scope)).live;
    const lock = holder === undefined && (await tryClaim(root, scope));
    if (lock) return lock;
    if (holder !== waiting.holder) waiting = { holder: holder ?? '', since: performance.now() };
    if (holder && performance.now() - waiting.since >= patience)
      throw new Error(`${root} is being saved by ${describeHolder(holder, scope)}. Try again when that has ended.`);
    await delay(Math.random() * LONGEST_PAUSE);
  }
}

async function tryClaim(root: string, scope: string): Promise<Lock | null> {
  const [folder, claim] = [join(root, SAVE_FOLDER), newClaim(scope)];
  const location = join(folder, claim);
  const touch = (): Promise<void> => utimes(location, new Date(), new Date());
  const heartbeat = setInterval(() => touch().catch(() => undefined), SILENCE / 10).unref();
  async function release(): Promise<void> {
    clearInterval(heartbeat);
    await whileBusy(() => rm(location, { force: true })).catch(() => undefined);
    ownClaims.delete(claim);
    // This fails while it holds a journal or another claim.
    await rmdir(folder).catch(() => undefined);
  }
  const confirm = (): Promise<void> =>
    stat(location).then(
      () => undefined,
      () => Promise.reject(new Error('Another process has taken the lock on the project, so nothing was saved.')),
    );

  ownClaims.add(claim);
  try {
    await mkdir(folder).catch((problem: unknown) => {
      if (codeOf(problem) !== 'EEXIST') throw problem;
    });
    // The last holder may remove the folder just now.
    if ((await writeFile(location, '', { flag: 'wx' }).catch(nullIfMissing)) !== null) {
      const { live, dead } = await claimsOn(root, scope);
      for (const other of dead) await rm(join(folder, other), { force: true });
      if (live.length === 1 && live[0] === claim) return { confirm, release };
    }
  } catch (problem) {
    await release();
    throw problem;
  }
  await release();
  return null;
}
