import { memoize } from '../../base/memoize';
import type { Movement } from '../../flight/movement';
import { movementOf } from '../../flight/movement-fields';
import { type Axes, axesOf, toWorld } from '../../math/rotator';
import { add, addScaled, scale, UP, unit, type Vector } from '../../math/vector';
import type { Grenade } from './fields';
import type { ThrowSetup } from './throw-setup';

/** All of a set-up that decides how a grenade flies, and what its blast does. */
export type Thrower = Pick<
  ThrowSetup,
  | 'eye'
  | 'pitch'
  | 'yaw'
  | 'spawnOffset'
  | 'cookTime'
  | 'gravity'
  | 'upBiasAxis'
  | 'renormalize'
  | 'inheritedVelocity'
  | 'afterMaxBounces'
  | 'damageDistance'
>;

export const aimAxes = ({ pitch, yaw }: Thrower): Axes => axesOf([pitch, yaw, 0]);

export function launchVelocity(grenade: Grenade, thrower: Thrower, aim = aimAxes(thrower)): Vector {
  const up = thrower.upBiasAxis === 'world' ? UP : aim.up;
  const forward = grenade.LaunchPitch ? toWorld(aim, axesOf([grenade.LaunchPitch, 0, 0]).forward) : aim.forward;
  const thrown = addScaled(scale(forward, grenade.ThrowForce), up, grenade.ThrowArcUpBias);
  return add(thrower.renormalize ? scale(unit(thrown), grenade.ThrowForce) : thrown, thrower.inheritedVelocity);
}

export const spawnPoint = (thrower: Thrower, aim = aimAxes(thrower)): Vector =>
  add(thrower.eye, toWorld(aim, thrower.spawnOffset));

/** A bulk run asks for the same one at every aim. */
const movements = memoize((_grenade: Grenade) => new Map<number, Movement>());

export function grenadeMovement(grenade: Grenade, { gravity, afterMaxBounces }: Thrower): Movement {
  const known = movements(grenade).get(gravity);
  if (known?.afterMaxBounces === afterMaxBounces) return known;
  const movement = {
    ...movementOf(grenade, gravity),
    bounces: grenade.bShouldBounce && !grenade.bStickOnHit,
    maxBounces: grenade.MaxBounces,
    afterMaxBounces,
  };
  movements(grenade).set(gravity, movement);
  return movement;
}
