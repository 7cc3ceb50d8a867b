import type { Target } from '../document/document';
import { decimalsOf, formatMeasure, formatShare } from '../fields/format';
import type { Metric, Metrics } from '../kinds/kind';
import { roundTo } from '../math/scalar';

export interface Verdict extends Target {
  readonly value: number | null;
  readonly met: boolean;
  /** In the metric's unit: how far inside the nearer bound, or below 0, how far outside. Null where none applies. */
  readonly margin: number | null;
}

/** Damage of 0, or a count of 0, is a thing that did not occur. */
const zeroIsNever = (metric: Metric | undefined): boolean => metric?.unit === 'hp' || metric?.unit === '';

/** Of a bound's size, or of 1 for a smaller bound. 2.3 + 0.4 is a hair under 2.7, and a long run adds up many such hairs. */
const NOISE = 1e-10;

const noiseAt = (bound: number): number => NOISE * Math.max(1, Math.abs(bound));

/** Half of the last digit that is shown. A target with equal bounds is met by what reads the same. */
function halfDigitOf(metric: Metric | undefined, bound: number): number {
  if (metric?.isShare) return bound === 0 || bound === 1 ? 0 : 0.0005;
  return 0.5 / 10 ** (metric ? decimalsOf(metric.unit, metric.small) : 1);
}

function marginOf({ min = -Infinity, max = Infinity }: Target, metric: Metric | undefined, value: number): number {
  const [margin, bound] = value - min < max - value ? [value - min, min] : [max - value, max];
  const leeway = noiseAt(bound) + (min === max ? halfDigitOf(metric, bound) : 0);
  return Math.abs(margin) <= leeway ? 0 : margin;
}

/** Null is a thing that did not occur. */
export function isMetBy(target: Target, metric: Metric | undefined, value: number | null): boolean {
  if (target.never) return value === null || (Math.abs(value) <= NOISE && zeroIsNever(metric));
  // What never happens comes after any time.
  if (value === null) return Boolean(metric?.isDeadline) && (target.max ?? Infinity) === Infinity;
  return marginOf(target, metric, value) >= 0;
}

export function judge(target: Target, metric: Metric | undefined, metrics: Metrics): Verdict {
  const value = metrics[target.metric] ?? null;
  const margin = target.never || value === null ? null : marginOf(target, metric, value);
  return { ...target, value, met: isMetBy(target, metric, value), margin };
}

const withDecimals = (metric: Metric, value: number, more: number): string =>
  metric.isShare ? formatShare(value, 1 + more) : formatMeasure(value, metric.unit, metric.small, more);

export const formatMetric = (metric: Metric, value: number | null): string =>
  value === null ? 'none' : withDecimals(metric, value, 0);

/** Enough to show any difference that is more than noise. */
const MORE_DECIMALS = [...Array(10).keys()];

/** With the fewest decimals at which it does not read as `other`. */
function formatApart(metric: Metric, value: number, other: number): string {
  const reads = (amount: number, more: number): number => Number.parseFloat(withDecimals(metric, amount, more));
  return withDecimals(metric, value, MORE_DECIMALS.find((more) => reads(value, more) !== reads(other, more)) ?? 0);
}

/** With the decimals that the designer gave it, up to three more than usual. */
function formatBound(metric: Metric, bound: number): string {
  const reads = (more: number): number => Number.parseFloat(withDecimals(metric, bound, more));
  return withDecimals(metric, bound, MORE_DECIMALS.find((more) => reads(more) === reads(3)) ?? 0);
}

/** Such as “Explodes inside the room”: the metric's label says it all. */
export const keepsMargin = ({ min, max }: Target, metric: Metric): boolean =>
  Boolean(metric.isMargin) && min === 0 && max === undefined;

/** `First contact from 18.00 m to 22.00 m` */
export function describeTarget(target: Target, metric: Metric): string {
  const { min, max, never } = target;
  if (never) return `${metric.label}: never`;
  if (keepsMargin(target, metric)) return metric.label;
  const [low, high] = [min, max].map((bound) => (bound === undefined ? undefined : formatBound(metric, bound)));
  if (low && high) return low === high ? `${metric.label} of ${low}` : `${metric.label} from ${low} to ${high}`;
  return `${metric.label} ${low ? `at least ${low}` : `at most ${high}`}`;
}

/** `17.32 m, 0.68 m short` */
export function describeVerdict({ value, met, margin, min }: Verdict, metric: Metric): string {
  if (value === null || (met && margin === null)) return 'It does not occur';
  if (margin === null) return `It occurs: ${formatApart(metric, value, 0)}`;
  const isShort = min !== undefined && value < min;
  const by = formatApart(metric, Math.abs(margin), 0);
  const how = met ? (margin === 0 ? 'at its bound' : `${by} to spare`) : `${by} ${isShort ? 'short' : 'over'}`;
  if (metric.isMargin && min === 0) return how;
  return `${met ? formatMetric(metric, value) : formatApart(metric, value, value + (isShort ? -margin : margin))}, ${how}`;
}

/** Of a metric that is a margin: `No, by 0.68 m` */
export function describeMargin(metric: Metric, value: number): string {
  const margin = marginOf({ metric: '', min: 0 }, metric, value);
  return margin === 0 ? 'Yes, just' : `${margin < 0 ? 'No' : 'Yes'}, by ${formatApart(metric, Math.abs(margin), 0)}`;
}

/** The share by which a new target lets its metric stray. */
const LEEWAY = 0.05;

/** A target that keeps a metric as it is now. */
export function targetAround(name: string, metric: Metric, value: number | null): Target {
  if (value === null) return { metric: name, never: true };
  if (metric.isMargin) return { metric: name, min: 0 };
  if (value === 0) return { metric: name, max: 0 };
  if (metric.unit === '' && Number.isInteger(value)) return { metric: name, min: value, max: value };
  const leeway = Math.abs(value) * LEEWAY;
  const step = 10 ** Math.floor(Math.log10(leeway));
  return { metric: name, min: roundTo(value - leeway, step), max: roundTo(value + leeway, step) };
}

export type TargetForm = 'between' | 'min' | 'max' | 'never';

export const formOf = ({ min, max, never }: Target): TargetForm =>
  never ? 'never' : min === undefined ? 'max' : max === undefined ? 'min' : 'between';

/** A bound that the target lacks starts at its other one. */
export function inForm({ metric, min, max }: Target, form: TargetForm): Target {
  if (form === 'never') return { metric, never: true };
  return { metric, ...(form !== 'max' && { min: min ?? max ?? 0 }), ...(form !== 'min' && { max: max ?? min ?? 0 }) };
}
