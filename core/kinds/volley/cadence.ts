import type { FiringTimes } from '../../damage/kill-odds';
import type { Gun } from './gun-fields';

// When a gun fires while its trigger is held. Volleys count from 0, with a full magazine.

/** s. The pause after a volley that did or did not empty the magazine, and end a burst. */
export const pauseAfter = (gun: Gun, emptied: boolean, endedBurst: boolean): number =>
  Math.max(emptied ? gun.ReloadTime : endedBurst ? gun.BurstDelay : 0, 1 / gun.FireRate);

export interface Cadence extends FiringTimes {
  /** Every pause is the same. */
  readonly isSteady: boolean;
}

export function cadenceOf(gun: Gun): Cadence {
  const { FireRate, MagazineSize, BurstCount } = gun;
  const cycle = MagazineSize || BurstCount;
  // Each is the time beyond the usual pause.
  const afterBurst = pauseAfter(gun, false, true) - 1 / FireRate;
  const afterCycle = pauseAfter(gun, MagazineSize > 0, true) - 1 / FireRate;
  const inCycle = (volley: number): number => Math.floor(volley / BurstCount) * afterBurst;
  const perCycle = inCycle(cycle - 1) + afterCycle;
  return {
    firedAt: (volley) => volley / FireRate + Math.floor(volley / cycle) * perCycle + inCycle(volley % cycle),
    meanPause: 1 / FireRate + perCycle / cycle,
    isSteady: perCycle === 0,
  };
}
