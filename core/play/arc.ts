import { type PathPoint, pathOf } from '../flight/trace';
import { NO_BUDGET } from '../kinds/budget';
import { reachOf } from '../kinds/grenade/area';
import { flyOn, release } from '../kinds/grenade/thrown';
import { worldOf } from '../level/level';
import { ZERO } from '../math/vector';
import { loadoutOf } from './loadout';
import type { PlayInput } from './play-setup';
import { throwOf } from './strikes';
import type { Aim } from './trace';

/** Ticks. An arc is worked out on every frame, so a longer flight is shown only this far. */
const MOST_TICKS = 2000;

/**
 * The way that a type of grenade would go from a standing throw, with the dummies where they start, and how far its blast or its area
 * reaches, which for a dud is 0. It has been cooked for `heldFor` seconds so far.
 */
export function arcOf(
  input: PlayInput,
  aim: Aim,
  type: number,
  heldFor = 0,
): { readonly path: PathPoint[]; readonly radius: number; readonly armedAt: number | null } | null {
  const { types, dummies } = loadoutOf(input);
  const grenade = types[type]?.grenade;
  if (!grenade) return null;
  const arena = { level: worldOf(input.level), dummies, tickRate: input.setup.tickRate, budget: NO_BUDGET };
  const thrown = release(grenade, throwOf(input, aim, ZERO, Math.max(heldFor, grenade.ThrowReleaseTime)), arena);
  const samples = flyOn(thrown, MOST_TICKS, true);
  return {
    armedAt: thrown.armedAt,
    path: pathOf(samples, thrown.flight.contacts),
    radius: thrown.end?.cause === null ? 0 : reachOf(grenade),
  };
}
