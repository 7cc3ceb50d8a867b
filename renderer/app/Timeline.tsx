import { type KeyboardEvent, type PointerEvent, type ReactNode, useLayoutEffect, useRef } from 'react';
import { formatMeasure } from '#core/fields/format';
import { captioned } from '../charts/captions';
import { timeScale } from '../charts/time-scale';
import type { Feature } from '../features/feature';
import { featureOf } from '../features/features';
import { type Preview, previewOf } from '../state/derived';
import { type EditorState, useEditorData } from '../state/editor';
import { NO_SPAN, playheadIn, seek, setSpan, step, usePlayback } from '../state/playback';
import { trackPointer } from '../ui/pointer';
import { tinted } from '../ui/tint';
import { useSize } from '../ui/use-size';

/** px */
const INSET = 13;
const SNAP = 4;

function timelineIn(state: EditorState): ReturnType<Feature['timeline']> & Pick<Preview, 'isStale'> {
  const preview = previewOf(state);
  return { span: NO_SPAN, marks: [], ...(preview && featureOf(preview).timeline(preview)), isStale: preview?.isStale };
}

export function Timeline(): ReactNode {
  const { span, marks, isStale } = useEditorData(timelineIn);
  const [measure, { width }] = useSize();
  const slider = useRef<HTMLDivElement>(null);
  const head = useRef<SVGGElement>(null);
  const clock = useRef<HTMLOutputElement>(null);

  const x = timeScale(span, width, INSET);
  // Most steps of a drag move most marks by less than a pixel, and those are then not touched.
  const px = (time: number): number => Math.round(x(time));

  // The playhead moves outside React: playing renders nothing.
  useLayoutEffect(() => {
    function show(): void {
      const time = playheadIn(span);
      head.current?.setAttribute('transform', `translate(${px(time)})`);
      slider.current?.setAttribute('aria-valuenow', time.toFixed(3));
      if (clock.current?.firstChild) clock.current.firstChild.nodeValue = formatMeasure(time, 's');
    }
    setSpan(span);
    show();
    return usePlayback.subscribe((now, before) => now.time !== before.time && show());
  });

  function scrub(event: PointerEvent<HTMLDivElement>): void {
    if (event.button !== 0) return;
    const { left } = event.currentTarget.getBoundingClientRect();
    const move = ({ clientX }: { clientX: number }): void =>
      seek(
        marks.find(({ t, label }) => label && Math.abs(x(t) - (clientX - left)) <= SNAP)?.t ?? x.invert(clientX - left),
      );
    // A click on a caption goes to its event.
    const named = event.target instanceof SVGTextElement ? event.target.dataset.time : undefined;
    if (named) seek(Number(named));
    else move(event);
    trackPointer(event, move);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const direction = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (direction) step(direction * (event.shiftKey ? 10 : 1));
    else if (event.key === 'End') seek(null);
  }

  return (
    <>
      <div className="clock">
        <output ref={clock} aria-label="Time" aria-live="off">
          0 s
        </output>
      </div>
      <div
        ref={slider}
        className="timeline"
        role="slider"
        tabIndex={0}
        aria-label="Playhead"
        aria-busy={isStale}
        aria-valuemin={span.start}
        aria-valuemax={span.end}
        aria-valuenow={playheadIn(span)}
        onPointerDown={scrub}
        onKeyDown={onKeyDown}
      >
        <div ref={measure}>
          <svg aria-hidden>
            <line className="timeline-rail" x1={px(span.start)} x2={px(span.end)} y1={23} y2={23} />
            <line className="timeline-run" x1={px(0)} x2={px(span.outcome)} y1={23} y2={23} />
            {marks.map(
              ({ t, barTo, tint }, index) =>
                barTo !== undefined && (
                  <line
                    key={index}
                    className="timeline-bar"
                    style={tinted(tint)}
                    x1={px(t)}
                    x2={px(barTo)}
                    y1={23}
                    y2={23}
                  />
                ),
            )}
            {x.ticks(width / 70).map((time) => (
              <text key={time} className="timeline-tick" x={px(time)} y={41}>
                {time}
              </text>
            ))}
            {captioned(marks, x, width).map(({ key, t, tint, minor, caption }) => (
              <g key={key} className="timeline-mark chart-data" style={tinted(tint)}>
                <circle cx={px(t)} cy={23} r={minor ? 2.5 : 4} data-minor={minor} />
                {caption && (
                  <text x={Math.round(caption.left)} y={13} data-time={t}>
                    {caption.text}
                  </text>
                )}
              </g>
            ))}
            <g ref={head} className="timeline-head">
              <path d="M0 16V31M-4 16h8" />
            </g>
          </svg>
        </div>
      </div>
    </>
  );
}
