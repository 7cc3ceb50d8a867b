import { memo, type ReactNode } from 'react';
import { sameData } from '#core/base/json';
import { type Tint, tinted } from '../ui/tint';
import type { Point, Scales } from './Chart';
import { useLegendKey } from './legend';

// What is drawn inside a Chart. Its scales stay the same until its axes change, so a mark renders only when it would
// look different.

interface MarkProps {
  readonly scales: Scales;
  readonly tint: Tint;
}

/** Several times as quick as `toFixed`, and a path has hundreds. */
const px = (pixels: number): number => Math.round(pixels * 10) / 10;

/** A line, with a gap at each null. An area is the fill under a line, and has the same name. */
export const Curve = memo(function Curve({
  scales: { x, y },
  name,
  tint,
  points,
  variant = 'line',
}: MarkProps & {
  name: string;
  points: readonly (Point | null)[];
  variant?: 'line' | 'wide' | 'dashed' | 'area' | 'solid';
}): ReactNode {
  useLegendKey(points.some(Boolean) ? name : undefined, tint, variant === 'area' ? 'line' : variant);
  const path = points.map((point, index) =>
    point ? `${points[index - 1] ? 'L' : 'M'}${px(x(point[0]))} ${px(y(point[1]))}` : '',
  );
  return <path className={`chart-${variant}`} style={tinted(tint)} d={path.join('')} />;
}, sameData);

/** One that only picks out a point of a line needs no name. */
export const Marker = memo(function Marker({
  scales: { x, y },
  name,
  tint,
  at,
  hollow,
}: MarkProps & { name?: string; at: Point; hollow?: boolean }): ReactNode {
  useLegendKey(name, tint, 'dot');
  return (
    <circle
      className="chart-marker"
      data-hollow={hollow}
      style={tinted(tint)}
      cx={x(at[0])}
      cy={y(at[1])}
      r={hollow ? 2.5 : 3.5}
    />
  );
}, sameData);

/** Any number of dots as one element. */
export const Scatter = memo(function Scatter({
  scales: { x, y },
  name,
  tint,
  points,
}: MarkProps & { name: string; points: readonly Point[] }): ReactNode {
  useLegendKey(points.length > 0 ? name : undefined, tint, 'dot');
  const path = points.map((point) => `M${px(x(point[0]))} ${px(y(point[1]))}h0`).join('');
  return <path className="chart-scatter" style={tinted(tint)} strokeWidth={points.length > 100 ? 2.5 : 5.5} d={path} />;
}, sameData);

/** The same curve of other runs. One that is out of date is faint. */
export function GhostCurves({
  scales,
  ghosts,
}: {
  readonly scales: Scales;
  readonly ghosts: readonly {
    readonly name: string;
    readonly tint: Tint;
    readonly stale: boolean;
    readonly points: readonly Point[];
  }[];
}): ReactNode {
  return ghosts.map(({ name, tint, stale, points }) => (
    <g key={tint} data-ghost={name} opacity={stale ? 0.3 : 1}>
      <Curve scales={scales} name={name} tint={tint} variant="dashed" points={points} />
    </g>
  ));
}

/** A dashed line from the bottom of the plot to its top, at the x that is set just now. */
export const Upright = ({ scales, name, at }: Pick<MarkProps, 'scales'> & { name: string; at: number }): ReactNode => (
  <Curve name={name} scales={scales} tint="player" variant="dashed" points={scales.y.domain().map((y) => [at, y])} />
);
