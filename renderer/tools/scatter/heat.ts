import { quantile } from 'd3-array';
import type { Vector } from '#core/math/vector';

export interface Heat {
  /** cm */
  readonly size: number;
  readonly cells: readonly { readonly center: Vector; readonly count: number }[];
  readonly most: number;
}

/** cm. A cell's side is the first of these that leaves the bulk of the ends at most so many cells across. */
const SIZES = [10, 25, 50, 100, 200, 500, 1000, 5000];
/** cm. Ends within one storey share a cell. */
const STOREY = 150;

/** Counts ends, which are X, Y, Z and a run's number, into squares. Each lies at the mean height of its own. */
export function heatOf(batches: readonly Float32Array[], across: number): Heat {
  const ends = batches.flatMap((numbers) =>
    Array.from(
      { length: numbers.length / 4 },
      (_, end) => [...numbers.subarray(4 * end, 4 * end + 3)] as unknown as Vector,
    ),
  );
  const spanOn = (axis: 0 | 1): number =>
    (quantile(ends, 0.95, (end) => end[axis]) ?? 0) - (quantile(ends, 0.05, (end) => end[axis]) ?? 0);
  const span = Math.max(spanOn(0), spanOn(1));
  const size = SIZES.find((side) => span / side <= across) ?? Math.max(...SIZES);

  const sums = new Map<string, { x: number; y: number; heights: number; count: number }>();
  for (const end of ends) {
    const [x, y] = [(Math.floor(end[0] / size) + 0.5) * size, (Math.floor(end[1] / size) + 0.5) * size];
    const key = `${x} ${y} ${Math.floor(end[2] / STOREY)}`;
    const sum = sums.get(key) ?? { x, y, heights: 0, count: 0 };
    sums.set(key, { x, y, heights: sum.heights + end[2], count: sum.count + 1 });
  }
  const cells = [...sums.values()].map(({ x, y, heights, count }) => ({
    center: [x, y, heights / count] as const,
    count,
  }));
  return { size, cells, most: cells.reduce((most, { count }) => Math.max(most, count), 1) };
}
