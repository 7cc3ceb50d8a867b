import { sameData } from '../../base/json';
import { LIMITS } from '../../base/limits';
import type { World } from '../../collision/world';
import type { Key } from '../../fields/field';
import type { PathPoint } from '../../flight/trace';
import { positionAt } from '../../flight/trace';
import { worldOf } from '../../level/level';
import { axesOf, toWorld, yawOf } from '../../math/rotator';
import { clamp, radians, roundTo } from '../../math/scalar';
import { add, addScaled, horizontalDistance, scale, subtract, UP, type Vector } from '../../math/vector';
import type { RecordedDrag } from '../capabilities';
import { heldBody, heldIndex, rounded, slotOfBody } from './bodies';
import type { GrabInput, GrabSetup } from './grab-setup';
import type { Control } from './hand';
import { eyeWithinReach, gripOf } from './placing';
import { firstSample, type GrabSample } from './rig';
import { startFrom } from './taking';

export type Drag = Pick<GrabSetup, 'path' | 'eyePath' | 'duration' | 'releaseTime'>;

export const toPath = (keys: readonly Key[]): PathPoint[] => keys.map(([t, ...position]) => ({ t, position }));

/** The saved drag at any time. With no keys, the aim stays at `start`. */
export function controlsOf({ path, eyePath, eye }: GrabSetup, start: Vector): (t: number) => Control {
  const [aims, eyes] = [toPath(path), toPath(eyePath)];
  return (t) => ({
    aim: aims.length > 0 ? positionAt(aims, t) : start,
    eye: eyes.length > 0 ? positionAt(eyes, t) : eye,
  });
}

/** Leaves out each key in the middle of a pause, which changes nothing. */
function keysOf(points: readonly PathPoint[]): Key[] {
  const stays = (index: number, other: number): boolean => sameData(points[index]?.position, points[other]?.position);
  return points
    .filter((_, index) => !(stays(index, index - 1) && stays(index, index + 1)))
    .map(({ t, position }) => [t, ...position]);
}

const tracksOf = (controls: readonly (Control & { readonly t: number })[]): Pick<Drag, 'path' | 'eyePath'> => ({
  path: keysOf(controls.map(({ t, aim }) => ({ t, position: aim }))),
  eyePath: keysOf(controls.map(({ t, eye }) => ({ t, position: eye }))),
});

/** s. After the release, a drag is logged until all is still, or for this long. */
export const AFTERMATH = 3;

/** A live grab, as the set-up that replays it. `controls` are those of its ticks, up to the release. */
export function recordedDrag(
  controls: readonly Control[],
  samples: readonly Pick<GrabSample, 't'>[],
  tickRate: number,
): Drag {
  return {
    ...tracksOf(controls.map((control, tick) => ({ ...control, t: (tick + 1) / tickRate }))),
    releaseTime: controls.length / tickRate,
    duration: roundTo(samples.at(-1)?.t ?? 0, 0.01),
  };
}

/** A move of the carrier: where they are, which way they have turned, and where the object is held beside that. */
interface Move {
  readonly walked: Vector;
  readonly turned: number;
  readonly held: Vector;
}

interface StockDrag {
  readonly label: string;
  /** s. The aim then rests, so that the object can settle. */
  readonly time: number;
  /** It walks toward a doorway, if one is near, whichever way the carrier faces. */
  readonly seeksDoorway?: true;
  /** In the carrier's first axes: forward, right and up. */
  at(t: number): Partial<Move>;
}

const ramp = (t: number, from: number, to: number): number => clamp((t - from) / (to - from), 0, 1);
const raised = (t: number, right = 0): Vector => [0, right, 35 * ramp(t, 0, 0.3)];

/** cm */
const DOORWAY_WALK = 400;

export const GESTURES: readonly StockDrag[] = [
  { label: 'Flick', time: 1.15, at: (t) => ({ held: raised(t), turned: 40 * ramp(t, 1, 1.15) }) },
  { label: 'Lift', time: 0.5, at: (t) => ({ held: [0, 0, 80 * ramp(t, 0, 0.5)] }) },
  {
    label: 'Sprint Turn',
    time: 2.1,
    at(t) {
      // At 6 m/s: straight on, a quarter circle to the right, and straight again.
      const [turned, radius] = [90 * ramp(t, 1.2, 1.5), 180 / (Math.PI / 2)];
      const forward = 420 * ramp(t, 0.5, 1.2) + radius * Math.sin(radians(turned));
      return {
        held: raised(t),
        turned,
        walked: [forward, radius * (1 - Math.cos(radians(turned))) + 360 * ramp(t, 1.5, 2.1), 0],
      };
    },
  },
  {
    label: 'Doorway',
    seeksDoorway: true,
    time: 2.3,
    at: (t) => ({
      held: raised(t, 30 * Math.sin(2 * Math.PI * ramp(t, 0.5, 2.3))),
      walked: [DOORWAY_WALK * ramp(t, 0.5, 2.3), 0, 0],
    }),
  },
];

const KEYS_A_SECOND = 20;
const SETTLING_TIME = 2.5;

/** The middle of the headings that are clear for the whole walk and pass under something, such as a lintel. */
function doorwayHeading(world: World, from: Vector, facing: number): number | null {
  const headings = Array.from({ length: 180 }, (_, step) => facing - 180 + 2 * step).filter((yaw) => {
    const delta = scale(axesOf([0, yaw, 0]).forward, DOORWAY_WALK);
    const overhead = [75, 100, 125, 150].map((height) => addScaled(from, UP, height));
    return (
      !world.sweep({ from, delta, radius: 20 }) &&
      overhead.some((high) => world.sweep({ from: high, delta, radius: 15 }))
    );
  });
  return headings[headings.length >> 1] ?? null;
}

/** A ready-made drag of any object of a scenario. One that the saved drag does not hold is taken by its centre. */
export function gestureOn(gesture: StockDrag, input: GrabInput, held: number): Partial<GrabSetup> {
  if (held === heldIndex(input)) return gestureDrag(gesture, input);
  const taken = { ...input, setup: { ...input.setup, held } };
  const grabPoint = gripOf(heldBody(taken).grabbable);
  const eye = eyeWithinReach(input, firstSample({ ...taken, setup: { ...taken.setup, grabPoint } }).point);
  return { held, grabPoint, eye, ...gestureDrag(gesture, { ...input, setup: { ...taken.setup, grabPoint, eye } }) };
}

/** A ready-made drag, from where the scenario's carrier stands and grabs. */
export function gestureDrag({ time, at, seeksDoorway }: StockDrag, input: GrabInput): Drag {
  const { point, eye } = firstSample(input);
  const facing = yawOf(subtract(point, eye));
  const heading = (seeksDoorway ? doorwayHeading(worldOf(input.level), add(point, raised(1)), facing) : null) ?? facing;
  const controls = Array.from({ length: Math.round(time * KEYS_A_SECOND) + 1 }, (_, key) => {
    const t = key / KEYS_A_SECOND;
    const { walked = [0, 0, 0], turned = 0, held = [0, 0, 0] } = at(t);
    const now = add(eye, toWorld(axesOf([0, heading, 0]), walked));
    const ahead = toWorld(axesOf([0, facing + turned, 0]), addScaled(held, [1, 0, 0], horizontalDistance(eye, point)));
    return { t, eye: rounded(now), aim: rounded(addScaled(add(now, ahead), UP, point[2] - eye[2])) };
  });
  return { ...tracksOf(controls), releaseTime: 0, duration: roundTo(time + SETTLING_TIME, 0.05) };
}

/** The other objects are left out, since the game's lay elsewhere. */
export function withDrag(input: GrabInput, { start, aims, eyes }: RecordedDrag): GrabInput {
  const [own, held] = [slotOfBody(0).name, slotOfBody(heldIndex(input)).name];
  const alone = {
    ...input,
    assets: { ...input.assets, grabbable: heldBody(input).grabbable },
    names: { ...input.names, [own]: input.names?.[held] ?? '' },
    setup: { ...input.setup, props: [], ghosts: [], held: 0, latency: 0, rivalGrabTime: 0, ladder: false },
  };
  const taken = startFrom(alone, [start], 0, aims[0]?.position ?? start.position, eyes[0]?.position ?? input.setup.eye);
  const duration = Math.min(LIMITS.duration, aims.at(-1)?.t ?? 0);
  return {
    ...alone,
    setup: { ...alone.setup, ...taken, path: keysOf(aims), eyePath: keysOf(eyes), releaseTime: 0, duration },
  };
}
