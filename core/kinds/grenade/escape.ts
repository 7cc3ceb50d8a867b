import type { World } from '../../collision/world';
import { CHARACTER, groundBelow } from '../../level/character';
import type { Vector } from '../../math/vector';
import type { Grenade } from './fields';
import type { ThrowSetup } from './throw-setup';

// Counterplay: a dummy notices the grenade, reacts, and runs straight away from where it will explode, in the open.

/** When a dummy starts to run, from the release. It never does if what it waits for does not happen. */
export function runStart(grenade: Grenade, setup: ThrowSetup, firstContactTime: number | null): number {
  const noticed = { press: -grenade.ThrowReleaseTime, release: 0, contact: firstContactTime ?? grenade.FuseTime };
  return noticed[setup.noticesAt] + setup.reactionTime;
}

/** cm that it covers before the blast. */
export const runDistance = (grenade: Grenade, setup: ThrowSetup, firstContactTime: number | null): number =>
  setup.runSpeed * Math.max(0, grenade.FuseTime - runStart(grenade, setup, firstContactTime));

/** How far from under the blast, along the ground, a dummy can stand and still be within `radius` after its run. */
export function noEscapeRadius(
  world: World,
  blast: Vector,
  radius: number | null,
  run: number,
  setup: ThrowSetup,
): number {
  const toSurface = setup.damageDistance === 'surface';
  const reach = radius === null ? 0 : radius + (toSurface ? CHARACTER.radius : 0);
  if (reach <= run) return 0;
  const ground = groundBelow(world, blast);
  const height = ground === null ? 0 : Math.abs(blast[2] - ground - CHARACTER.halfHeight);
  const offAxis = Math.max(0, height - (toSurface ? CHARACTER.halfHeight - CHARACTER.radius : 0));
  return Math.max(0, Math.sqrt(Math.max(0, reach ** 2 - offAxis ** 2)) - run);
}
