import { sameData } from '#core/base/json';
import { clamp } from '#core/math/scalar';
import { perProject, projectStore } from '../ui/project-scope';
import { useSettings } from './view';

/** In seconds of the simulation. */
export interface Span {
  readonly start: number;
  readonly end: number;
  /** Where the playhead waits: the moment that shows the outcome. */
  readonly outcome: number;
  readonly tick: number;
}

export const NO_SPAN: Span = { start: 0, end: 1, outcome: 1, tick: 1 };

interface Playback {
  readonly span: Span;
  /** Null while the playhead waits at the outcome, and follows it through edits. */
  readonly time: number | null;
  readonly playing: boolean;
  /** The game's own slowing of time, on top of the user's speed. */
  readonly dilation: number;
}

/** Components select only `playing`. Whatever moves with the playhead subscribes outside React. */
export const usePlayback = projectStore<Playback>(() => ({
  span: NO_SPAN,
  time: null,
  playing: false,
  dilation: 1,
}));

export const playheadIn = ({ start, end, outcome }: Span): number =>
  clamp(usePlayback.getState().time ?? outcome, start, end);

export const playhead = (): number => playheadIn(usePlayback.getState().span);

export function setSpan(span: Span): void {
  if (!sameData(span, usePlayback.getState().span)) usePlayback.setState({ span });
}

export const seek = (time: number | null): void => usePlayback.setState({ time, playing: false });

export function step(ticks: number): void {
  const { start, end, tick } = usePlayback.getState().span;
  seek(clamp((Math.round(playhead() / tick) + ticks) * tick, start, end));
}

const animation = perProject(() => ({ nextFrame: 0 }));

export function playFrom(time: number): void {
  cancelAnimationFrame(animation().nextFrame);
  usePlayback.setState({ playing: true, time });
  advanceFrom(performance.now());
}

export function togglePlay(): void {
  const { span, playing } = usePlayback.getState();
  if (playing) usePlayback.setState({ playing: false });
  else playFrom(playhead() >= span.outcome ? span.start : playhead());
}

function advanceFrom(previous: number): void {
  animation().nextFrame = requestAnimationFrame((now) => {
    const { span, playing, dilation } = usePlayback.getState();
    if (!playing) return;
    const { speed, loop } = useSettings.getState();
    const time = playhead() + (Math.max(0, now - previous) / 1000) * speed * dilation;
    if (time >= span.end && !loop) return seek(null);
    usePlayback.setState({ time: time >= span.end ? span.start : time });
    advanceFrom(now);
  });
}
