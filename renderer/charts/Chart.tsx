import { Legend, LegendContext, useLegend } from './legend';
import './chart.css';
import { cross, range } from 'd3-array';
import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from 'd3-scale';
import { type PointerEvent, type ReactNode, useId, useState } from 'react';
import type { Range } from '#core/fields/field';
import { type DragHandlers, trackDrag } from '../ui/drag';
import { useSize } from '../ui/use-size';
import type { Work } from '../workers/use-study';
import { CHARACTER_WIDTH } from './captions';
import { Progress } from './Progress';

// SVG on d3's scales. A time-series library such as uPlot needs ascending x, and a bouncing path doubles back.

export type Point = readonly [x: number, y: number];

export interface Scales {
  readonly x: ScaleContinuousNumeric<number, number>;
  readonly y: ScaleContinuousNumeric<number, number>;
}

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

export const METRES = { unit: ' m', per: 100 } as const;

interface Props {
  readonly title: string;
  readonly x: Axis;
  readonly y: Axis;
  /** A finding, beside the title. */
  readonly note?: string;
  /** The job that computes it. Until that is done, what is plotted is dimmed as out of date. */
  readonly work?: Work;
  /** Figures that go under the plot. */
  readonly footer?: ReactNode;
  /** Widens one axis, so that a metre is as long on both. */
  readonly trueShape?: boolean;
  /** What to say, in place of the title, of the x under the pointer. */
  describe?(x: number): string;
  /** Makes the chart a control: pressing or dragging picks an x. */
  readonly picking?: Omit<DragHandlers, 'move'> & { pick(x: number): void };
  children(scales: Scales): ReactNode;
}

/** px */
const MARGIN = { top: 8, right: 16, bottom: 18, left: 44 };

export function Chart({
  title,
  x: across,
  y: up,
  note,
  work,
  trueShape,
  footer,
  describe,
  picking,
  children,
}: Props): ReactNode {
  const [measure, { width, height }] = useSize();
  const [hovered, setHovered] = useState<number | null>(null);
  const clip = useId();
  const [keys, enterKey] = useLegend();
  // The last tick carries the unit, and needs room for it.
  const [right, bottom] = [
    Math.max(MARGIN.left + 1, width - Math.max(MARGIN.right, across.unit.length * CHARACTER_WIDTH)),
    Math.max(MARGIN.top + 1, height - MARGIN.bottom),
  ];
  const [xTicks, yTicks] = [Math.max(2, width / 60), Math.max(2, height / 40)];
  const x = scaleOf(across, [MARGIN.left, right]);
  const y = scaleOf(up, [bottom, MARGIN.top]);
  if (trueShape) equalise([x, y]);
  else if (!up.isLog) y.nice(yTicks);

  function xAt(event: { clientX: number }, plot: Element): number {
    return x
      .copy()
      .clamp(true)
      .invert(event.clientX - plot.getBoundingClientRect().left);
  }

  function press(event: PointerEvent): void {
    if (!picking || event.button !== 0) return;
    const plot = event.currentTarget;
    picking.pick(xAt(event, plot));
    trackDrag(event, { ...picking, move: (now) => picking.pick(xAt(now, plot)) });
  }

  return (
    <figure className="chart" aria-label={title} aria-busy={work !== undefined && work.progress !== 'done'}>
      <figcaption>
        <span className="grow clip figures">{hovered === null ? title : describe?.(hovered)}</span>
        {hovered === null && note && (
          <span className="clip figures chart-data chart-note" title={note}>
            {note}
          </span>
        )}
      </figcaption>
      <Legend keys={keys} />
      {work && <Progress name={title} work={work} />}
      <div
        ref={measure}
        className="chart-plot"
        data-picks={picking !== undefined}
        onPointerMove={(event) => describe && setHovered(xAt(event, event.currentTarget))}
        onPointerLeave={() => setHovered(null)}
        onPointerDown={press}
      >
        <svg role="img" aria-label={title}>
          <clipPath id={clip}>
            <rect x={MARGIN.left - 4} y={0} width={right - MARGIN.left + 10} height={bottom + 4} />
          </clipPath>
          {labelled(ticksOf(y, up, yTicks), up).map(([value, text]) => (
            <g key={value} className="chart-axis" transform={`translate(0 ${y(value)})`}>
              <line x1={MARGIN.left} x2={right} />
              <text x={MARGIN.left - 6} dy="0.35em" textAnchor="end">
                {text}
              </text>
            </g>
          ))}
          {labelled(ticksOf(x, across, xTicks), across).map(([value, text]) => (
            <g key={value} className="chart-axis" transform={`translate(${x(value)})`}>
              <line y1={MARGIN.top} y2={bottom} />
              <text y={bottom + 13} textAnchor="middle">
                {text}
              </text>
            </g>
          ))}
          <g className="chart-data" clipPath={`url(#${clip})`}>
            <LegendContext value={enterKey}>{children({ x, y })}</LegendContext>
          </g>
          {hovered !== null && (
            <line className="chart-cursor" x1={x(hovered)} x2={x(hovered)} y1={MARGIN.top} y2={bottom} />
          )}
        </svg>
      </div>
      {footer && <div className="chart-data">{footer}</div>}
    </figure>
  );
}

const scaleOf = ({ domain, isLog }: Axis, pixels: Range): Scales['x'] =>
  (isLog ? scaleLog : scaleLinear)(domain, pixels);

/** On a logarithmic axis: each power of ten, and twice and five times that where there is room. */
function ticksOf(scale: Scales['x'], { isLog }: Axis, count: number): number[] {
  if (!isLog) return scale.ticks(count);
  const [from = 1, to = 1] = scale.domain();
  const decades = range(Math.floor(Math.log10(from)), Math.ceil(Math.log10(to)) + 1);
  const [fine = [], coarse = []] = [[1, 2, 5], [1]].map((digits) =>
    cross(decades, digits, (decade, digit) => digit * 10 ** decade).filter((tick) => tick >= from && tick <= to),
  );
  return fine.length <= 2 * count || coarse.length < 2 ? fine : coarse;
}

function equalise(scales: readonly Scales['x'][]): void {
  const spanOf = ([from = 0, to = 0]: readonly number[]): number => Math.abs(to - from);
  const perPixel = Math.max(...scales.map((scale) => spanOf(scale.domain()) / spanOf(scale.range())));
  for (const scale of scales) {
    const [low = 0, high = 0] = scale.domain();
    const extra = (perPixel * spanOf(scale.range()) - (high - low)) / 2;
    scale.domain([low - extra, high + extra]);
  }
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 4 });

/** The last tick carries the unit. */
const labelled = (ticks: readonly number[], { unit, per = 1, whole }: Axis): [number, string][] =>
  ticks
    .filter((value) => !whole || Number.isInteger(value))
    .map((value, index, all) => [value, compact.format(value / per + 0) + (index === all.length - 1 ? unit : '')]);
