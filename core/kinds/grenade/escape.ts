import type { Band } from '../../damage/falloff';
import type { Capsule } from '../../level/character';
import type { Grenade } from './fields';
import { windUpOf } from './fuse';
import type { ThrowSetup } from './throw-setup';

// Counterplay: a dummy notices the grenade, reacts, and runs straight away from where it will explode, in the open.

/** When a dummy starts to run, from the release. It never does if what it waits for does not happen. */
export function runStart(
  grenade: Grenade,
  setup: ThrowSetup,
  firstContactTime: number | null,
  detonationTime: number,
): number {
  const noticed = {
    press: -windUpOf(grenade, setup.cookTime),
    release: 0,
    contact: firstContactTime ?? detonationTime,
  };
  return noticed[setup.noticesAt] + setup.reactionTime;
}

/**
 * How far from under the blast, along the ground, a dummy can stand and still be caught after its run, as are all that stand nearer.
 * `heightOfBlast` is above the ground, or null with no ground. It is asked only where it matters.
 */
export function noEscapeRadius(
  heightOfBlast: () => number | null,
  bands: readonly Band[],
  run: number,
  capsule: Capsule,
  { damageDistance }: ThrowSetup,
): number {
  const toSurface = damageDistance === 'surface';
  const girth = toSurface ? capsule.radius : 0;
  const furthest = bands.at(-1);
  if (!furthest || furthest[1] + girth <= run) return 0;
  const height = Math.abs((heightOfBlast() ?? capsule.halfHeight) - capsule.halfHeight);
  const offAxis = Math.max(0, height - (toSurface ? capsule.halfHeight - capsule.radius : 0));
  // The one that starts under the blast must be caught too, and not end its run between two bands.
  const nearest = Math.max(0, Math.sqrt(run * run + offAxis * offAxis) - girth);
  const band = bands.find(([from, to]) => from <= nearest && nearest <= to);
  return band ? Math.max(0, Math.sqrt(Math.max(0, (band[1] + girth) ** 2 - offAxis ** 2)) - run) : 0;
}
