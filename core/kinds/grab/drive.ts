import { axesOfQuaternion, inverse, multiply, type Pose, type Quaternion, rotate, toTurn } from '../../math/quaternion';
import { addScaled, cross, dot, mapVector, scale, subtract, type Vector, ZERO } from '../../math/vector';

// The physics handle's spring, as an acceleration drive: mass cancels out, so stiffness never reads as weight. It is
// solved implicitly, since explicit forces diverge at the shipped gains, and Rapier's own joints give other poses.

const PASSES = 9;

export interface Gains {
  readonly stiffness: number;
  readonly damping: number;
}

export interface Motion {
  readonly velocity: Vector;
  /** Radians a second. */
  readonly spin: Vector;
}

export interface DrivenBody extends Motion {
  readonly mass: number;
  /** The principal moments, and the world rotation of their axes. */
  readonly inertia: Vector;
  readonly inertiaRotation: Quaternion;
  readonly centerOfMass: Vector;
  /** The grab point, and the body's rotation. */
  readonly grip: Pose;
}

export interface Drive extends Motion {
  /** At the start of the tick. */
  readonly hand: Pose;
  readonly linear: Gains;
  readonly angular: Gains;
  /**
   * The hand's rotation may be far from the body's. On the hand's axes, a tilted slender body would then answer each
   * row with the tiny inertia about its length, and a bat could never be stood up. So the rows take the body's axes.
   */
  readonly turnsFar: boolean;
  /** The most upward impulse that one tick may give, or Infinity. */
  readonly maxLift: number;
}

function axisList(rotation: Quaternion): Vector[] {
  const { forward, right, up } = axesOfQuaternion(rotation);
  return [forward, right, up];
}

/** The body's motion for one tick, and whether the limit on lift held it back. */
export function solveDrive(body: DrivenBody, drive: Drive, step: number): Motion & { readonly limited: boolean } {
  const { mass, inertia, inertiaRotation, grip } = body;
  const spinFrom = (torque: Vector): Vector =>
    rotate(
      inertiaRotation,
      mapVector(rotate(inverse(inertiaRotation), torque), (part, axis) => part / inertia[axis]),
    );
  const arm = subtract(grip.position, body.centerOfMass);
  const offset = subtract(drive.hand.position, grip.position);
  const twist = toTurn(multiply(drive.hand.rotation, inverse(grip.rotation)));

  function row(
    push: Vector,
    turn: Vector,
    { stiffness, damping }: Gains,
    error: number,
    handSpeed: number,
    limit = Infinity,
  ) {
    const softness = step * (step * stiffness + damping);
    const spinPerImpulse = spinFrom(turn);
    const response = dot(push, push) / mass + dot(turn, spinPerImpulse);
    return {
      push,
      turn,
      spinPerImpulse,
      response,
      softness,
      goal: step * stiffness * error + softness * handSpeed,
      limit,
      impulse: 0,
    };
  }

  const handAxes = axisList(drive.hand.rotation);
  // A limit on lift needs a row that points straight up.
  const linearAxes = drive.maxLift === Infinity ? handAxes : axisList([0, 0, 0, 1]);
  const rows = [
    ...linearAxes.map((axis, index) =>
      row(
        axis,
        cross(arm, axis),
        drive.linear,
        dot(offset, axis),
        dot(drive.velocity, axis),
        index === 2 ? drive.maxLift : Infinity,
      ),
    ),
    ...(drive.turnsFar ? axisList(inertiaRotation) : handAxes).map((axis) =>
      row(ZERO, axis, drive.angular, dot(twist, axis), dot(drive.spin, axis)),
    ),
  ];

  let { velocity, spin } = body;
  for (let pass = 0; pass < PASSES; pass++) {
    for (const each of rows) {
      const speed = dot(each.push, velocity) + dot(each.turn, spin);
      const wanted = ((each.goal - each.softness * speed) / each.response - each.impulse) / (1 + each.softness);
      const change = Math.min(wanted, each.limit - each.impulse);
      each.impulse += change;
      velocity = addScaled(velocity, each.push, change / mass);
      spin = addScaled(spin, each.spinPerImpulse, change);
    }
  }
  return {
    velocity,
    spin,
    limited: rows.some(({ impulse, limit }) => impulse >= limit * (1 - Number.EPSILON * PASSES)),
  };
}

/** The motion that takes one pose to another in a time. */
export const motionBetween = (from: Pose, to: Pose, time: number): Motion => ({
  velocity: scale(subtract(to.position, from.position), 1 / time),
  spin: scale(toTurn(multiply(to.rotation, inverse(from.rotation))), 1 / time),
});
