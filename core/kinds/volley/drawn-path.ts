import type { PathPoint } from '../../flight/trace';

/** Collects the points that a shot is drawn by. How many it keeps depends on the flight so far, never on the lifetime. */
export interface DrawnPath {
  addBounce(point: PathPoint): void;
  /** The end of a tick on a curve. */
  addTick(point: PathPoint): void;
  /** From the start up to this point, which is the last. */
  endingAt(end: PathPoint): PathPoint[];
}

/** Keeps every tick until it has `most`, and then every second one, every fourth one and so on. */
export function createDrawnPath(start: PathPoint, most: number): DrawnPath {
  const bounces: PathPoint[] = [];
  let ticks: PathPoint[] = [];
  let [seen, stride] = [0, 1];
  return {
    addBounce(point) {
      if (bounces.length < 3 * most) bounces.push(point);
    },
    addTick(point) {
      if (seen++ % stride !== 0) return;
      if (ticks.push(point) <= most) return;
      ticks = ticks.filter((_, index) => index % 2 === 0);
      stride *= 2;
    },
    endingAt: ({ t, position }) => [
      start,
      ...[...bounces, ...ticks].filter((point) => point.t < t).sort((a, b) => a.t - b.t),
      { t, position },
    ],
  };
}
