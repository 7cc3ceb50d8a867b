import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { GameProgress, HostReplies } from '#core/protocol/host';
import type { PullRequest } from '#core/unreal/pull/reading';
import { locateGame, unquoted } from './game-files';
import { type GameJob, type GameResults, type JobControls, runGameJob, type Stamps, stampAt } from './game-jobs';
import { findGame } from './plugin';
import type { UserState } from './user-state';

/** Files that are looked at between turns of the event loop. */
const STAMPS_AT_ONCE = 200;

/** The script is passed as text, since the desktop app has it inside an archive. */
async function runInThread(script: string, job: GameJob, { signal, onProgress }: JobControls): Promise<unknown> {
  const source = await readFile(script, 'utf8');
  signal.throwIfAborted();
  const worker = new Worker(source, { eval: true, execArgv: [], workerData: job });
  return new Promise((resolve, reject) => {
    worker.on('error', reject).on('exit', () => reject(new Error('The reading of the game stopped before its end.')));
    worker.on('message', (told: { progress?: [number, number]; result?: unknown }) =>
      told.progress ? onProgress(...told.progress) : resolve(told.result),
    );
    signal.addEventListener('abort', () => {
      // A scan stops by itself, once it has kept what it found.
      if (job.type === 'scan') worker.postMessage('cancel');
      else void worker.terminate();
      reject(signal.reason);
    });
  });
}

async function areUnchanged(stamps: Stamps): Promise<boolean> {
  for (const [index, [location, stamp]] of stamps.entries()) {
    if (stampAt(location) !== stamp) return false;
    if ((index + 1) % STAMPS_AT_ONCE === 0) await setImmediate();
  }
  return true;
}

/** A package stands for the project that holds it. */
async function projectAround(given: string): Promise<string> {
  const path = unquoted(given);
  if (!/\.u(asset|map)$/i.test(path)) return path;
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder))
    if (await locateGame(folder).catch(() => null)) return folder;
  throw new Error(`${path} is in no Unreal project. Give the project’s .uproject file.`);
}

const find = async (given: string): Promise<HostReplies['findGame']> => findGame(await projectAround(given));

/**
 * The host's side of opening a game. It reads only the Unreal project that its user has chosen. `workerScript` is the
 * build of `game-worker.ts`. A host that runs from source has none, and reads in its own thread.
 */
export function createGameService(user: UserState, workerScript?: string) {
  const running = new Map<string, { readonly cancelling: AbortController; progress: GameProgress }>();
  /** By page, what its last watched reading came from. */
  const watched = new Map<string, { readonly folder: string; readonly stamps: Stamps }>();

  async function run<Type extends GameJob['type']>(
    project: string,
    id: string,
    jobIn: (folder: string) => GameJob & { readonly type: Type },
  ): Promise<(GameResults[Type] & { folder: string }) | null> {
    const state = { cancelling: new AbortController(), progress: { done: 0, total: 0 } };
    const { signal } = state.cancelling;
    const controls: JobControls = {
      signal,
      onProgress: (done, total) => Object.assign(state.progress, { done, total }),
    };
    running.set(id, state);
    try {
      const folder = await user.game(project);
      if (folder === null) throw new Error('No Unreal project has been opened.');
      const job = jobIn(folder);
      const result = await (workerScript ? runInThread(workerScript, job, controls) : runGameJob(job, controls));
      return signal.aborted ? null : { ...(result as GameResults[Type]), folder };
    } catch (problem) {
      if (signal.aborted) return null;
      throw problem;
    } finally {
      running.delete(id);
    }
  }

  return {
    find,
    async choose(project: string, given: string): Promise<HostReplies['chooseGame']> {
      const game = await find(given);
      await user.keepGame(project, game.folder);
      return game;
    },
    scan: (project: string, id: string): Promise<HostReplies['scanGame']> =>
      run(project, id, (folder) => ({ type: 'scan', folder, stateFolder: user.folder })),
    async read(project: string, id: string, request: PullRequest, page?: string): Promise<HostReplies['readGame']> {
      const read = await run(project, id, (folder) => ({ type: 'read', folder, request }));
      if (read && page) watched.set(page, { folder: read.folder, stamps: read.stamps });
      return read?.reading ?? null;
    },
    progress: (id: string): GameProgress | null => running.get(id)?.progress ?? null,
    cancel: (id: string): void => running.get(id)?.cancelling.abort(),
    /** Files are asked and not subscribed to, since a map can have more of them than the system has watches. */
    async hasChanged(project: string, page: string): Promise<HostReplies['hasGameChanged']> {
      const last = watched.get(page);
      const isCurrent = last?.folder === (await user.game(project)) && (await areUnchanged(last.stamps));
      return { hasChanged: !isCurrent, watched: last?.stamps.length ?? 0 };
    },
    close(): void {
      for (const { cancelling } of running.values()) cancelling.abort();
      watched.clear();
    },
  };
}
