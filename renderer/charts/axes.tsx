import { cross, range } from 'd3-array';
import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from 'd3-scale';
import { type ReactNode, useRef } from 'react';
import type { Range } from '#core/fields/field';
import { useIsDragging } from '../ui/drag';
import type { Size } from '../ui/use-size';
import { CHARACTER_WIDTH } from './captions';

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

const scaleOf = ({ domain, isLog }: Axis, pixels: Range): Scale => (isLog ? scaleLog : scaleLinear)(domain, pixels);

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

function equalise(scales: readonly Scale[]): void {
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
function ticksAlong(scale: Scale, axis: Axis, count: number): Tick[] {
  const { unit, per = 1, whole } = axis;
  return ticksOf(scale, axis, count)
    .filter((value) => !whole || Number.isInteger(value))
    .map((value, index, all) => ({
      pixel: scale(value),
      text: compact.format(value / per + 0) + (index === all.length - 1 ? unit : ''),
    }));
}

interface Frame extends Size {
  readonly across: Axis;
  readonly up: Axis;
  readonly trueShape: boolean | undefined;
}

/** The scales and the ticks of a plot of this size. */
export function layOutPlot({ across, up, width, height, trueShape }: Frame) {
  // The last tick carries the unit, and needs room for it.
  const right = Math.max(MARGIN.left + 1, width - Math.max(MARGIN.right, across.unit.length * CHARACTER_WIDTH));
  const bottom = Math.max(MARGIN.top + 1, height - MARGIN.bottom);
  const [xTicks, yTicks] = [Math.max(2, width / 60), Math.max(2, height / 40)];
  const [x, y] = [scaleOf(across, [MARGIN.left, right]), scaleOf(up, [bottom, MARGIN.top])];
  if (trueShape) equalise([x, y]);
  else if (!up.isLog) y.nice(yTicks);
  return { x, y, right, bottom, rows: ticksAlong(y, up, yTicks), columns: ticksAlong(x, across, xTicks) };
}

/** An end that the data passes in a drag moves on by this share of the axis, so that it need not move at every step. */
const HEADROOM = 0.25;
/** The axis closes in on data that has shrunk to this share of it. */
const LEAST_FILL = 0.3;

/** The range to show in a drag, after `held`. */
export function heldDomain(held: Range, { domain: [from, to], isLog }: Axis): Range {
  if (to - from < LEAST_FILL * (held[1] - held[0])) return [from, to];
  const room = HEADROOM * (to - from);
  const low = isLog ? from * (1 - HEADROOM) : from - room;
  return [from < held[0] ? low : held[0], to > held[1] ? to + room : held[1]];
}

/**
 * An axis stands still during a drag. One that fitted the data at each step would move, and the curve would not.
 * While the pointer holds a mark of the chart itself, the axis `isFixed`, or the mark would slip from under it.
 */
export function useHeldAxis(axis: Axis, isFixed = false): Axis {
  const held = useRef(axis.domain);
  const isDragging = useIsDragging();
  if (!isFixed) held.current = isDragging ? heldDomain(held.current, axis) : axis.domain;
  return { ...axis, domain: held.current };
}

export function Grid({ rows, columns, right, bottom }: Omit<ReturnType<typeof layOutPlot>, 'x' | 'y'>): ReactNode {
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
}
