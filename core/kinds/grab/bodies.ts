import { sameData } from '../../base/json';
import { memoize } from '../../base/memoize';
import type { Shape } from '../../collision/shape';
import { boundsOf, boxShape, capsuleShape } from '../../collision/shapes';
import { sweepShape } from '../../collision/sweep';
import { defaultsOf, type ValuesOf } from '../../fields/field';
import { fromRotator, fromTurn, multiply, type Pose, place, rotate, unplace } from '../../math/quaternion';
import { wrapAngle } from '../../math/rotator';
import { clamp, degrees, radians } from '../../math/scalar';
import {
  add,
  addScaled,
  alongPlane,
  cross,
  dot,
  length,
  lerp,
  mapVector,
  roundVector,
  scale,
  subtract,
  type Vector,
  ZERO,
} from '../../math/vector';
import { HULL_DIRECTIONS, hullsOf } from '../../mesh/hulls';
import type { Mesh } from '../../mesh/mesh';
import { type Placement, placer } from '../../mesh/placement';
import { assetIn, ownSlot, type Slot, setupSlot } from '../slots';
import type { GrabInput } from './grab-setup';
import { type BodyPart, type Grabbable, grabbableFields, grabbableKind } from './grabbable';

// The objects of a grab scenario as geometry. Nothing here needs the physics engine.

export interface Body {
  readonly grabbable: Grabbable;
  /** Where it is put. For an Axis object this is its pose at 0. */
  readonly home: Pose;
  readonly value: number;
}

/** Of the object with this number: 0 is the scenario's own grabbable, and its props follow. */
export const slotOfBody = (index: number): Slot<typeof grabbableFields> =>
  index === 0 ? ownSlot(grabbableKind) : setupSlot(grabbableKind, 'props', index - 1, 'asset');

/** kg. An object of this mass is as large as the default box. Others are as dense, within sizes that can be handled. */
const USUAL_MASS = 12;
const SIZE_SCALES = [0.3, 3] as const;

/** A grabbable that is still the default box, at a size that suggests its mass. */
export const sizedByMass = memoize((grabbable: Grabbable): Grabbable => {
  const { Shape, Size, MassKg } = grabbable;
  if (Shape !== 'Box' || !sameData(Size, grabbableFields.Size.default)) return grabbable;
  return { ...grabbable, Size: rounded(scale(Size, clamp(Math.cbrt(MassKg / USUAL_MASS), ...SIZE_SCALES))) };
});

/** The scenario's own grabbable, and then its props. */
export function bodiesOf(input: GrabInput): Body[] {
  const { assets, setup } = input;
  const props = setup.props.map((prop, index) => ({
    ...prop,
    grabbable:
      assetIn(input, slotOfBody(index + 1)) ?? (defaultsOf(grabbableFields) as ValuesOf<typeof grabbableFields>),
  }));
  return [{ ...setup, grabbable: assets.grabbable }, ...props].map(({ grabbable, position, rotation, value }) => ({
    grabbable: setup.ladder ? sizedByMass(grabbable) : grabbable,
    home: { position, rotation: fromRotator(rotation) },
    value,
  }));
}

export const heldIndex = ({ setup }: Pick<GrabInput, 'setup'>): number =>
  setup.held <= setup.props.length ? setup.held : 0;

export const heldBody = (input: GrabInput): Body => bodiesOf(input)[heldIndex(input)] as Body;

/** Puts the middle of a mesh's bounds at the object's origin. */
export function meshPlacement(mesh: Mesh, size: number): Placement {
  const { min, max } = mesh.bounds;
  return { position: scale(add(min, max), -size / 2), rotation: ZERO, scale: size };
}

export const partsOf = memoize(({ Shape, Size, Parts, MeshScale, mesh }: Grabbable): readonly BodyPart[] => {
  if (Shape === 'Compound' && Parts.length > 0) return Parts;
  if (Shape !== 'Mesh' || !mesh)
    return [{ Shape: Shape === 'Compound' || Shape === 'Mesh' ? 'Box' : Shape, Size, Offset: ZERO }];
  return hullsOf(mesh).map((hull) => {
    const corners = hull.corners.map(placer(meshPlacement(mesh, MeshScale)));
    const { min, max } = boundsOf(corners);
    const Offset = lerp(min, max, 0.5);
    return {
      Shape: 'Box',
      Size: mapVector(subtract(max, min), (extent) => Math.max(extent, grabbableFields.Size.limit[0])),
      Offset,
      corners: corners.map((corner) => subtract(corner, Offset)),
    };
  });
});

/** A sphere is a capsule with no length. `reach` runs from its centre to the centre of one cap. */
export function roundedForm({ Shape, Size }: BodyPart): { radius: number; reach: Vector } {
  if (Shape === 'Sphere') return { radius: Size[0] / 2, reach: ZERO };
  const [radius, longest] = [Math.min(...Size) / 2, Size.lastIndexOf(Math.max(...Size))];
  return { radius, reach: mapVector(Size, (extent, axis) => (axis === longest ? extent / 2 - radius : 0)) };
}

export function volumeOf(part: BodyPart): number {
  if (part.Shape === 'Box') return part.Size[0] * part.Size[1] * part.Size[2];
  const { radius, reach } = roundedForm(part);
  return Math.PI * radius ** 2 * ((4 / 3) * radius + 2 * Math.max(...reach));
}

/** The planes that touch a hull. They enclose a little more than it does, which is near enough for pointing at it. */
const hullShape = (corners: readonly Vector[], offset: Vector): Shape => ({
  name: '',
  separation: (point) =>
    HULL_DIRECTIONS.map((normal, way) => ({
      normal,
      distance: dot(subtract(subtract(point, offset), corners[way] ?? ZERO), normal),
    })).reduce((furthest, plane) => (plane.distance > furthest.distance ? plane : furthest)),
});

function shapeOf(part: BodyPart): Shape {
  if (part.corners) return hullShape(part.corners, part.Offset);
  if (part.Shape === 'Box') return boxShape('', { center: part.Offset, size: part.Size, rotation: ZERO });
  const { radius, reach } = roundedForm(part);
  return capsuleShape('', addScaled(part.Offset, reach, -1), addScaled(part.Offset, reach, 1), radius);
}

const leastOver = (grabbable: Grabbable, measure: (shape: Shape) => number): number =>
  partsOf(grabbable).reduce((least, part) => Math.min(least, measure(shapeOf(part))), Infinity);

/** How far along a ray of this thickness it meets an object, or Infinity. */
export function traceBody(grabbable: Grabbable, pose: Pose, from: Vector, to: Vector, radius: number): number {
  const start = unplace(pose, from);
  const sweep = { from: start, delta: subtract(unplace(pose, to), start), radius };
  return leastOver(grabbable, (shape) => sweepShape(shape, sweep)?.fraction ?? Infinity);
}

/** From a point in an object's own frame to its surface. Below 0, the point is inside. */
export const distanceToBody = (grabbable: Grabbable, point: Vector): number =>
  leastOver(grabbable, (shape) => shape.separation(point).distance);

export const AXIS_VECTORS = { X: [1, 0, 0], Y: [0, 1, 0], Z: [0, 0, 1] } as const;

/** Where an object is at a value of its hinge or rail. A Free one has neither, and is at home. */
export function poseAt({ grabbable, home }: Body, value: number): Pose {
  const { GrabMode, AxisType, Axis, RailLength, HingeAngle, HingePivot } = grabbable;
  if (GrabMode === 'Free') return home;
  if (AxisType === 'Rail') return { ...home, position: place(home, scale(AXIS_VECTORS[Axis], RailLength * value)) };
  const rotation = multiply(home.rotation, fromTurn(scale(AXIS_VECTORS[Axis], radians(HingeAngle * value))));
  return { rotation, position: subtract(place(home, HingePivot), rotate(rotation, HingePivot)) };
}

/** The value that brings an Axis object's grab point nearest to the aim. */
export function valueToward({ grabbable, home }: Body, grabPoint: Vector, aim: Vector): number {
  const { AxisType, Axis, RailLength, HingeAngle, HingePivot } = grabbable;
  const [axis, aimed] = [AXIS_VECTORS[Axis], unplace(home, aim)];
  if (AxisType === 'Rail') return clamp(dot(subtract(aimed, grabPoint), axis) / RailLength || 0, 0, 1);
  const [from, to] = [alongPlane(subtract(grabPoint, HingePivot), axis), alongPlane(subtract(aimed, HingePivot), axis)];
  const angle = degrees(Math.atan2(dot(cross(from, to), axis), dot(from, to)));
  // Measured from the middle of the swing, so that an aim past either end stays at that end.
  return clamp(0.5 + (wrapAngle(angle - HingeAngle / 2) / HingeAngle || 0), 0, 1);
}

/** How many places along a rail or a swing are tried. */
const AXIS_STEPS = 400;
/** cm of missing the line that one whole swing is worth. Seen edge-on, a swing crosses the line twice, and the nearer place wins. */
const STEADINESS = 2;

/** Where an Axis object's grab point comes nearest to a line of sight. With this as the aim, any view can move it end to end. */
export function aimAlongAxis(body: Body, grabPoint: Vector, value: number, from: Vector, direction: Vector): Vector {
  let best = { cost: Infinity, point: from };
  for (let step = 0; step <= AXIS_STEPS; step++) {
    const point = place(poseAt(body, step / AXIS_STEPS), grabPoint);
    const cost =
      length(alongPlane(subtract(point, from), direction)) + STEADINESS * Math.abs(step / AXIS_STEPS - value);
    if (cost < best.cost) best = { cost, point };
  }
  return best.point;
}

/** Input is rounded before the live rig sees it, so that the file holds exactly what was played. */
export const rounded = (point: Vector): Vector => roundVector(point, 0.01);
