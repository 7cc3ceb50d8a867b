import type { Shape } from '../../collision/shape';
import { boxShape, capsuleShape } from '../../collision/shapes';
import { sweepShape } from '../../collision/sweep';
import { defaultsOf } from '../../fields/field';
import { own } from '../../json';
import { fromRotator, fromTurn, multiply, type Pose, place, rotate, unplace } from '../../math/quaternion';
import { wrapAngle } from '../../math/rotator';
import { clamp, degrees, radians } from '../../math/scalar';
import { addScaled, alongPlane, cross, dot, mapVector, scale, subtract, type Vector, ZERO } from '../../math/vector';
import type { GrabInput } from './grab-setup';
import { type Grabbable, grabbableFields, type Part } from './grabbable';

// The objects of a grab scenario as geometry. Nothing here needs the physics engine.

export interface Body {
  readonly grabbable: Grabbable;
  /** Where it is put. For an Axis object this is its pose at 0. */
  readonly home: Pose;
  readonly value: number;
}

/** The scenario's own grabbable, and then its props. */
export function bodiesOf({ assets, setup, linked = {} }: GrabInput): Body[] {
  const props = setup.props.map((prop) => ({
    ...prop,
    grabbable: (own(linked, prop.asset.normalize()) ?? defaultsOf(grabbableFields)) as Grabbable,
  }));
  return [{ ...setup, grabbable: assets.grabbable }, ...props].map(({ grabbable, position, rotation, value }) => ({
    grabbable,
    home: { position, rotation: fromRotator(rotation) },
    value,
  }));
}

export const heldIndex = ({ setup }: GrabInput): number => (setup.held <= setup.props.length ? setup.held : 0);

export function partsOf({ Shape, Size, Parts }: Grabbable): readonly Part[] {
  if (Shape === 'Compound' && Parts.length > 0) return Parts;
  return [{ Shape: Shape === 'Compound' ? 'Box' : Shape, Size, Offset: ZERO }];
}

/** A sphere is a capsule with no length. `reach` runs from its centre to the centre of one cap. */
export function roundedForm({ Shape, Size }: Part): { radius: number; reach: Vector } {
  if (Shape === 'Sphere') return { radius: Size[0] / 2, reach: ZERO };
  const [radius, longest] = [Math.min(...Size) / 2, Size.lastIndexOf(Math.max(...Size))];
  return { radius, reach: mapVector(Size, (extent, axis) => (axis === longest ? extent / 2 - radius : 0)) };
}

export function volumeOf(part: Part): number {
  if (part.Shape === 'Box') return part.Size[0] * part.Size[1] * part.Size[2];
  const { radius, reach } = roundedForm(part);
  return Math.PI * radius ** 2 * ((4 / 3) * radius + 2 * Math.max(...reach));
}

function shapeOf(part: Part): Shape {
  if (part.Shape === 'Box') return boxShape('', { center: part.Offset, size: part.Size, rotation: ZERO });
  const { radius, reach } = roundedForm(part);
  return capsuleShape('', addScaled(part.Offset, reach, -1), addScaled(part.Offset, reach, 1), radius);
}

/** How far along a ray of this thickness it meets an object, or Infinity. */
export function traceBody(grabbable: Grabbable, pose: Pose, from: Vector, to: Vector, radius: number): number {
  const start = unplace(pose, from);
  const sweep = { from: start, delta: subtract(unplace(pose, to), start), radius };
  return Math.min(...partsOf(grabbable).map((part) => sweepShape(shapeOf(part), sweep)?.fraction ?? Infinity));
}

const AXIS_VECTORS = { X: [1, 0, 0], Y: [0, 1, 0], Z: [0, 0, 1] } as const;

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
