import type { Movement } from '../../flight/movement';
import { movementOf } from '../../flight/movement-fields';
import { axesOf, toWorld } from '../../math/rotator';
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

export function launchVelocity(grenade: Grenade, thrower: Thrower): Vector {
  const aim = axesOf([thrower.pitch, thrower.yaw, 0]);
  const up = thrower.upBiasAxis === 'world' ? UP : aim.up;
  const thrown = addScaled(scale(aim.forward, grenade.ThrowForce), up, grenade.ThrowArcUpBias);
  return add(thrower.renormalize ? scale(unit(thrown), grenade.ThrowForce) : thrown, thrower.inheritedVelocity);
}

export const spawnPoint = ({ eye, pitch, yaw, spawnOffset }: Thrower): Vector =>
  add(eye, toWorld(axesOf([pitch, yaw, 0]), spawnOffset));

export const grenadeMovement = (grenade: Grenade, { gravity, afterMaxBounces }: Thrower): Movement => ({
  ...movementOf(grenade, gravity),
  bounces: grenade.bShouldBounce && !grenade.bStickOnHit,
  maxBounces: grenade.MaxBounces,
  afterMaxBounces,
});
