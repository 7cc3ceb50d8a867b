import type { Target } from '../document/document';
import type { Metric } from '../kinds/kind';
import type { Batch } from './scatter';
import { describeTarget, isMetBy } from './targets';

/** Reorders the values in linear time, so that none before a place is greater than the one there, and none after it less. */
function select(values: Float64Array, place: number): void {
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
}

/** Gives each of these places, which are in order, the value that sorting would. Each one narrows the search for the rest. */
function selectAll(values: Float64Array, places: readonly number[]): void {
  const middle = places[places.length >> 1];
  if (middle === undefined) return;
  select(values, middle);
  selectAll(
    values.subarray(0, middle),
    places.filter((place) => place < middle),
  );
  selectAll(
    values.subarray(middle + 1),
    places.flatMap((place) => (place > middle ? place - middle - 1 : [])),
  );
}

/** Each is straight between the two nearest values. The shares are in order, and the values are reordered. */
function percentiles(values: Float64Array, shares: readonly number[]): number[] {
  const places = shares.map((share) => share * (values.length - 1));
  selectAll(
    values,
    places.flatMap((place) => [Math.floor(place), Math.ceil(place)]),
  );
  return places.map((place) => {
    const [below, above] = [values[Math.floor(place)] as number, values[Math.ceil(place)] as number];
    return Number.isInteger(place) ? below : below + (above - below) * (place % 1);
  });
}

/** Copies those that are numbers, and returns where they end. */
function copyOccurred(from: Float64Array, to: Float64Array, start: number): number {
  let end = start;
  for (let at = 0; at < from.length; at++) if (!Number.isNaN(from[at])) to[end++] = from[at] as number;
  return end;
}

/** One metric of many runs. Most metrics never change within a batch, and are then kept as one value. */
type MetricChunk = Float64Array | { readonly value: number; readonly count: number };

/** Batches, gathered in any order. What is read from it does not depend on that order. */
export function createTally() {
  const pieces = new Map<string, MetricChunk[]>();
  let runs = 0;
  return {
    add({ metrics, count }: Batch) {
      runs += count;
      for (const [name, column] of Object.entries(metrics)) {
        const [value = Number.NaN] = column;
        const kept = pieces.get(name) ?? [];
        kept.push(column.every((other) => Object.is(other, value)) ? { value, count } : column);
        pieces.set(name, kept);
      }
    },
    names: () => [...pieces.keys()],
    /** The values of the runs in which the thing occurred. */
    valuesOf(metric: string) {
      const values = new Float64Array(runs);
      let filled = 0;
      for (const piece of pieces.get(metric) ?? []) {
        if (piece instanceof Float64Array) filled = copyOccurred(piece, values, filled);
        else if (!Number.isNaN(piece.value)) {
          values.fill(piece.value, filled, filled + piece.count);
          filled += piece.count;
        }
      }
      return values.subarray(0, filled);
    },
  };
}

/** With no values, all but `count` are null. */
export function spreadOf(values: Float64Array) {
  const found = values.length > 0 ? percentiles(values, [0, 0.05, 0.5, 0.95, 1]).map((value) => value + 0) : [];
  const [min = null, p5 = null, median = null, p95 = null, max = null] = found;
  return { count: values.length, min, p5, median, p95, max };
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

export type Tally = ReturnType<typeof createTally>;
