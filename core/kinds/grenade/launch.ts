import { createWorld, joinWorlds, type World } from '../../collision/world';
import { type Flight, launch } from '../../flight/flight';
import type { Movement } from '../../flight/movement';
import { movementOf } from '../../flight/movement-fields';
import { characterShape, dummyName } from '../../level/character';
import { isMoving, type MovingDummy } from '../../level/dummies';
import { axesOf, toWorld } from '../../math/rotator';
import { add, addScaled, scale, UP, unit, type Vector } from '../../math/vector';
import type { Grenade } from './fields';
import type { ThrowSetup } from './throw-setup';

/** All of a set-up that decides how a grenade flies. */
export type Thrower = Pick<
  ThrowSetup,
  'eye' | 'pitch' | 'yaw' | 'spawnOffset' | 'upBiasAxis' | 'renormalize' | 'inheritedVelocity' | 'afterMaxBounces'
>;

function launchVelocity(grenade: Grenade, thrower: Thrower): Vector {
  const aim = axesOf([thrower.pitch, thrower.yaw, 0]);
  const up = thrower.upBiasAxis === 'world' ? UP : aim.up;
  const thrown = addScaled(scale(aim.forward, grenade.ThrowForce), up, grenade.ThrowArcUpBias);
  return add(thrower.renormalize ? scale(unit(thrown), grenade.ThrowForce) : thrown, thrower.inheritedVelocity);
}

export const spawnPoint = ({ eye, pitch, yaw, spawnOffset }: Thrower): Vector =>
  add(eye, toWorld(axesOf([pitch, yaw, 0]), spawnOffset));

const grenadeMovement = (grenade: Grenade, { afterMaxBounces }: Thrower): Movement => ({
  ...movementOf(grenade),
  bounces: grenade.bShouldBounce && !grenade.bStickOnHit,
  maxBounces: grenade.MaxBounces,
  afterMaxBounces,
});

/** The dummies that stand still, as solids. */
export const standingDummies = (dummies: readonly MovingDummy[]): World =>
  createWorld(
    dummies.flatMap((dummy, index) =>
      isMoving(dummy) || dummy.isDown ? [] : characterShape(dummyName(index), dummy.position, dummy.capsule),
    ),
  );

/** A grenade passes through characters, unless it sticks. It never meets its thrower. */
export const launchGrenade = (grenade: Grenade, thrower: Thrower, level: World, dummies: () => World): Flight =>
  launch(
    grenadeMovement(grenade, thrower),
    grenade.bStickOnHit ? joinWorlds(level, dummies()) : level,
    spawnPoint(thrower),
    launchVelocity(grenade, thrower),
  );

/** How many of a flight's contacts so far play the bounce sound. */
export const soundsOf = ({ movement, contacts }: Flight, { MaxBounceSounds }: Grenade): number =>
  movement.bounces ? Math.min(contacts.length, MaxBounceSounds || Infinity) : 0;
