import { boundsOf, capsuleShape } from '../../collision/shapes';
import { sweepShape } from '../../collision/sweep';
import { type PathPoint, positionAt } from '../../flight/trace';
import { AXES, distance, subtract, type Vector } from '../../math/vector';
import type { Shot } from './shot';

interface Mover {
  readonly index: number;
  /** Where it is just now: at the tick's start until it has moved, and then at its end. */
  at: Vector;
  readonly to: Vector;
  alive: boolean;
}

/**
 * Ends each shot of one volley that runs into another. As in the game they move one after another in each tick, so
 * of shots that share a muzzle, all die but the last. Until it is blocked, a shot flies just as it would alone.
 */
export function blockSiblings(alone: readonly Shot[], radius: number, tickRate: number): Shot[] {
  const shots = [...alone];
  const firedAt = shots[0]?.firedAt ?? 0;
  for (let tick = 0; ; tick++) {
    const [start, end] = [firedAt + tick / tickRate, firedAt + (tick + 1) / tickRate];
    const movers = shots.flatMap(({ path, end: { t } }, index): Mover[] =>
      t > start ? [{ index, at: positionAt(path, start), to: positionAt(path, end), alive: true }] : [],
    );
    if (movers.length < 2) return shots;

    const neighboursOf = neighbourFinder(movers, radius);
    for (const mover of movers) {
      const shot = shots[mover.index];
      if (!shot) continue;
      const fraction = firstBlock(mover, neighboursOf(mover), radius);
      mover.at = mover.to;
      mover.alive = fraction === null && shot.end.t > end;
      if (fraction !== null)
        shots[mover.index] = cutShort(shot, start + fraction * (Math.min(end, shot.end.t) - start));
    }
  }
}

/** Sorted along the axis that they are most spread on, a shot need only look at a short run of the others. */
function neighbourFinder(movers: readonly Mover[], radius: number): (mover: Mover) => Iterable<Mover> {
  const { min, max } = boundsOf(movers.map(({ at }) => at));
  const axis = AXES.reduce((widest, next) => (max[next] - min[next] > max[widest] - min[widest] ? next : widest));
  const reach = 2 * radius + 2 * movers.reduce((most, { at, to }) => Math.max(most, Math.abs(to[axis] - at[axis])), 0);
  const sorted = movers.map((mover) => ({ mover, place: mover.at[axis] })).sort((a, b) => a.place - b.place);
  const ranks = new Map(sorted.map(({ mover }, rank) => [mover, rank]));

  return function* (mover) {
    const rank = ranks.get(mover) ?? 0;
    for (const direction of [1, -1]) {
      for (let next = rank + direction; ; next += direction) {
        const other = sorted[next];
        if (!other || Math.abs(other.place - mover.at[axis]) > reach) break;
        if (other.mover.alive) yield other.mover;
      }
    }
  };
}

function firstBlock({ at, to }: Mover, others: Iterable<Mover>, radius: number): number | null {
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

function cutShort(shot: Shot, t: number): Shot {
  const point: PathPoint = { t, position: positionAt(shot.path, t) };
  const impacts = shot.impacts.filter((impact) => impact.t < t);
  return {
    ...shot,
    impacts,
    hits: impacts.map(({ dummy }) => dummy),
    end: { ...point, reason: 'sibling' },
    path: [...shot.path.filter((earlier) => earlier.t < t), point],
  };
}
