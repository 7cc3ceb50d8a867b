import type { World } from '#core/collision/world';
import type { GrabInput } from '#core/kinds/grab/grab-setup';
import { firstSample } from '#core/kinds/grab/rig';
import { CHARACTER } from '#core/level/character';
import { axesOf, pitchOf, toWorld, yawOf } from '#core/math/rotator';
import { add, addScaled, alongPlane, scale, subtract, UP, unit, type Vector, ZERO } from '#core/math/vector';
import { perProject } from '../../ui/project-scope';
import type { Viewpoint } from '../feature';

/** cm/s */
const WALK = 300;
const SPRINT = 600;

/** By key position: forward and right. */
export const WALK_KEYS: Readonly<Record<string, Vector>> = {
  KeyW: [1, 0, 0],
  KeyS: [-1, 0, 0],
  KeyD: [0, 1, 0],
  KeyA: [0, -1, 0],
};

/** The first-person player. It changes on every tick, and so stays out of React. */
export const walker = perProject(() => ({ eye: ZERO, pitch: 0, yaw: 0, keys: new Set<string>(), sprinting: false }));

/** At the scenario's eye, looking at its grab point. */
export function startingView(input: GrabInput): Viewpoint {
  const { eye, point } = firstSample(input);
  const gaze = subtract(point, eye);
  return { eye, pitch: pitchOf(gaze), yaw: yawOf(gaze) };
}

/** One tick of walking. The waist slides along whatever it meets. */
export function walk(world: World, step: number): void {
  const heading = unit([...walker().keys].reduce((sum, code) => add(sum, WALK_KEYS[code] ?? ZERO), ZERO));
  let delta = scale(toWorld(axesOf([0, walker().yaw, 0]), heading), (walker().sprinting ? SPRINT : WALK) * step);
  // Twice: up to a wall, and then along it.
  for (let pass = 0; pass < 2; pass++) {
    const hit = world.sweep({
      from: addScaled(walker().eye, UP, -CHARACTER.eyesAboveCenter),
      delta,
      radius: CHARACTER.radius,
    });
    walker().eye = addScaled(walker().eye, delta, hit?.fraction ?? 1);
    if (!hit) return;
    delta = alongPlane(scale(delta, 1 - hit.fraction), unit(alongPlane(hit.normal, UP)));
  }
}
