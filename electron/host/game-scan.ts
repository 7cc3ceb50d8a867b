import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { type GameScan, type ScanRecord, scanGame } from '#core/unreal/game/scan';
import { version } from '../../package.json';
import type { DiskGame } from './game-files';
import { keyOf, readState, writeState } from './state-files';

export interface ScanControls {
  /** The user's own folder, in which what a scan found is kept for the next. */
  readonly stateFolder: string;
  readonly onProgress?: (done: number, total: number) => void;
  /** It rejects with the signal's reason. What was read until then is kept. */
  readonly signal?: AbortSignal;
}

/** ms of work between turns of the event loop. */
const SLICE = 30;
/** Raise it when a package would be listed otherwise than before. */
const RULES = 1;

const isRecord = (entry: unknown): boolean =>
  Array.isArray(entry) && typeof entry[0] === 'string' && Array.isArray(entry[1]);
/** Only Arcbench writes it, and a schema for each of 50,000 records would cost more than the scan. */
const KEPT = z.object({
  basis: z.string(),
  records: z.custom<[string, ScanRecord][]>((records) => Array.isArray(records) && records.every(isRecord)),
});

/** It leaves the event loop free, and reads only what has changed since this user's last scan of the game. */
export async function scanOnDisk(game: DiskGame, { stateFolder, onProgress, signal }: ScanControls): Promise<GameScan> {
  const { files } = game;
  const location = join(stateFolder, 'scans', `${keyOf(files.folder)}.json`);
  const basis = JSON.stringify([version, RULES, [...game.mounts], game.configFiles.map(files.stamp)]);
  const kept = await readState(KEPT, location);
  const memory = { known: new Map(kept?.basis === basis ? kept.records : []), found: new Map<string, ScanRecord>() };

  async function keep(records: ReadonlyMap<string, ScanRecord>): Promise<void> {
    const isSound = ([file, [, , reads = {}]]: [string, ScanRecord]): boolean =>
      files.refused.size === 0 || !(files.refused.has(file) || Object.keys(reads).length > 0);
    const sound = [...records].filter(isSound);
    const isSame =
      sound.length === memory.known.size && sound.every(([file, record]) => memory.known.get(file) === record);
    // Without it the next scan is only slower.
    if (!isSame) await writeState(location, { basis, records: sound }).catch(() => undefined);
  }

  const steps = scanGame(game, memory);
  for (let pause = 0; ; ) {
    const step = steps.next();
    if (step.done) {
      await keep(memory.found);
      const { assets, skipped } = step.value;
      const others = [...files.refused].filter(([file]) => !memory.found.has(file));
      return { assets, skipped: [...skipped, ...others.map(([file, reason]) => ({ file, reason }))] };
    }
    const [done, total] = step.value;
    if (done < total && performance.now() < pause) continue;
    onProgress?.(done, total);
    await setImmediate();
    if (signal?.aborted) await keep(new Map([...memory.known, ...memory.found]));
    signal?.throwIfAborted();
    pause = performance.now() + SLICE;
  }
}
