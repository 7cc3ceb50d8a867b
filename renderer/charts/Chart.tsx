import { Legend, LegendContext, useLegend } from './legend';
import './chart.css';

import { type PointerEvent, type ReactNode, useId, useState } from 'react';

import { trackDrag } from '../ui/drag';
import type { Gesture } from '../ui/NumberInput';
import { useSize } from '../ui/use-size';
import type { Work } from '../workers/use-study';
import { type Axis, equalise, Grid, MARGIN, type Scale, scaleOf, ticksAlong } from './axes';
import { CHARACTER_WIDTH } from './captions';
import { Progress } from './Progress';

// SVG on d3's scales. A time-series library such as uPlot needs ascending x, and a bouncing path doubles back.

export type Point = readonly [x: number, y: number];

export interface Scales {
  readonly x: Scale;
  readonly y: Scale;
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
  readonly picking?: Omit<Gesture<number>, 'enter'>;
  children(scales: Scales): ReactNode;
}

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
    picking.preview(xAt(event, plot));
    trackDrag(event, { move: (now) => picking.preview(xAt(now, plot)), end: picking.commit, cancel: picking.cancel });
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
          <Grid
            rows={ticksAlong(y, up, yTicks)}
            columns={ticksAlong(x, across, xTicks)}
            right={right}
            bottom={bottom}
          />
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
