import { cross, range } from 'd3-array';
import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from 'd3-scale';
import { memo, type ReactNode } from 'react';
import { sameData } from '#core/base/json';
import type { Range } from '#core/fields/field';

export type Scale = ScaleContinuousNumeric<number, number>;

export interface Axis {
  readonly domain: Range;
  readonly unit: string;
  /** Data to one `unit`: 100 shows centimetres as metres. */
  readonly per?: number;
  /** It counts things, so it has no tick at a fraction. */
  readonly whole?: boolean;
  /** Equal ratios take equal room. Its domain must be above 0. */
  readonly isLog?: boolean;
}

/** px around a plot. */
export const MARGIN = { top: 8, right: 16, bottom: 18, left: 44 };

export const scaleOf = ({ domain, isLog }: Axis, pixels: Range): Scale =>
  (isLog ? scaleLog : scaleLinear)(domain, pixels);

/** On a logarithmic axis: each power of ten, and twice and five times that where there is room. */
function ticksOf(scale: Scale, { isLog }: Axis, count: number): number[] {
  if (!isLog) return scale.ticks(count);
  const [from = 1, to = 1] = scale.domain();
  const decades = range(Math.floor(Math.log10(from)), Math.ceil(Math.log10(to)) + 1);
  const [fine = [], coarse = []] = [[1, 2, 5], [1]].map((digits) =>
    cross(decades, digits, (decade, digit) => digit * 10 ** decade).filter((tick) => tick >= from && tick <= to),
  );
  return fine.length <= 2 * count || coarse.length < 2 ? fine : coarse;
}

export function equalise(scales: readonly Scale[]): void {
  const spanOf = ([from = 0, to = 0]: readonly number[]): number => Math.abs(to - from);
  const perPixel = Math.max(...scales.map((scale) => spanOf(scale.domain()) / spanOf(scale.range())));
  for (const scale of scales) {
    const [low = 0, high = 0] = scale.domain();
    const extra = (perPixel * spanOf(scale.range()) - (high - low)) / 2;
    scale.domain([low - extra, high + extra]);
  }
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 4 });

interface Tick {
  readonly pixel: number;
  readonly text: string;
}

/** About `count` ticks. The last one carries the unit. */
export function ticksAlong(scale: Scale, axis: Axis, count: number): Tick[] {
  const { unit, per = 1, whole } = axis;
  return ticksOf(scale, axis, count)
    .filter((value) => !whole || Number.isInteger(value))
    .map((value, index, all) => ({
      pixel: scale(value),
      text: compact.format(value / per + 0) + (index === all.length - 1 ? unit : ''),
    }));
}

interface Props {
  readonly rows: readonly Tick[];
  readonly columns: readonly Tick[];
  readonly right: number;
  readonly bottom: number;
}

/** It is most of a chart's elements, and changes far less often than the data. */
export const Grid = memo(function Grid({ rows, columns, right, bottom }: Props): ReactNode {
  return (
    <>
      {rows.map(({ pixel, text }, index) => (
        <g key={index} className="chart-axis" transform={`translate(0 ${pixel})`}>
          <line x1={MARGIN.left} x2={right} />
          <text x={MARGIN.left - 6} dy="0.35em" textAnchor="end">
            {text}
          </text>
        </g>
      ))}
      {columns.map(({ pixel, text }, index) => (
        <g key={index} className="chart-axis" transform={`translate(${pixel})`}>
          <line y1={MARGIN.top} y2={bottom} />
          <text y={bottom + 13} textAnchor="middle">
            {text}
          </text>
        </g>
      ))}
    </>
  );
}, sameData);
