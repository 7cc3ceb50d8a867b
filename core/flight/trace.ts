import { lerp, type Vector, ZERO } from '../math/vector';
import { MIN_STEP } from '../tolerances';

export interface PathPoint {
  readonly t: number;
  readonly position: Vector;
}

export interface Sample extends PathPoint {
  readonly velocity: Vector;
}

/** When each tick ends. The last one is cut short, to end at exactly `duration`. */
export function tickEnds(duration: number, tickRate: number): number[] {
  const count = Math.max(0, Math.ceil((duration - MIN_STEP) * tickRate));
  return Array.from({ length: count }, (_, tick) => (tick === count - 1 ? duration : (tick + 1) / tickRate));
}

/** The line that was flown. Samples alone would cut the corner at each bounce. */
export const pathOf = (samples: readonly PathPoint[], contacts: readonly PathPoint[]): PathPoint[] =>
  [...samples, ...contacts].sort((a, b) => a.t - b.t);

/** Where a path is at time `t`. It holds its ends. */
export function positionAt(path: readonly PathPoint[], t: number): Vector {
  const next = path.findIndex((point) => point.t > t);
  const [before, after] = next < 0 ? [path.at(-1), undefined] : [path[next - 1], path[next]];
  if (!before || !after) return (before ?? after)?.position ?? ZERO;
  return lerp(before.position, after.position, (t - before.t) / (after.t - before.t));
}
