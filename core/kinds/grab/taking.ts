import { fromRotator, type Pose, toRotator, unplace } from '../../math/quaternion';
import { pitchOf, yawOf } from '../../math/rotator';
import { roundTo } from '../../math/scalar';
import { addScaled, subtract, type Vector } from '../../math/vector';
import { bodiesOf, rounded, traceBody } from './bodies';
import type { GrabInput, GrabSetup } from './grab-setup';
import { firstSample, type Placed } from './rig';

// Each grab starts a new world from where things then are. So it starts from nothing but numbers that a scenario can
// hold, and replays exactly.

/** cm. A little thickness, so that a bat's handle can be caught. */
const RAY_RADIUS = 1.5;

/** The first object on a line of sight, whatever of the level is in the way. Null if there is none within `reach`. */
export function bodyAlong(
  input: GrabInput,
  poses: readonly Pose[],
  from: Vector,
  direction: Vector,
  reach: number,
): { readonly index: number; readonly range: number; readonly point: Vector } | null {
  const to = addScaled(from, direction, reach);
  const fractions = bodiesOf(input).map(({ grabbable, home }, index) =>
    traceBody(grabbable, poses[index] ?? home, from, to, RAY_RADIUS),
  );
  const nearest = fractions.reduce((least, fraction) => Math.min(least, fraction), Infinity);
  if (nearest === Infinity) return null;
  const range = nearest * reach;
  return { index: fractions.indexOf(nearest), range, point: addScaled(from, direction, range + RAY_RADIUS) };
}

export type Start = Pick<GrabSetup, 'position' | 'rotation' | 'value' | 'props' | 'held' | 'grabPoint' | 'eye'>;

/** The start of a grab of one object at a point, with everything at these poses. */
export function startFrom(
  input: GrabInput,
  bodies: readonly Placed[],
  held: number,
  point: Vector,
  eye: Vector,
): Start {
  const [own = input.setup, ...props] = bodiesOf(input).map(({ home }, index) => {
    const now: Placed = bodies[index] ?? home;
    const { value } = now;
    const { position, rotation } = value === undefined ? now : home;
    return { position: rounded(position), rotation: rounded(toRotator(rotation)), value: roundTo(value ?? 0, 0.0001) };
  });
  const pose = bodies[held] ?? { position: own.position, rotation: fromRotator(own.rotation) };
  return {
    position: own.position,
    rotation: own.rotation,
    value: own.value,
    props: input.setup.props.map((prop, index) => ({ ...prop, ...props[index] })),
    held,
    grabPoint: rounded(unplace(pose, point)),
    eye: rounded(eye),
  };
}

/** At the scenario's eye, looking at its grab point. */
export function startingView(input: GrabInput): { readonly eye: Vector; readonly pitch: number; readonly yaw: number } {
  const { eye, point } = firstSample(input);
  const gaze = subtract(point, eye);
  return { eye, pitch: pitchOf(gaze), yaw: yawOf(gaze) };
}
