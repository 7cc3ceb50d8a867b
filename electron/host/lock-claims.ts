import { randomBytes } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { codeOf } from './disk-errors';
import { hashOf } from './hashes';

// A claim on a lock is an empty file. Its name says whose it is, so there is no moment at which it is half written.

const CLAIM = /^lock-([\da-f]+)-(\d+)-(\d*)-([\da-f]+)-\d+$/;

/** ms. A holder touches its claim several times within this. It decides only where the system cannot be asked. */
export const SILENCE = 15_000;

/** Tells this copy of the module from others in the process, as each worker thread has one. */
const INSTANCE = randomBytes(6).toString('hex');
let claimsMade = 0;

/** The claims that this copy has made and not given up. */
export const ownClaims = new Set<string>();

function ifAvailable(read: () => string): string {
  try {
    return read();
  } catch {
    return '';
  }
}

/** Linux tells when a process began, which a later one with its id cannot share. Elsewhere both are empty. */
function statusOf(pid: number): { state: string; began: string } {
  const status = ifAvailable(() => readFileSync(`/proc/${pid}/stat`, 'latin1'));
  const fields = status.slice(status.lastIndexOf(')') + 2).split(' ');
  return { state: fields[0] ?? '', began: fields[19] ?? '' };
}

/**
 * Process ids mean the same within one scope. A container has its own ids. So has a copy of the folder, in effect:
 * whoever holds the original will never release the copy.
 */
export function scopeOf(folderId: number): string {
  const parts = [hostname(), process.platform, ifAvailable(() => readlinkSync('/proc/self/ns/pid')), folderId];
  return hashOf(parts.join()).slice(0, 12);
}

export const newClaim = (scope: string): string =>
  ['lock', scope, process.pid, statusOf(process.pid).began, INSTANCE, claimsMade++].join('-');

export const isClaim = (name: string): boolean => CLAIM.test(name);

export function describeHolder(claim: string, scope: string): string {
  const [, theirs, pid] = CLAIM.exec(claim) ?? [];
  return theirs === scope ? `process ${pid}` : 'a process on another machine';
}

/** Undefined where only watching the claim can tell. */
export function isHolderAlive(claim: string, scope: string): boolean | undefined {
  const [, theirs, pid, began, instance] = CLAIM.exec(claim) ?? [];
  if (instance === INSTANCE) return ownClaims.has(claim) && theirs === scope;
  if (theirs !== scope) return undefined;
  try {
    process.kill(Number(pid), 0);
  } catch (problem) {
    if (codeOf(problem) === 'ESRCH') return false;
  }
  const now = statusOf(Number(pid));
  if (!began || !now.began) return undefined;
  // A zombie has ended, and only waits for its parent to notice.
  if (now.began !== began || now.state === 'Z') return false;
  // A worker thread can be ended while its process lives on.
  return Number(pid) === process.pid ? undefined : true;
}
