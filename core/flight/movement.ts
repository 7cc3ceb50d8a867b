import { LIMITS } from '../base/limits';
import { clamp } from '../math/scalar';
import { addScaled, alongPlane, clampLength, dot, length, scale, type Vector } from '../math/vector';
import { velocityAfter } from './drag';
import { accelerationOf, dragAmong, type Force } from './forces';
import type { Sample } from './trace';

/** The settings of Unreal's ProjectileMovementComponent, and of the sphere that it moves. */
export interface Movement {
  readonly radius: number;
  /** They act in the air and in a slide. */
  readonly forces: readonly Force[];
  /** 0 is no limit. */
  readonly maxSpeed: number;
  readonly bounces: boolean;
  readonly bounciness: number;
  readonly friction: number;
  readonly angleAffectsFriction: boolean;
  readonly minFrictionFraction: number;
  readonly stopSpeed: number;
  /** 0 is no limit. */
  readonly maxBounces: number;
  /** At a contact past `maxBounces`: stop dead, or lose the rebound and slide on. */
  readonly afterMaxBounces: 'stop' | 'slide';
}

export const limitSpeed = (movement: Movement, velocity: Vector): Vector =>
  movement.maxSpeed > 0 ? clampLength(velocity, movement.maxSpeed) : velocity;

/** The velocity after meeting a surface. */
export function rebound(movement: Movement, velocity: Vector, normal: Vector, sliding: boolean): Vector {
  const approach = -dot(velocity, normal);
  if (approach < 0) return velocity;

  const tangent = alongPlane(velocity, normal);
  const steepness = approach > 0 ? approach / length(tangent) : 0;
  const share = sliding || movement.angleAffectsFriction ? clamp(steepness, movement.minFrictionFraction, 1) : 1;
  const kept = scale(tangent, clamp(1 - movement.friction * share, 0, 1));
  const rebounding = addScaled(kept, normal, approach * movement.bounciness);
  // Bounciness above 1 would otherwise grow without bound between two walls.
  return limitSpeed(movement, movement.bounciness > 1 ? clampLength(rebounding, LIMITS.speed) : rebounding);
}

/** The velocity after sliding for `time`: the forces pull along the surface, and friction brakes by its load. */
export function slideVelocity(movement: Movement, now: Sample, normal: Vector, time: number): Vector {
  const pull = accelerationOf(movement.forces, now);
  const pulled = velocityAfter(now.velocity, alongPlane(pull, normal), dragAmong(movement.forces), time);
  const braking = movement.friction * Math.max(0, -dot(pull, normal)) * time;
  return limitSpeed(movement, clampLength(pulled, Math.max(0, length(pulled) - braking)));
}
