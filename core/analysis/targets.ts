import type { Target } from '../document/document';
import { decimalsOf, formatMeasure } from '../fields/format';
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

/** Half of the last digit that is shown. A target with equal bounds is met by what reads the same. */
function halfDigitOf(metric: Metric | undefined): number {
  if (metric?.isShare) return 0.0005;
  return 0.5 / 10 ** (metric ? decimalsOf(metric.unit, metric.small) : 1);
}

function marginOf({ min = -Infinity, max = Infinity }: Target, metric: Metric | undefined, value: number): number {
  const isExactly = min === max && Math.abs(value - min) <= halfDigitOf(metric);
  return isExactly ? 0 : Math.min(value - min, max - value);
}

/** Null is a thing that did not occur. */
export function isMetBy(target: Target, metric: Metric | undefined, value: number | null): boolean {
  if (target.never) return value === null || (value === 0 && zeroIsNever(metric));
  // What never happens comes after any time.
  if (value === null) return Boolean(metric?.isDeadline) && (target.max ?? Infinity) === Infinity;
  return marginOf(target, metric, value) >= 0;
}

export function judge(target: Target, metric: Metric | undefined, metrics: Metrics): Verdict {
  const value = metrics[target.metric] ?? null;
  const margin = target.never || value === null ? null : marginOf(target, metric, value);
  return { ...target, value, met: isMetBy(target, metric, value), margin };
}

export const formatMetric = (metric: Metric, value: number | null): string =>
  value === null
    ? 'none'
    : metric.isShare
      ? `${Number((100 * value).toFixed(1))}%`
      : formatMeasure(value, metric.unit, metric.small);

/** Such as “Explodes inside the room”: the metric's label says it all. */
export const keepsMargin = ({ min, max }: Target, metric: Metric): boolean =>
  Boolean(metric.isMargin) && min === 0 && max === undefined;

/** `First contact from 18.00 m to 22.00 m` */
export function describeTarget(target: Target, metric: Metric): string {
  const { min, max, never } = target;
  if (never) return `${metric.label}: never`;
  if (keepsMargin(target, metric)) return metric.label;
  const [low, high] = [min, max].map((bound) => (bound === undefined ? undefined : formatMetric(metric, bound)));
  if (low && high) return low === high ? `${metric.label} of ${low}` : `${metric.label} from ${low} to ${high}`;
  return `${metric.label} ${low ? `at least ${low}` : `at most ${high}`}`;
}

/** `17.32 m, 0.68 m short` */
export function describeVerdict({ value, met, margin, min }: Verdict, metric: Metric): string {
  if (value === null || (met && margin === null)) return 'It does not occur';
  if (margin === null) return `It occurs: ${formatMetric(metric, value)}`;
  const by = formatMetric(metric, Math.abs(margin));
  const how = met
    ? margin === 0
      ? 'at its bound'
      : `${by} to spare`
    : `${by} ${min !== undefined && value < min ? 'short' : 'over'}`;
  return metric.isMargin && min === 0 ? how : `${formatMetric(metric, value)}, ${how}`;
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
