import { memoize } from '../base/memoize';
import { type Box, boundsOf, boxCorners, boxShape } from '../collision/shapes';
import { type Hit, type Sweep, sweepShape } from '../collision/sweep';
import { fromRotator, multiply, type Quaternion, rotate, toRotator } from '../math/quaternion';
import type { Rotator } from '../math/rotator';
import { add, addScaled, dot, lerp, roundVector, scale, subtract, type Vector } from '../math/vector';
import { placer } from '../mesh/placement';
import { groundBelow } from './character';
import { boxName, type Level, type LevelMesh, OPEN_AIR, worldOf } from './level';

/** A box or a mesh of a level. */
export interface Piece {
  readonly list: 'boxes' | 'meshes';
  readonly index: number;
  readonly name: string;
  readonly position: Vector;
  readonly rotation: Rotator;
  readonly seeThrough: boolean;
  /** Absent for a mesh that is not loaded. */
  readonly bounds: Box | undefined;
}

/** The key that holds a piece's position in its file. */
export const POSITION_KEYS = { boxes: 'center', meshes: 'position' } as const;

function boundsOfMesh(placed: LevelMesh): Box | undefined {
  const own = placed.mesh?.bounds;
  return (
    own && {
      center: placer(placed)(lerp(own.min, own.max, 0.5)),
      size: scale(subtract(own.max, own.min), placed.scale),
      rotation: placed.rotation,
    }
  );
}

/** The boxes, and then the meshes. */
export const piecesOf = memoize(({ boxes, meshes = [] }: Level): readonly Piece[] => [
  ...boxes.map(
    (box, index): Piece => ({
      list: 'boxes',
      index,
      name: boxName(box, index),
      position: box.center,
      rotation: box.rotation,
      seeThrough: box.seeThrough,
      bounds: box,
    }),
  ),
  ...meshes.map(
    (placed, index): Piece => ({
      list: 'meshes',
      index,
      name: placed.name || placed.file.split('/').at(-1) || `Mesh ${index + 1}`,
      position: placed.position,
      rotation: placed.rotation,
      seeThrough: placed.seeThrough,
      bounds: boundsOfMesh(placed),
    }),
  ),
]);

/** An upright box around some pieces. */
export function boundsAround(pieces: readonly Piece[]): Box | undefined {
  const boxes = pieces.flatMap(({ bounds }) => bounds ?? []);
  if (boxes.length === 0) return undefined;
  const { min, max } = boundsOf(boxes.flatMap(boxCorners));
  return { center: lerp(min, max, 0.5), size: subtract(max, min), rotation: [0, 0, 0] };
}

/** Where a piece is once it has been turned about a pivot. */
export const turnedAbout = (piece: Piece, pivot: Vector, turn: Quaternion): Pick<Piece, 'position' | 'rotation'> => ({
  position: roundVector(add(pivot, rotate(turn, subtract(piece.position, pivot))), 0.001),
  rotation: roundVector(toRotator(multiply(turn, fromRotator(piece.rotation))), 0.1),
});

export interface SightLine {
  readonly from: Vector;
  readonly direction: Vector;
  /** cm. Meshes are cut away above this height, so the eye passes through them there. */
  readonly roof?: number | null;
}

/** cm */
const SIGHT = 200_000;

function hitOn(level: Level, { list, index, bounds }: Piece, sweep: Sweep): Hit | null {
  if (list === 'boxes') return bounds ? sweepShape(boxShape('', bounds), sweep) : null;
  const placed = level.meshes?.[index];
  return placed?.mesh ? worldOf({ ...OPEN_AIR, meshes: [placed] }).sweep(sweep) : null;
}

export interface PieceHit {
  readonly piece: Piece;
  readonly point: Vector;
  readonly normal: Vector;
}

/** What a line of sight meets first. Glass counts only where nothing solid lies behind it. */
export function pieceAlong(level: Level, { from, direction, roof = null }: SightLine): PieceHit | undefined {
  const toRoof = roof !== null && from[2] > roof && direction[2] < 0 ? (roof - from[2]) / direction[2] : 0;
  const [nearest] = piecesOf(level)
    .flatMap((piece) => {
      const skipped = piece.list === 'meshes' ? toRoof : 0;
      const hit = hitOn(level, piece, {
        from: addScaled(from, direction, skipped),
        delta: scale(direction, SIGHT),
        radius: 0,
      });
      return hit ? { piece, normal: hit.normal, away: skipped + hit.fraction * SIGHT } : [];
    })
    .sort((a, b) => Number(a.piece.seeThrough) - Number(b.piece.seeThrough) || a.away - b.away);
  return nearest && { piece: nearest.piece, point: addScaled(from, direction, nearest.away), normal: nearest.normal };
}

/** Cosine. A steeper surface is a wall, and nothing stands on it. */
const WALKABLE = 0.7;
/** cm. Ground that is further than this from the action is only the horizon. */
const HORIZON = 20_000;

/**
 * The ground that a line of sight points at: what it meets, or the foot of a wall. Looking level or up, it is below
 * where the line passes nearest to `action`.
 */
export function groundAlong(level: Level, sight: SightLine, action: Vector): Vector {
  const { from, direction } = sight;
  const met = pieceAlong(level, sight);
  if (met && !met.piece.seeThrough && (!level.floor || met.point[2] >= 0)) {
    if (met.normal[2] >= WALKABLE) return met.point;
    const before = addScaled(met.point, met.normal, 1);
    return [before[0], before[1], groundBelow(worldOf(level), before) ?? 0];
  }
  const toAction = Math.max(0, dot(subtract(action, from), direction));
  const toPlane = -from[2] / direction[2];
  const [x, y] = addScaled(from, direction, toPlane > 0 && toPlane < toAction + HORIZON ? toPlane : toAction);
  return [x, y, 0];
}
