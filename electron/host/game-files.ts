import {
  closeSync,
  type Dirent,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, resolve, sep } from 'node:path';
import { LIMITS } from '#core/base/limits';
import type { GameFiles, GameFolder } from '#core/unreal/game/files';
import { openGame, type UnrealGame } from '#core/unreal/game/game';
import { type ByteSource, PackageError, tryReading } from '#core/unreal/packages/bytes';
import { causeOf } from './disk-errors';
import { decodeForeign } from './encoding';
import { isUnrealProject } from './list-project';

// An Unreal project on disk. Nothing here writes to it.

/** A full path. Windows puts quotes around one that it copies. */
export const unquoted = (given: string): string => resolve(given.trim().replace(/^(["'])(.*)\1$/, '$2'));

/** From its folder or its `.uproject`, as typed or pasted: the folder's full path, and the file's name. */
export async function locateGame(given: string): Promise<{ folder: string; project: string }> {
  const path = unquoted(given);
  const isFile = (await stat(path).catch(() => null))?.isFile();
  const folder = isFile ? dirname(path) : path;
  const names = isFile && isUnrealProject(path) ? [basename(path)] : await readdir(folder).catch(() => []);
  const project = names.sort().find(isUnrealProject);
  if (!project) throw new Error(`There is no .uproject file in ${folder}. Give the folder of the Unreal project.`);
  return { folder, project };
}

export interface DiskFiles extends GameFiles {
  readonly folder: string;
  /** The files and folders that the disk refused, and why. They may only have been locked, so nothing that rests on them is kept for later. */
  readonly refused: ReadonlyMap<string, string>;
}

const stampOf = (stats: Stats | undefined): string =>
  stats?.isFile() ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';

/** Bytes. Small reads share a buffer, because allocating one costs more than the read. */
const SLAB = 256 * 1024;

function statAt(location: string): Stats | undefined {
  try {
    return statSync(location, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function diskFiles(root: string): DiskFiles {
  const refused = new Map<string, string>();
  const listings = new Map<string, GameFolder>();
  /** The folders that links have led to. Each is entered by one link only, so that links cannot lead in a circle. */
  const linked = new Set<string>();
  /** One file is open at a time, and only until the present task ends, so that none is held while Unreal saves. */
  let held:
    | { readonly file: string; readonly handle: number; readonly stamp: string; readonly size: number }
    | undefined;
  let willRelease = false;
  let [slab, used] = [new ArrayBuffer(0), 0];
  const at = (file: string): string => `${root}/${file}`;

  function release(): void {
    if (held) closeSync(held.handle);
    held = undefined;
  }

  function reading<Value>(file: string, read: () => Value): Value {
    try {
      return read();
    } catch (problem) {
      const reason = `It cannot be read: ${causeOf(problem)}.`;
      refused.set(file, reason);
      throw new PackageError(reason);
    }
  }

  function hold(file: string): NonNullable<typeof held> {
    if (held?.file === file) return held;
    release();
    const handle = openSync(at(file), 'r');
    const stats = fstatSync(handle);
    held = { file, handle, stamp: stampOf(stats), size: stats.size };
    if (!willRelease)
      queueMicrotask(() => {
        willRelease = false;
        release();
      });
    willRelease = true;
    return held;
  }

  function allocate(length: number): Uint8Array {
    if (used + length > slab.byteLength) [slab, used] = [new ArrayBuffer(Math.max(length, SLAB)), 0];
    used += length;
    return new Uint8Array(slab, used - length, length);
  }

  function open(file: string): ByteSource {
    const { size, stamp } = reading(file, () => hold(file));
    const read = (offset: number, length: number): Uint8Array =>
      reading(file, () => {
        const [now, bytes] = [hold(file), allocate(length)];
        if (now.stamp === stamp && readSync(now.handle, bytes, 0, length, offset) === length) return bytes;
        throw new Error('it changed while it was being read');
      });
    return { size, read };
  }

  function targetOf(folder: string, entry: Dirent): Dirent | Stats | undefined {
    if (!entry.isSymbolicLink()) return entry;
    const location = at(`${folder}/${entry.name}`);
    const stats = statAt(location);
    if (!stats?.isDirectory()) return stats;
    const real = realpathSync(location);
    const isNew = !linked.has(real) && !(realpathSync(at(folder)) + sep).startsWith(real.replace(/[\\/]?$/, sep));
    linked.add(real);
    return isNew ? stats : undefined;
  }

  function list(folder: string): GameFolder {
    const listed = { files: [] as string[], folders: [] as string[] };
    const entries = tryReading(() =>
      statAt(at(folder))?.isDirectory() ? reading(folder, () => readdirSync(at(folder), { withFileTypes: true })) : [],
    );
    for (const entry of entries.ok ? entries.value : []) {
      const target = entry.name.startsWith('.') ? undefined : targetOf(folder, entry);
      if (target?.isFile()) listed.files.push(entry.name);
      else if (target?.isDirectory()) listed.folders.push(entry.name);
    }
    listings.set(folder, listed);
    return listed;
  }

  return {
    folder: root,
    refused,
    list: (folder) => listings.get(folder) ?? list(folder),
    stamp: (file) => (held?.file === file ? held.stamp : stampOf(statAt(at(file)))),
    open,
    text: (file) =>
      reading(file, () => {
        if (statSync(at(file)).size > LIMITS.documentBytes) throw new Error('it is too large to be source or settings');
        return decodeForeign(readFileSync(at(file)));
      }),
  };
}

export type DiskGame = UnrealGame & { readonly files: DiskFiles };

/** It rejects where there is no `.uproject`. The game is read as it is asked for, and never again: open it anew for each job. */
export async function openGameAt(given: string): Promise<DiskGame> {
  const { folder, project } = await locateGame(given);
  const files = diskFiles(folder);
  return { ...openGame(files, project), files };
}
