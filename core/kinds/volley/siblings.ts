import { boundsOf, capsuleShape } from '../../collision/shapes';
import { sweepShape } from '../../collision/sweep';
import { type PathPoint, pointAlong, positionAt } from '../../flight/trace';
import { AXES, distance, subtract, type Vector } from '../../math/vector';
import { type Budget, STEPS } from '../budget';
import type { End } from './detector';
import { type FlyingShot, flyToEnd, type Shot } from './shot';

/** A shot, and the stretch of its exact path around the present tick. Nothing earlier is kept. */
interface Track {
  readonly shot: FlyingShot;
  readonly points: PathPoint[];
  end: End | null;
}

interface Mover {
  readonly track: Track;
  /** Its exact path in this tick, with any bounces. */
  readonly path: readonly PathPoint[];
  /** Where it is just now: at the tick's start until it has moved, and then at its end. */
  at: Vector;
  alive: boolean;
  /** Its place in this tick's order along an axis. */
  rank: number;
}

/**
 * Flies the shots of one volley together, and ends each that runs into another. As in the game they move one after
 * another in each tick, so of shots that share a muzzle, all die but the last. Until it is blocked, a shot flies just
 * as it would alone.
 */
export function flyWithSiblings(
  shots: readonly FlyingShot[],
  radius: number,
  tickRate: number,
  budget: Budget,
): Shot[] {
  const tracks = shots.map((shot): Track => ({ shot, points: [shot.start], end: null }));
  const firedAt = shots[0]?.start.t ?? 0;
  let flying = tracks;
  for (let tick = 0; ; tick++) {
    const [from, to] = [firedAt + tick / tickRate, firedAt + (tick + 1) / tickRate];
    const movers = flying.map((track) => moverOf(track, from, to)).filter((mover) => mover !== null);
    if (movers.length < 2) return tracks.map(({ shot, end }) => (end ? shot.finish(end) : flyToEnd(shot)));

    const neighboursOf = neighbourFinder(movers, radius, budget);
    for (const mover of movers) {
      const { track, path } = mover;
      budget.spend(STEPS.siblingTick);
      const block = firstBlock(path, () => neighboursOf(mover), radius);
      if (block) track.end = { ...block, reason: 'sibling' };
      mover.at = path.at(-1)?.position ?? mover.at;
      mover.alive = !block && (track.end?.t ?? Infinity) > to;
    }
    flying = movers.filter(({ alive }) => alive).map(({ track }) => track);
  }
}

/** Flies a shot past the end of a tick, so that an end on that very tick is known. Null if it ended before the tick. */
function moverOf(track: Track, from: number, to: number): Mover | null {
  const { shot, points } = track;
  while (!track.end && (points.at(-1)?.t ?? 0) <= to) track.end = shot.step((point) => points.push(point));
  if (track.end && track.end.t <= from) return null;
  while ((points[1]?.t ?? Infinity) <= from) points.shift();

  const until = Math.min(to, track.end?.t ?? to);
  const at = positionAt(points, from);
  const bounces = points.filter(({ t }) => from < t && t < until);
  const path = [{ t: from, position: at }, ...bounces, { t: until, position: positionAt(points, until) }];
  return { track, path, at, alive: true, rank: 0 };
}

/** Sorted along the axis that they are most spread on, a shot need only look at a short run of the others. */
function neighbourFinder(movers: readonly Mover[], radius: number, budget: Budget): (mover: Mover) => Iterable<Mover> {
  const { min, max } = boundsOf(movers.map(({ at }) => at));
  const axis = AXES.reduce((widest, next) => (max[next] - min[next] > max[widest] - min[widest] ? next : widest));
  let travel = 0;
  for (const { at, path } of movers)
    for (const { position } of path) travel = Math.max(travel, Math.abs(position[axis] - at[axis]));
  const reach = 2 * radius + 2 * travel;
  const sorted = movers.map((mover) => ({ mover, place: mover.at[axis] })).sort((a, b) => a.place - b.place);
  for (const [rank, { mover }] of sorted.entries()) mover.rank = rank;

  return function* (mover) {
    for (const direction of [1, -1]) {
      for (let next = mover.rank + direction; ; next += direction) {
        const other = sorted[next];
        if (!other || Math.abs(other.place - mover.at[axis]) > reach) break;
        budget.spend(2 * STEPS.boundsTest);
        if (other.mover.alive) yield other.mover;
      }
    }
  };
}

/** Where a path first touches another shot. */
function firstBlock(path: readonly PathPoint[], others: () => Iterable<Mover>, radius: number): PathPoint | null {
  for (const [index, from] of path.entries()) {
    const to = path[index + 1];
    const fraction = to ? blockedFraction(from.position, to.position, others(), radius) : null;
    if (to && fraction !== null) return pointAlong(from, to, fraction);
  }
  return null;
}

function blockedFraction(at: Vector, to: Vector, others: Iterable<Mover>, radius: number): number | null {
  const sweep = { from: at, delta: subtract(to, at), radius };
  const reach = distance(at, to) + 2 * radius;
  let first: number | null = null;
  for (const other of others) {
    const gap = distance(at, other.at);
    if (gap < 2 * radius) return 0;
    if (gap <= reach)
      first = sweepShape(capsuleShape('', other.at, other.at, radius), sweep, first ?? 1)?.fraction ?? first;
  }
  return first;
}
