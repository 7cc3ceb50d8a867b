import { positionAt } from '../../flight/trace';
import { randomStream } from '../../math/random-stream';
import { MIN_STEP } from '../../math/tolerances';
import { distance, type Vector } from '../../math/vector';
import type { GrabInput } from './grab-setup';
import type { GrabSample } from './rig';

/** What an observer's machine shows in one tick. */
export interface Observed {
  readonly t: number;
  readonly position: Vector;
  /** The carrier's time that it is showing. */
  readonly shows: number;
  /** It has run out of packets, so the object stands still and will then jump. */
  readonly starved: boolean;
}

/** Fixed, so that a change of setting is judged under the same bad luck. */
const NETWORK_SEED = 1;

/** The carrier sends positions. An observer replays those that have arrived, Interp Delay behind the usual arrival. */
export function observe(samples: readonly GrabSample[], { assets, setup }: GrabInput): Observed[] {
  const { SendRate, InterpDelay } = assets['grab-handle'];
  const random = randomStream(NETWORK_SEED);
  const slot = (t: number): number => Math.floor((t + MIN_STEP) * SendRate);
  const packets = samples
    .filter(({ t }, index) => index === 0 || slot(t) > slot(samples[index - 1]?.t ?? 0))
    .map(({ t, position }, index) => ({
      t,
      position,
      arrives: t + setup.latency + setup.jitter * random(),
      lost: random() < setup.loss && index > 0,
    }))
    .filter(({ lost }) => !lost)
    .sort((a, b) => b.arrives - a.arrives);

  const received: typeof packets = [];
  return samples.map(({ t }) => {
    for (let packet = packets.at(-1); packet && packet.arrives <= t + MIN_STEP; packet = packets.at(-1)) {
      const arrived = packet;
      received.splice(received.findLastIndex((earlier) => earlier.t < arrived.t) + 1, 0, arrived);
      packets.pop();
    }
    const wanted = Math.max(0, t - setup.latency - InterpDelay);
    const shows = Math.min(wanted, received.at(-1)?.t ?? 0);
    const position = positionAt(received.length > 0 ? received : samples.slice(0, 1), shows);
    return { t, position, shows, starved: wanted > shows + MIN_STEP };
  });
}

/** How far the observer's copy is from the carrier's, at each tick. */
export const observerLags = (
  samples: readonly GrabSample[],
  observed: readonly Observed[],
): [t: number, lag: number][] =>
  observed.map(({ t, position }, index) => [t, distance(position, samples[index]?.position ?? position)]);

export interface GrabEvent {
  readonly t: number;
  readonly type: 'dropped' | 'released' | 'rested' | 'too-far' | 'rival-refused' | 'rival-allowed';
}

/** Who has the object: when the hand opens, when the server takes it back and why, and whether a rival could grab it. */
export function ownership(samples: readonly GrabSample[], { assets, setup }: GrabInput): GrabEvent[] {
  const { RestSpeed, RestSeconds, MaxDriveDistance } = assets['grab-handle'];
  const events: GrabEvent[] = [];
  const opened = samples.find(({ state }) => state !== 'held');
  if (opened && opened.state !== 'held') events.push({ t: opened.t, type: opened.state });

  let movedAt = 0;
  for (const { t, state, speed, position, eye } of samples) {
    if (state === 'held' || speed >= RestSpeed) movedAt = t;
    const type =
      distance(position, eye) > MaxDriveDistance
        ? 'too-far'
        : t > movedAt && t - movedAt >= RestSeconds - MIN_STEP
          ? 'rested'
          : null;
    if (!type) continue;
    events.push({ t, type });
    break;
  }
  const { rivalGrabTime: t } = setup;
  if (t > 0 && t <= (samples.at(-1)?.t ?? 0))
    events.push({ t, type: opened && opened.t <= t ? 'rival-allowed' : 'rival-refused' });
  return events.sort((a, b) => a.t - b.t);
}
