import { MIN_STEP } from '../math/tolerances';
import { lerp, type Vector, ZERO } from '../math/vector';

export interface PathPoint {
  readonly t: number;
  readonly position: Vector;
}

export interface Sample extends PathPoint {
  readonly velocity: Vector;
}

export const tickCount = (duration: number, tickRate: number): number =>
  Math.max(0, Math.ceil((duration - MIN_STEP) * tickRate));

/** When each tick ends. The last one is cut short, to end at exactly `duration`. */
export function tickEnds(duration: number, tickRate: number): number[] {
  const count = tickCount(duration, tickRate);
  return Array.from({ length: count }, (_, tick) => (tick === count - 1 ? duration : (tick + 1) / tickRate));
}

/** The line that was flown. Samples alone would cut the corner at each bounce. */
export const pathOf = (samples: readonly PathPoint[], contacts: readonly PathPoint[]): PathPoint[] =>
  [...samples, ...contacts].sort((a, b) => a.t - b.t);

/** The time and the place at a fraction of a straight segment. */
export const pointAlong = (from: PathPoint, to: PathPoint, fraction: number): PathPoint => ({
  t: from.t + (to.t - from.t) * fraction,
  position: lerp(from.position, to.position, fraction),
});

/** The place of the last entry at or before a time, or 0 if all are later. */
export function indexAt(entries: readonly { readonly t: number }[], t: number): number {
  let [low, high] = [0, entries.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((entries[middle]?.t ?? Infinity) > t) high = middle - 1;
    else low = middle;
  }
  return low;
}

/** Where a path is at time `t`. It holds its ends. */
export function positionAt(path: readonly PathPoint[], t: number): Vector {
  const index = indexAt(path, t);
  const [before, after] = [path[index], path[index + 1]];
  if (!before || !after || before.t > t) return before?.position ?? ZERO;
  return lerp(before.position, after.position, (t - before.t) / (after.t - before.t));
}

/** More than a screen can tell apart. */
const MOST_DRAWN = 4000;

/** The positions to draw of some paths. Each keeps both of its ends. */
export function thinned(paths: readonly (readonly PathPoint[])[]): Vector[][] {
  const stride = Math.ceil(paths.reduce((count, path) => count + path.length, 1) / MOST_DRAWN);
  return paths.map((path) =>
    path.filter((_, index) => index % stride === 0 || index === path.length - 1).map(({ position }) => position),
  );
}
