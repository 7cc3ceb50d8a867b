import type { Capsule } from '../../level/character';
import type { Grenade } from './fields';
import type { ThrowSetup } from './throw-setup';

// Counterplay: a dummy notices the grenade, reacts, and runs straight away from where it will explode, in the open.

/** When a dummy starts to run, from the release. It never does if what it waits for does not happen. */
export function runStart(grenade: Grenade, setup: ThrowSetup, firstContactTime: number | null): number {
  const noticed = { press: -grenade.ThrowReleaseTime, release: 0, contact: firstContactTime ?? grenade.FuseTime };
  return noticed[setup.noticesAt] + setup.reactionTime;
}

/**
 * How far from under the blast, along the ground, a dummy can stand and still be within `radius` after its run.
 * `heightOfBlast` is above the ground, or null with no ground. It is asked only where it matters.
 */
export function noEscapeRadius(
  heightOfBlast: () => number | null,
  radius: number | null,
  run: number,
  capsule: Capsule,
  { damageDistance }: ThrowSetup,
): number {
  const toSurface = damageDistance === 'surface';
  const reach = radius === null ? 0 : radius + (toSurface ? capsule.radius : 0);
  if (reach <= run) return 0;
  const height = Math.abs((heightOfBlast() ?? capsule.halfHeight) - capsule.halfHeight);
  const offAxis = Math.max(0, height - (toSurface ? capsule.halfHeight - capsule.radius : 0));
  return Math.max(0, Math.sqrt(Math.max(0, reach ** 2 - offAxis ** 2)) - run);
}
