import type { ReactNode } from 'react';
import { LIMITS } from '#core/base/limits';
import { type PathPoint, positionAt } from '#core/flight/trace';
import { distance, type Vector } from '#core/math/vector';
import { type AddStreak, Streaks } from '../../scene/Streaks';
import { usePlayback } from '../../state/playback';
import type { Tint } from '../../ui/tint';

/** A tracer shows this many seconds of flight, and is no longer than this many cm. */
const TRACER_TIME = 0.12;
const LONGEST_TRACER = 320;
/** s that a muzzle or an impact glows. */
const GLOW_TIME = 0.16;

/** s that a hitscan ray takes to fade. */
export const RAY_TIME = 0.08;

/** The tracer of one shot, if it is in the air at this time. A ray takes no time, so all of it shows, and fades. */
export function addTracer(add: AddStreak, path: readonly PathPoint[], time: number): void {
  const [start, end] = [path[0], path.at(-1)];
  if (start && end && start.t === end.t) {
    const strength = 1 - (time - start.t) / RAY_TIME;
    if (strength > 0 && strength <= 1) add(start.position, end.position, 0.6 * strength, strength);
    return;
  }
  if (time < (path[0]?.t ?? 0) || time >= (path.at(-1)?.t ?? 0)) return;
  const head = positionAt(path, time);
  const back = (seconds: number): Vector => positionAt(path, time - seconds);
  const length = TRACER_TIME * Math.min(1, LONGEST_TRACER / distance(head, back(TRACER_TIME)));
  add(back(length), head, 0.15, 1);
}

interface Props {
  readonly paths: readonly (readonly PathPoint[])[];
  readonly radius: number;
  readonly tint: Tint;
}

/** Every shot that is in the air at the playhead, as a tracer. */
export function ShotsInFlight({ paths, radius, tint }: Props): ReactNode {
  function draw(add: AddStreak): void {
    const { time } = usePlayback.getState();
    if (time === null) return;
    for (const path of paths) addTracer(add, path, time);
  }
  return <Streaks draw={draw} most={LIMITS.shots} tint={tint} radius={1.3 * radius} leastRadius={4} />;
}

/** A brief glow where and when each of some things happens. */
export function Glows({ events, tint }: { readonly events: readonly PathPoint[]; readonly tint: Tint }): ReactNode {
  function draw(add: AddStreak): void {
    const { time } = usePlayback.getState();
    if (time === null) return;
    for (const { t, position } of events) {
      const strength = 1 - (time - t) / GLOW_TIME;
      if (strength > 0 && strength <= 1) add(position, position, strength, strength);
    }
  }
  return <Streaks draw={draw} most={LIMITS.shots} tint={tint} radius={32} leastRadius={9} />;
}
