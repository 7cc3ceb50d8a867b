import { clockOf, fly } from '../flight/fly';
import { type PathPoint, pathOf, type Sample } from '../flight/trace';
import { launchGrenade, standingDummies } from '../kinds/grenade/launch';
import { worldOf } from '../level/level';
import { ZERO } from '../math/vector';
import { loadoutOf } from './loadout';
import type { PlayInput } from './play-setup';
import { throwOf } from './strikes';
import type { Aim } from './trace';

/** Ticks. An arc is worked out on every frame, so a longer flight is shown only this far. */
const MOST_TICKS = 2000;

/** The way that a type of grenade would go from a standing throw, with the dummies where they start, and its outer radius. */
export function arcOf(
  input: PlayInput,
  aim: Aim,
  type: number,
): { readonly path: PathPoint[]; readonly radius: number } | null {
  const { types, dummies } = loadoutOf(input);
  const grenade = types[type]?.grenade;
  if (!grenade) return null;
  const { tickRate } = input.setup;
  const flight = launchGrenade(grenade, throwOf(input, aim, ZERO), worldOf(input.level), () =>
    standingDummies(dummies),
  );
  const samples: Sample[] = [{ t: 0, position: flight.position, velocity: flight.velocity }];
  fly(flight, clockOf(Math.min(grenade.FuseTime, MOST_TICKS / tickRate), tickRate), samples);
  return { path: pathOf(samples, flight.contacts), radius: grenade.DamageOuterRadius };
}
