import { trackPointer } from '../ui/pointer';
import './lanes.css';
import { type PointerEvent, type ReactNode, useLayoutEffect, useRef } from 'react';
import { formatMeasure } from '#core/fields/format';
import { CHARACTER_WIDTH, captioned } from '../charts/captions';
import { timeScale } from '../charts/time-scale';
import { type Edit, editSetter } from '../state/edits';
import { playhead, type Span, seek, usePlayback } from '../state/playback';
import { dragPointer } from '../ui/drag';
import { type Tint, tinted } from '../ui/tint';
import { useSize } from '../ui/use-size';

export interface Bar {
  readonly from: number;
  /** With null, it runs off the end. */
  readonly to: number | null;
  readonly label: string;
  readonly tint: Tint;
  /** A line under the others. */
  readonly thin?: boolean;
}

export interface Mark {
  readonly t: number;
  /** For a tooltip and a screen reader, and the caption unless that is given. */
  readonly says: string;
  readonly label?: string;
  /** A letter inside it, which stays where a caption finds no room. */
  readonly glyph?: string;
  readonly tint: Tint;
  /** Drawn as a cross: it was refused, or went wrong. */
  readonly failed?: boolean;
  /** The edit that moves it to this time. */
  moveTo?(t: number): Edit | undefined;
}

export interface Lane {
  readonly name: string;
  readonly bars: readonly Bar[];
  /** In the order in which they get room for a caption. */
  readonly marks?: readonly Mark[];
}

interface Props {
  readonly title: string;
  readonly lanes: readonly Lane[];
  readonly span: Span;
  /** The playhead's time at the lanes' 0. */
  readonly zero?: number;
  /** Each caption after 0 also gives its time. */
  readonly timed?: boolean;
}

/** px */
const INSET = 10;
const BAR = 14;
const CAPTIONS = 14;
const CLEAR_OF_MARK = 7;

/** Where a bar's label ends: in the last stretch between marks that has room for it. */
function labelEnd(label: string, from: number, to: number, marks: readonly number[]): number | undefined {
  const stops = [from, ...marks.filter((at) => from < at && at < to).sort((a, b) => a - b), to];
  const needed = label.length * CHARACTER_WIDTH + CLEAR_OF_MARK;
  const stop = stops.findLast((at, index) => at - (stops[index - 1] ?? at) >= needed);
  return stop === undefined ? undefined : stop - CLEAR_OF_MARK;
}

/** Who does what when, against the playhead. Pressing on it scrubs, and a mark with a ring can be dragged. */
export function Lanes({ title, lanes, span, zero = 0, timed }: Props): ReactNode {
  const [measure, { width }] = useSize();
  const head = useRef<HTMLDivElement>(null);
  const x = timeScale(span, width, INSET);

  useLayoutEffect(() => {
    const show = (): unknown => head.current?.style.setProperty('translate', `${x(playhead() - zero)}px`);
    show();
    return usePlayback.subscribe(show);
  });

  function press(event: PointerEvent<Element>, mark?: Mark): void {
    if (event.button !== 0) return;
    event.stopPropagation();
    const left = event.currentTarget.closest('svg')?.getBoundingClientRect().left ?? 0;
    const timeAt = ({ clientX }: { clientX: number }): number =>
      x
        .copy()
        .clamp(false)
        .invert(clientX - left);
    seek(zero + (mark?.t ?? timeAt(event)));
    if (mark?.moveTo) dragPointer(event, editSetter(`Move ${mark.label ?? mark.says}`, mark.moveTo), timeAt);
    else trackPointer(event, (now) => seek(zero + timeAt(now)));
  }

  return (
    <section className="lanes chart-data" aria-label={title}>
      {lanes.map(({ name, bars, marks }) => {
        const top = marks ? CAPTIONS : 1;
        const middle = top + BAR / 2;
        const captions = captioned(
          (marks ?? []).map((mark) => ({
            ...mark,
            label: `${mark.label ?? mark.says}${timed && mark.t > 0 ? ` ${formatMeasure(mark.t, 's')}` : ''}`,
          })),
          x,
          width,
        );
        return (
          <figure key={name} aria-label={name}>
            <figcaption className="clip">{name}</figcaption>
            <svg height={top + BAR + (bars.some(({ thin }) => thin) ? 7 : 2)} onPointerDown={press}>
              <title>{name}</title>
              {bars.map(({ from, to, label, tint, thin }, index) => {
                const length = Math.max(2, x(to ?? span.end) - x(from));
                const end = labelEnd(
                  label,
                  x(from),
                  x(from) + length,
                  (marks ?? []).map(({ t }) => x(t)),
                );
                return (
                  <g key={index} className="lane-bar" data-thin={thin} style={tinted(tint)}>
                    <title>{`${label}: ${formatMeasure(from, 's')} to ${to === null ? 'the end' : formatMeasure(to, 's')}`}</title>
                    <rect
                      x={x(from)}
                      y={thin ? top + BAR + 1 : top}
                      width={length}
                      height={thin ? 3 : BAR}
                      rx={thin ? 1.5 : 3}
                    />
                    {!thin && end !== undefined && (
                      <text x={end} y={middle + 3.5} textAnchor="end">
                        {label}
                      </text>
                    )}
                  </g>
                );
              })}
              {captions.toReversed().map(({ key, caption, ...mark }) => (
                <g
                  key={key}
                  className="lane-mark"
                  data-drags={mark.moveTo !== undefined}
                  style={tinted(mark.tint)}
                  onPointerDown={(event) => press(event, mark)}
                >
                  <title>{`${mark.says} at ${formatMeasure(mark.t, 's')}`}</title>
                  <circle
                    cx={x(mark.t)}
                    cy={middle}
                    r={mark.glyph ? 7 : mark.moveTo ? 5.5 : 4}
                    data-failed={mark.failed}
                  />
                  {mark.glyph && (
                    <text className="glyph" x={x(mark.t)} y={middle + 3.5} data-failed={mark.failed}>
                      {mark.glyph}
                    </text>
                  )}
                  {mark.failed && !mark.glyph && <path d={`M${x(mark.t) - 3} ${middle - 3}l6 6m0 -6l-6 6`} />}
                  {caption && (
                    <text x={caption.left} y={CAPTIONS - 3}>
                      {caption.text}
                    </text>
                  )}
                </g>
              ))}
            </svg>
          </figure>
        );
      })}
      <div ref={measure} className="lane-track" aria-hidden>
        <div ref={head} />
      </div>
    </section>
  );
}
