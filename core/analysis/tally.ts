import type { Target } from '../document/document';
import type { Metric } from '../kinds/kind';
import type { Batch } from './scatter';
import { describeTarget, isMetBy } from './targets';

/** Of the runs in which the thing occurred. With none, all but `count` are null. */
export interface Spread {
  readonly count: number;
  readonly min: number | null;
  readonly p5: number | null;
  readonly median: number | null;
  readonly p95: number | null;
  readonly max: number | null;
}

/** The value at a place in sorted order. It reorders the values, in linear time. */
function select(values: Float64Array, place: number): number {
  let [low, high] = [0, values.length - 1];
  while (low < high) {
    const pivot = values[(low + high) >> 1] as number;
    let [left, right] = [low, high];
    while (left <= right) {
      while ((values[left] as number) < pivot) left++;
      while ((values[right] as number) > pivot) right--;
      if (left > right) break;
      const swapped = values[left] as number;
      values[left++] = values[right] as number;
      values[right--] = swapped;
    }
    if (place <= right) high = right;
    else if (place >= left) low = left;
    else break;
  }
  return values[place] as number;
}

/** Straight between the two nearest values. */
export function percentile(values: Float64Array, share: number): number {
  const place = share * (values.length - 1);
  const below = select(values, Math.floor(place));
  return Number.isInteger(place) ? below : below + (select(values, Math.ceil(place)) - below) * (place % 1);
}

/** One metric of many runs. Most metrics never change within a batch, and are then kept as one value. */
type Piece = Float64Array | { readonly value: number; readonly count: number };

/** Batches, gathered in any order. What is read from it does not depend on that order. */
export interface Tally {
  add(batch: Batch): void;
  names(): string[];
  /** The values of the runs in which the thing occurred. */
  valuesOf(metric: string): Float64Array;
}

export function createTally(): Tally {
  const pieces = new Map<string, Piece[]>();
  let runs = 0;
  return {
    add({ metrics, count }) {
      runs += count;
      for (const [name, column] of Object.entries(metrics)) {
        const [value = Number.NaN] = column;
        const kept = pieces.get(name) ?? [];
        kept.push(column.every((other) => Object.is(other, value)) ? { value, count } : column);
        pieces.set(name, kept);
      }
    },
    names: () => [...pieces.keys()],
    valuesOf(metric) {
      const values = new Float64Array(runs);
      let filled = 0;
      for (const piece of pieces.get(metric) ?? []) {
        if (piece instanceof Float64Array) {
          for (let at = 0; at < piece.length; at++)
            if (!Number.isNaN(piece[at])) values[filled++] = piece[at] as number;
        } else if (!Number.isNaN(piece.value)) {
          values.fill(piece.value, filled, filled + piece.count);
          filled += piece.count;
        }
      }
      return values.subarray(0, filled);
    },
  };
}

export function spreadOf(values: Float64Array): Spread {
  const at = (share: number): number | null => (values.length > 0 ? percentile(values, share) + 0 : null);
  return { count: values.length, min: at(0), p5: at(0.05), median: at(0.5), p95: at(0.95), max: at(1) };
}

export interface TargetShare extends Target {
  readonly says: string;
  /** From 0 to 1. */
  readonly share: number;
}

/** What tells one share from another. Its words cannot: two metrics may have one label, and bounds are rounded. */
const shareKey = ({ metric, min, max, never }: Target): string => JSON.stringify(never ? [metric] : [metric, min, max]);

/** The share of the runs that meets each target, and that keeps within each margin, such as a zone's. */
export function sharesMeeting(
  tally: Tally,
  runs: number,
  metrics: Readonly<Record<string, Metric>>,
  targets: readonly Target[],
): TargetShare[] {
  const margins = Object.entries(metrics).flatMap(([metric, { isMargin }]) => (isMargin ? { metric, min: 0 } : []));
  const shares = [...margins, ...targets].flatMap((target) => {
    const metric = metrics[target.metric];
    if (!metric) return [];
    const values = tally.valuesOf(target.metric);
    const inside = values.reduce((count, value) => count + Number(isMetBy(target, metric, value)), 0);
    const absent = isMetBy(target, metric, null) ? runs - values.length : 0;
    return { ...target, says: describeTarget(target, metric), share: (inside + absent) / runs };
  });
  return [...new Map(shares.map((share) => [shareKey(share), share])).values()];
}
