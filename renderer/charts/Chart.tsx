import { clamp } from '#core/math/scalar';
import { dragPointer, type Setter } from '../ui/drag';
import { useSameData } from '../ui/use-steady';
import { Legend, LegendContext, useLegend } from './legend';
import { ScalesContext } from './marks';
import './chart.css';

import {
  type ComponentProps,
  createContext,
  type PointerEvent,
  type ReactNode,
  use,
  useId,
  useMemo,
  useRef,
  useState,
} from 'react';
import { steady } from '../ui/steady';

import { useSize } from '../ui/use-size';
import type { Work } from '../workers/use-study';
import { type Axis, Grid, layOutPlot, MARGIN, useHeldAxis } from './axes';
import { type CurveEditing, CurveKeys } from './CurveKeys';
import { Progress } from './Progress';

// SVG on d3's scales. A time-series library such as uPlot needs ascending x, and a bouncing path doubles back.

export const METRES = { unit: ' m', per: 100 } as const;

interface Props {
  readonly title: string;
  readonly x: Axis;
  readonly y: Axis;
  /** A finding, beside the title. */
  readonly note?: string;
  /** The job that computes it. Until that is done, what is plotted is dimmed as out of date. */
  readonly work?: Work;
  /** It is out of date for another reason. */
  readonly isStale?: boolean;
  /** Figures that go under the plot. */
  readonly footer?: ReactNode;
  /** Widens one axis, so that a metre is as long on both. */
  readonly trueShape?: boolean;
  /** What to say, in place of the title, of the x under the pointer. */
  describe?(x: number): string;
  /** Makes the chart a control: pressing or dragging picks an x. */
  readonly picking?: Setter<number>;
  /** A curve that its marks show, and whose keys can then be dragged, added and removed on it. */
  readonly editing?: CurveEditing;
  /** Its marks. */
  readonly children: ReactNode;
}

type ChartContents = Pick<Props, 'children' | 'footer' | 'describe' | 'note' | 'editing'>;

const ContentsContext = createContext<ChartContents>({ children: null });

const Marks = (): ReactNode => use(ContentsContext).children;
const Footer = (): ReactNode => use(ContentsContext).footer;
const Described = ({ at }: { readonly at: number }): ReactNode => use(ContentsContext).describe?.(at);

function Note(): ReactNode {
  const { note } = use(ContentsContext);
  return (
    <span className="clip figures chart-data chart-note" title={note}>
      {note}
    </span>
  );
}

function Keys(props: Omit<ComponentProps<typeof CurveKeys>, keyof CurveEditing>): ReactNode {
  const { editing } = use(ContentsContext);
  return editing && <CurveKeys {...editing} {...props} />;
}

/** At most steps of a drag only its contents change. They go past its frame, which then does not render. */
export function Chart({ x, y, children, footer, describe, note, editing, picking, ...rest }: Props): ReactNode {
  const [isGripped, setGripped] = useState(false);
  return (
    <ContentsContext value={{ children, footer, describe, note, editing }}>
      <ChartFrame
        {...rest}
        x={useHeldAxis(x, isGripped)}
        y={useHeldAxis(y, isGripped)}
        hasNote={Boolean(note)}
        hasKeys={editing !== undefined}
        hasFooter={Boolean(footer)}
        isDescribed={describe !== undefined && !isGripped}
        picking={picking && (() => picking)}
        onGrip={setGripped}
      />
    </ContentsContext>
  );
}

interface ChartFrameProps extends Omit<Props, keyof ChartContents | 'picking'> {
  readonly hasNote: boolean;
  readonly hasKeys: boolean;
  readonly hasFooter: boolean;
  readonly isDescribed: boolean;
  picking?(): Setter<number>;
  onGrip(isGripped: boolean): void;
}

const ChartFrame = steady(function ChartFrame({
  title,
  x: across,
  y: up,
  work,
  isStale = false,
  trueShape,
  hasNote,
  hasKeys,
  hasFooter,
  isDescribed,
  picking,
  onGrip,
}: ChartFrameProps): ReactNode {
  const [measure, { width, height }] = useSize();
  const [hovered, setHovered] = useState<number | null>(null);
  const clip = useId();
  const [keys, enterKey] = useLegend();
  // Asking for it at each move of the pointer would lay the page out a second time.
  const left = useRef(0);
  const frame = useSameData({ across, up, width, height, trueShape });
  const { scales, right, bottom, grid } = useMemo(() => {
    const { x, y, ...plot } = layOutPlot(frame);
    const grid = (
      <>
        <clipPath id={clip}>
          <rect x={MARGIN.left - 4} y={0} width={plot.right - MARGIN.left + 10} height={plot.bottom + 4} />
        </clipPath>
        <Grid {...plot} />
      </>
    );
    return { scales: { x, y }, ...plot, grid };
  }, [frame, clip]);
  const { x } = scales;
  const xAt = ({ clientX }: { clientX: number }): number => x.invert(clamp(clientX - left.current, MARGIN.left, right));

  function locate({ currentTarget }: PointerEvent): void {
    left.current = currentTarget.getBoundingClientRect().left;
  }

  /** A drag hears the pointer first. Moving the cursor from there renders it with the step, and not after it. */
  function follow(event: { clientX: number }): number {
    if (isDescribed) setHovered(xAt(event));
    return xAt(event);
  }

  function press(event: PointerEvent): void {
    locate(event);
    // A press on a curve’s keys is their own.
    if (!(event.target instanceof Element && event.target.closest('[role="img"]'))) setHovered(null);
    else if (picking && event.button === 0) dragPointer(event, picking(), follow).move(xAt(event));
  }

  return (
    <figure
      className="chart"
      aria-label={title}
      aria-busy={isStale || (work !== undefined && work.progress !== 'done')}
    >
      <figcaption>
        <div className="chart-caption">
          <span className="grow clip figures">{hovered === null ? title : <Described at={hovered} />}</span>
          {hovered === null && hasNote && <Note />}
        </div>
      </figcaption>
      <Legend keys={keys} />
      {work && <Progress name={title} work={work} />}
      <div
        ref={measure}
        className="chart-plot"
        data-picks={picking !== undefined}
        onPointerEnter={locate}
        onPointerMove={(event) => event.defaultPrevented || follow(event)}
        onPointerLeave={() => setHovered(null)}
        onPointerDown={press}
      >
        <div className="chart-sheet">
          <svg role="img" aria-label={title}>
            {grid}
            <g className="chart-data" clipPath={`url(#${clip})`}>
              <ScalesContext value={scales}>
                <LegendContext value={enterKey}>
                  <Marks />
                </LegendContext>
              </ScalesContext>
            </g>
            {hovered !== null && (
              <line className="chart-cursor" x1={x(hovered)} x2={x(hovered)} y1={MARGIN.top} y2={bottom} />
            )}
          </svg>
        </div>
        {hasKeys && width > 0 && <Keys scales={scales} onGrip={onGrip} />}
      </div>
      {hasFooter && (
        <div className="chart-data">
          <Footer />
        </div>
      )}
    </figure>
  );
});
