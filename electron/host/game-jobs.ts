import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { GameFiles } from '#core/unreal/game/files';
import { openGame } from '#core/unreal/game/game';
import type { GameScan } from '#core/unreal/game/scan';
import type { PullRequest } from '#core/unreal/pull/reading';
import { readWhole, type WholeReading } from '#core/unreal/pull/whole-pull';
import { diskFiles, locateGame, openGameAt } from './game-files';
import { type ScanControls, scanOnDisk } from './game-scan';

// The editor's long readings of a game. Each is plain data, as is its result, so that it can run in another thread.

export type GameJob = { readonly folder: string } & (
  | { readonly type: 'scan'; readonly stateFolder: string }
  | { readonly type: 'read'; readonly request: PullRequest }
);

/** The full path of each file and folder that a reading came from, and its stamp at the time. */
export type Stamps = readonly (readonly [location: string, stamp: string])[];

export interface GameResults {
  readonly scan: GameScan;
  readonly read: { readonly reading: WholeReading; readonly stamps: Stamps };
}

export type JobControls = Required<Omit<ScanControls, 'stateFolder'>>;

/** Empty where there is nothing to read. A folder's changes as it gains or loses a file. */
export function stampAt(location: string): string {
  try {
    const stats = statSync(location, { throwIfNoEntry: false });
    return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
  } catch {
    return '';
  }
}

const SOURCE_FILE = /\.(h|cpp)$/;

/** All of a game's C++ is read, but only a class that gave a value is watched: its header and its constructor's file. */
function sourceFilter({ packages }: WholeReading): (file: string) => boolean {
  const values = packages.flatMap(({ objects }) => objects.flatMap((object) => Object.values(object.values)));
  const said = [...new Set(values.map((one) => ('unknown' in one ? one.unknown : one.source)))].join(' ');
  return (file) => !SOURCE_FILE.test(file) || said.includes(`/${basename(file).replace(SOURCE_FILE, '')}.`);
}

async function readWithStamps(given: string, request: PullRequest, { onProgress }: JobControls) {
  const { folder, project } = await locateGame(given);
  const [disk, stamps] = [diskFiles(folder), new Map<string, string>()];
  // A stamp is taken before the reading, so that a change made meanwhile shows too.
  function noted(file: string): string {
    if (stamps.has(file)) return file;
    stamps.set(file, stampAt(join(folder, file)));
    if (stamps.size % 100 === 0) onProgress(stamps.size, 0);
    return file;
  }
  const files: GameFiles = {
    // A World Partition map gains an actor as one of these folders gains a file.
    list: (path) => disk.list(path.includes('__ExternalActors__/') ? noted(path) : path),
    stamp: (file) => disk.stamp(noted(file)),
    open: (file) => disk.open(noted(file)),
    text: (file) => disk.text(noted(file)),
  };
  // Gravity comes from it, or from its absence.
  noted('Config/DefaultEngine.ini');
  const reading = readWhole(openGame(files, project), request);
  const isWatched = sourceFilter(reading);
  return {
    reading,
    stamps: [...stamps].flatMap(([file, stamp]) => (isWatched(file) ? [[join(folder, file), stamp] as const] : [])),
  };
}

export const runGameJob = async (job: GameJob, controls: JobControls): Promise<GameResults[GameJob['type']]> =>
  job.type === 'scan'
    ? scanOnDisk(await openGameAt(job.folder), { ...controls, stateFolder: job.stateFolder })
    : readWithStamps(job.folder, job.request, controls);
