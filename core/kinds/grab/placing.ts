import { type JsonObject, sameData } from '../../base/json';
import type { Bounds } from '../../collision/shape';
import { boundsOf, boxCorners } from '../../collision/shapes';
import type { Key } from '../../fields/field';
import type { Finding } from '../../fields/finding';
import { firstFindings, warning } from '../../fields/finding';
import { feetOf, findRoom, groundBelow } from '../../level/character';
import { type Level, worldOf } from '../../level/level';
import { axesOfQuaternion, fromRotator, place } from '../../math/quaternion';
import { type Rotator, wrapAngle, yawOf } from '../../math/rotator';
import { roundTo } from '../../math/scalar';
import {
  AXES,
  add,
  addScaled,
  alongPlane,
  distance,
  length,
  mapVector,
  subtract,
  UP,
  unit,
  type Vector,
  ZERO,
} from '../../math/vector';
import type { Placing } from '../capabilities';
import {
  AXIS_VECTORS,
  type Body,
  bodiesOf,
  distanceToBody,
  heldBody,
  heldIndex,
  partsOf,
  poseAt,
  rounded,
  roundedForm,
  slotOfBody,
  volumeOf,
} from './bodies';
import type { GrabInput, GrabSetup } from './grab-setup';
import type { Grabbable } from './grabbable';

// A grab's set-up says where one object lies and where it is held. This works out the same for another object.

/** cm. A point this near to an object is on it, and an object this far into the level only rests on it. */
const TOUCHING = 3;
/** An object that is this many times as tall as it is wide would topple, so it is laid down. */
const SLENDER = 2;
/** A carrier who has to be moved stands this share of Trace Distance away. */
const COMFORTABLE_REACH = 0.8;

/** In the world, for a body at its starting pose. */
export function boundsOfBody(body: Body): Bounds {
  const pose = poseAt(body, body.value);
  const ends = partsOf(body.grabbable).flatMap((part) => {
    if (part.Shape === 'Box') {
      const corners = part.corners?.map((corner) => add(corner, part.Offset));
      return (corners ?? boxCorners({ center: part.Offset, size: part.Size, rotation: ZERO })).map((corner) =>
        place(pose, corner),
      );
    }
    const { radius, reach } = roundedForm(part);
    const { min, max } = boundsOf(
      [-1, 1].map((end) => place(pose, addScaled(part.Offset, reach, end))),
      radius,
    );
    return [min, max];
  });
  return boundsOf(ends);
}

/** The middle of the underside of its bounds. */
function footOf(body: Body): Vector {
  const { min, max } = boundsOfBody(body);
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, min[2]];
}

const isOn = (grabbable: Grabbable, point: Vector): boolean => distanceToBody(grabbable, point) <= TOUCHING;

/** In its own frame: its centre of mass, or the middle of its largest part where that lies in the open, as an arch's does. */
function centerOf(grabbable: Grabbable): Vector {
  const parts = partsOf(grabbable).toSorted((a, b) => volumeOf(b) - volumeOf(a));
  const volume = parts.reduce((sum, part) => sum + volumeOf(part), 0);
  const center = parts.reduce((sum, part) => addScaled(sum, part.Offset, volumeOf(part) / volume), ZERO);
  return rounded(isOn(grabbable, center) ? center : (parts[0]?.Offset ?? ZERO));
}

/** Where a grab that nobody aimed takes hold. At its centre, a hinged object may give no leverage, so it is its far end. */
export function gripOf(grabbable: Grabbable): Vector {
  if (grabbable.GrabMode === 'Free' || grabbable.AxisType === 'Rail') return centerOf(grabbable);
  const axis = AXIS_VECTORS[grabbable.Axis];
  const leverage = (point: Vector): number => length(alongPlane(subtract(point, grabbable.HingePivot), axis));
  const ends = partsOf(grabbable).flatMap(({ Offset, Size }) =>
    AXES.flatMap((along) =>
      [-0.4, 0.4].map((share) =>
        addScaled(
          Offset,
          mapVector(Size, (extent, at) => (at === along ? extent : 0)),
          share,
        ),
      ),
    ),
  );
  return rounded(ends.reduce((best, end) => (leverage(end) > leverage(best) ? end : best)));
}

/** Lays an object down with its foot on a spot. */
export function restingAt(grabbable: Grabbable, foot: Vector, yaw: number): Pick<GrabSetup, 'position' | 'rotation'> {
  const turned = (rotation: Rotator): Body => ({
    grabbable,
    home: { position: ZERO, rotation: fromRotator(rotation) },
    value: 0,
  });
  const { min, max } = boundsOfBody(turned(ZERO));
  const [depth, width, height] = subtract(max, min);
  const topples = grabbable.GrabMode === 'Free' && height > SLENDER * Math.max(depth, width);
  const rotation: Rotator = [topples ? -90 : 0, yaw, 0];
  return { position: rounded(subtract(foot, footOf(turned(rotation)))), rotation };
}

/** cm. The diagonal of the ground that an object covers as it rests. */
export function footprintOf(grabbable: Grabbable): number {
  const { rotation } = restingAt(grabbable, ZERO, 0);
  const { min, max } = boundsOfBody({ grabbable, home: { position: ZERO, rotation: fromRotator(rotation) }, value: 0 });
  return Math.hypot(max[0] - min[0], max[1] - min[1]);
}

/** The eye as it is, or nearer where that is out of reach of the point. */
export function eyeWithinReach({ assets, setup: { eye } }: GrabInput, point: Vector): Vector {
  const { TraceDistance } = assets['grab-handle'];
  if (distance(eye, point) <= TraceDistance) return eye;
  const across = Math.sqrt(Math.max(0, (COMFORTABLE_REACH * TraceDistance) ** 2 - (eye[2] - point[2]) ** 2));
  return rounded(addScaled([point[0], point[1], eye[2]], unit(alongPlane(subtract(eye, point), UP)), across));
}

function start(input: GrabInput): Partial<GrabSetup> {
  const [{ grabbable }] = bodiesOf(input) as [Body];
  const world = worldOf(input.level);
  const [x, y, z] = input.setup.position;
  const eyeHeight = input.setup.eye[2];
  const above = groundBelow(world, [x, y, eyeHeight]);
  const foot: Vector = above === null ? feetOf(findRoom(world, [x, y, z], 0, [])) : [x, y, above];
  const resting = restingAt(grabbable, foot, 0);
  const grabPoint = gripOf(grabbable);
  return {
    ...resting,
    grabPoint,
    eye: eyeWithinReach(input, place({ ...resting, rotation: fromRotator(resting.rotation) }, grabPoint)),
  };
}

/** The set-up in which the held object has this place. */
function withHeldAt(input: GrabInput, placement: Partial<GrabSetup['props'][number]>): Partial<GrabSetup> {
  const index = heldIndex(input) - 1;
  if (index < 0) return placement;
  return { props: input.setup.props.map((prop, at) => (at === index ? { ...prop, ...placement } : prop)) };
}

export const gripInWorld = (input: GrabInput): Vector => {
  const body = heldBody(input);
  return place(poseAt(body, body.value), input.setup.grabPoint);
};

function retarget(tried: GrabInput, own: GrabInput): Partial<GrabSetup> {
  const [{ grabbable }, replaced] = [heldBody(tried), heldBody(own)];
  if (grabbable === replaced.grabbable) return {};
  const sameShape =
    sameData(partsOf(grabbable), partsOf(replaced.grabbable)) && grabbable.GrabMode === replaced.grabbable.GrabMode;
  if (sameShape && grabbable.GrabMode === 'Axis') return {};

  const { right } = axesOfQuaternion(replaced.home.rotation);
  const yaw = roundTo(wrapAngle(yawOf(right) - 90), 0.01);
  const placed = {
    ...(!sameShape && withHeldAt(tried, restingAt(grabbable, footOf(replaced), yaw))),
    grabPoint: gripOf(grabbable),
  };
  // The aim makes the same moves from the new grab point, so that the drag starts with no gap.
  const shift = subtract(gripInWorld({ ...tried, setup: { ...tried.setup, ...placed } }), gripInWorld(own));
  return { ...placed, path: own.setup.path.map(([t, ...aim]): Key => [t, ...rounded(add(aim, shift))]) };
}

/** cm between objects that are laid out together. */
const GAP = 20;

/** The first lies on the spot. The cast holds because only assets of `props.kind` are laid out. */
export function layOut(
  level: Level,
  assets: readonly { readonly name: string; readonly values: object }[],
  spot: Vector,
  along: Vector,
): JsonObject[] {
  const world = worldOf(level);
  let edge: number | undefined;
  return assets.map(({ name, values }) => {
    const grabbable = values as Grabbable;
    const radius = footprintOf(grabbable) / 2;
    const offset = edge === undefined ? 0 : edge + GAP + radius;
    edge = offset + radius;
    const [x, y, z] = addScaled(spot, along, offset);
    return { asset: name, ...restingAt(grabbable, [x, y, groundBelow(world, [x, y, z + GAP]) ?? z], 0) };
  });
}

export const grabPlacing: Placing<GrabInput, GrabSetup> = {
  subject: (setup) => slotOfBody(heldIndex({ setup })).name,
  start,
  retarget,
  note: 'It starts where the other lay, is held at its own centre, and makes the same moves.',
};

/** A grab point that is off its object, and objects that start inside the level. */
export function misplacements(input: GrabInput): Finding[] {
  const world = worldOf(input.level);
  const nameOfBody = (index: number): string => input.names?.[slotOfBody(index).name] ?? 'The object';
  const buried = bodiesOf(input).flatMap(({ grabbable, home }, index) => {
    const inside =
      grabbable.GrabMode === 'Free' && partsOf(grabbable).some(({ Offset }) => world.overlap(place(home, Offset), 0));
    const path = index === 0 ? ['position'] : ['props', index - 1, 'position'];
    return inside
      ? warning(path, `${nameOfBody(index)} starts inside the level, and will be thrown out of it. Move it.`)
      : [];
  });
  const off = `This point is not on ${nameOfBody(heldIndex(input))}, which hangs from thin air. Drag it again, or move the point.`;
  const isOff = !isOn(heldBody(input).grabbable, input.setup.grabPoint);
  return [...firstFindings(buried), ...(isOff ? [warning(['grabPoint'], off)] : [])];
}
