import { range } from 'd3-array';
import { groupBy } from '../../base/group-by';
import { type Result, succeed } from '../../base/result';
import type { LevelPull } from '../../document/pulled-level';
import { centerFromEye, feetOf } from '../../level/character';
import type { UnrealGame } from '../game/game';
import { tryReading } from '../packages/bytes';
import { layOutMap } from './layout';
import { glbOf, meshesOf } from './level-mesh';
import { startIn } from './start';

// The half of a map's pull that needs the game's files. What it gives is plain data.

export interface ReadMap extends Pick<LevelPull, 'path' | 'start' | 'leftOut'> {
  /** The path that was asked for, which may be that of a redirector. */
  readonly askedAs: string;
  /** Its GLB. Absent where nothing in it is solid. */
  readonly collision?: { readonly base64: string; readonly digest: string };
  /** Whether anything solid is below `start`. */
  readonly hasGround: boolean;
  /** cm/s², downward, where the map overrides the game's. */
  readonly gravity?: number;
}

/** Bytes. A call takes only so many arguments, and a multiple of 3 needs no padding in base64. */
const CHUNK = 8190;

/** The digest is FNV-1a. It only tells one pull from the next. */
function packed(glb: Uint8Array): ReadMap['collision'] {
  const chunks = range(0, glb.length, CHUNK).map((at) =>
    btoa(Reflect.apply(String.fromCharCode, null, glb.subarray(at, at + CHUNK))),
  );
  let hash = 0x811c9dc5;
  for (let at = 0; at < glb.length; at++) hash = Math.imul(hash ^ (glb[at] as number), 0x01000193);
  return { base64: chunks.join(''), digest: (hash >>> 0).toString(16).padStart(8, '0') };
}

export function readMapForPull(game: UnrealGame, path: string): Result<ReadMap> {
  const layout = tryReading(() => layOutMap(game, path));
  if (!layout.ok) return layout;
  const { meshes, leftOut } = meshesOf(layout.value);
  const byReason = groupBy([...layout.value.leftOut, ...leftOut], ({ reason }) => reason);
  const { start, hasGround } = startIn(meshes, layout.value.starts);
  const [, , ground] = feetOf(centerFromEye(start.eye));
  return succeed({
    path: layout.value.path,
    askedAs: path,
    gravity: layout.value.gravity,
    collision: meshes.length > 0 ? packed(glbOf(meshes, ground)) : undefined,
    start,
    hasGround,
    leftOut: [...byReason]
      .map(([reason, all]) => ({ reason, actors: [...new Set(all.map(({ actor }) => actor))].sort() }))
      .sort((a, b) => b.actors.length - a.actors.length),
  });
}
