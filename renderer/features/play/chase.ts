import type { World } from '#core/collision/world';
import { positionAt } from '#core/flight/trace';
import { worldOf } from '#core/level/level';
import { axesOf, yawOf } from '#core/math/rotator';
import { addScaled, distance, lerp, scale, subtract, UP, type Vector } from '#core/math/vector';
import { useDisplay } from '../../state/display';
import type { Viewpoint } from '../feature';
import { type PlayPreview, slot } from './game';
import { shownOf } from './shown';

/** Degrees down, degrees round from behind, and cm away. From a little to the side, an arc reads as one. */
const BEHIND = { pitch: -24, turn: -28, distance: 700 };
const BESIDE = { pitch: -22, turn: -62 };
/** s that the blast is watched. */
const LINGER = 1.5;

/** `room` is the share of the distance that the level leaves free. */
function lookingAt(world: World, focus: Vector, pitch: number, yaw: number, range: number) {
  const back = scale(axesOf([pitch, yaw, 0]).forward, -range);
  const room = world.sweep({ from: focus, delta: back, radius: 0 })?.fraction ?? 1;
  return { eye: addScaled(focus, back, 0.9 * room), pitch, yaw, room };
}

/**
 * The inset's view in live play. It follows the last grenade, and then shows the whole of its way from the side, where it
 * can be told from earlier trails as it cannot from the thrower's own eyes.
 */
export function chase(preview: PlayPreview): Viewpoint | null {
  const { trace, t } = shownOf(preview);
  const isWanted = slot().game !== null && useDisplay.getState().chase;
  const last = trace.strikes.at(-1);
  const strike = trace.strikes.findLast((one) => one.type === 'throw' && (one === last || t < (one.end ?? t) + LINGER));
  const [path = []] = strike?.paths ?? [];
  const [start, next] = path;
  if (!isWanted || !strike || !start || !next) return null;
  const [world, grenade] = [worldOf(preview.input.level), positionAt(path, t)];
  const heading = yawOf(subtract(next.position, start.position));
  const close = lookingAt(world, grenade, BEHIND.pitch, heading + BEHIND.turn, BEHIND.distance);
  if (t < (strike.end ?? t) + LINGER) return close;
  const range = 0.95 * distance(start.position, grenade) + 2 * (strike.blast?.outer ?? 0);
  const whole = lookingAt(
    world,
    addScaled(lerp(start.position, grenade, 0.55), UP, 50),
    BESIDE.pitch,
    heading + BESIDE.turn,
    range,
  );
  return whole.room === 1 ? whole : close;
}
