import { createContext, memo, type ReactNode, use } from 'react';
import { sameData } from '#core/base/json';
import { type Tint, tinted } from '../ui/tint';
import type { Scale } from './axes';
import { useLegendKey } from './legend';

// What is drawn inside a Chart. Its scales stay the same until its axes change, so a mark renders only when it would
// look different.

export type Point = readonly [x: number, y: number];

export const ScalesContext = createContext<{ readonly x: Scale; readonly y: Scale } | null>(null);

export function useScales(): { readonly x: Scale; readonly y: Scale } {
  const scales = use(ScalesContext);
  if (!scales) throw new Error('A mark must be inside a Chart.');
  return scales;
}

/** Several times as quick as `toFixed`, and a path has hundreds. */
const px = (pixels: number): number => Math.round(pixels * 10) / 10;

interface CurveProps {
  readonly name: string;
  readonly tint: Tint;
  /** There is a gap at each null. */
  readonly points: readonly (Point | null)[];
  readonly variant?: 'line' | 'wide' | 'dashed' | 'solid';
  /** The area between it and 0 is shaded. */
  readonly filled?: boolean;
}

export const Curve = memo(function Curve({ name, tint, points, variant = 'line', filled }: CurveProps): ReactNode {
  const { x, y } = useScales();
  useLegendKey(points.some(Boolean) ? name : undefined, tint, variant);
  const path = points
    .map((point, index) => (point ? `${points[index - 1] ? 'L' : 'M'}${px(x(point[0]))} ${px(y(point[1]))}` : ''))
    .join('');
  const area = filled && points[0] && `${path}V${px(y(0))}H${px(x(points[0][0]))}`;
  return (
    <>
      {area && <path className="chart-area" style={tinted(tint)} d={area} />}
      <path className={`chart-${variant}`} style={tinted(tint)} d={path} />
    </>
  );
}, sameData);

interface MarkerProps {
  /** One that only picks out a point of a line needs none. */
  readonly name?: string;
  readonly tint: Tint;
  readonly at: Point;
  readonly hollow?: boolean;
}

export const Marker = memo(function Marker({ name, tint, at, hollow }: MarkerProps): ReactNode {
  const { x, y } = useScales();
  useLegendKey(name, tint, 'dot');
  const circle = { cx: x(at[0]), cy: y(at[1]), r: hollow ? 2.5 : 3.5 };
  return <circle className="chart-marker" data-hollow={hollow} style={tinted(tint)} {...circle} />;
}, sameData);

type Plotted = Pick<CurveProps, 'name' | 'tint'> & { readonly points: readonly Point[] };

/** Any number of dots as one element. Those that only pick out points of a line need no name. */
export const Scatter = memo(function Scatter({
  name,
  tint,
  points,
}: Omit<Plotted, 'name'> & Pick<MarkerProps, 'name'>): ReactNode {
  const { x, y } = useScales();
  useLegendKey(points.length > 0 ? name : undefined, tint, 'dot');
  const path = points.map((point) => `M${px(x(point[0]))} ${px(y(point[1]))}h0`).join('');
  return <path className="chart-scatter" style={tinted(tint)} strokeWidth={points.length > 100 ? 2.5 : 5.5} d={path} />;
}, sameData);

/** The same curve of other runs. One that is out of date is faint. */
export const GhostCurves = ({ ghosts }: { ghosts: readonly (Plotted & { readonly stale: boolean })[] }): ReactNode =>
  ghosts.map(({ name, tint, stale, points }) => (
    <g key={tint} data-ghost={name} opacity={stale ? 0.3 : 1}>
      <Curve name={name} tint={tint} variant="dashed" points={points} />
    </g>
  ));

/** A dashed line from the bottom of the plot to its top, at the x that is set just now. */
export const Upright = memo(function Upright({ name, at }: { name: string; at: number }): ReactNode {
  const { y } = useScales();
  return <Curve name={name} tint="player" variant="dashed" points={y.domain().map((end) => [at, end])} />;
});

/** A dashed line across the plot. */
export function Threshold({ at, ...mark }: Pick<CurveProps, 'name' | 'tint'> & { at: number }): ReactNode {
  const { x } = useScales();
  return <Curve {...mark} variant="dashed" points={x.domain().map((end) => [end, at])} />;
}
