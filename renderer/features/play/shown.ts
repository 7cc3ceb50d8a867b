import { indexAt } from '#core/flight/trace';
import { blendPoses, type Pose } from '#core/math/quaternion';
import { wrapAngle } from '#core/math/rotator';
import { clamp } from '#core/math/scalar';
import { lerp } from '#core/math/vector';
import { type Aim, entryAt, type PlayTrace } from '#core/play/trace';
import { playhead } from '../../state/playback';
import { type PlayPreview, slot } from './game';

// What is drawn is a trace at a time: live play's between its last two ticks, or else the scenario's at the playhead.

export interface Shown {
  readonly trace: PlayTrace;
  readonly t: number;
}

export function shownOf({ run }: PlayPreview): Shown {
  const { game } = slot();
  if (!game) return { trace: run.trace, t: playhead() };
  return { trace: game.live.trace, t: Math.max(0, game.live.now() + game.lag - 1 / game.input.setup.tickRate) };
}

/** The two entries around a time, and how far it is from the first to the second. A pause between them is waited out. */
function around<Entry extends { readonly t: number }>(entries: readonly Entry[], t: number, tick: number) {
  const index = indexAt(entries, t);
  const [from, to = from] = [entries[index], entries[index + 1]];
  return from && to && { from, to, share: clamp(1 - (to.t - t) / tick, 0, 1) };
}

/** cm in one tick. Nobody walks so far, so it is a return to the start, and is not drawn as a move. */
const LEAP = 500;

export function aimOf(preview: PlayPreview): Aim {
  const { trace, t } = shownOf(preview);
  const span = around(trace.samples, t, 1 / preview.input.setup.tickRate);
  if (!span) return preview.input.setup;
  const { from, to, share } = span;
  return {
    eye: Math.abs(to.eye[2] - from.eye[2]) > LEAP ? to.eye : lerp(from.eye, to.eye, share),
    pitch: from.pitch + (to.pitch - from.pitch) * share,
    yaw: from.yaw + wrapAngle(to.yaw - from.yaw) * share,
    ...slot().game?.look,
  };
}

export function propPose(preview: PlayPreview, index: number): Pose | undefined {
  const { trace, t } = shownOf(preview);
  const span = around(trace.props, t, 1 / preview.input.setup.tickRate);
  const [from, to] = [span?.from.bodies[index], span?.to.bodies[index]];
  return span && from && to && blendPoses(from, to, span.share);
}

/** s that the grenade in the hand has burnt. Null while none does. */
export function cookTimeIn({ trace, t }: Shown): number | null {
  const since = entryAt(trace.statuses, t)?.cookingSince ?? null;
  return since === null ? null : Math.max(0, t - since);
}
