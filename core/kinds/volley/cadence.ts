import type { Timing } from '../../damage/kill-odds';
import type { Gun } from './gun-fields';

// When a gun fires while its trigger is held. Volleys count from 0, with a full magazine.

/** s. The pause after a volley, which is the `fired`th of its magazine and the `inBurst`th of its burst. */
export function pauseAfter(gun: Gun, fired: number, inBurst: number): number {
  const asked = fired === gun.MagazineSize ? gun.ReloadTime : inBurst >= gun.BurstCount ? gun.BurstDelay : 0;
  return Math.max(asked, 1 / gun.FireRate);
}

export interface Cadence extends Timing {
  /** Every pause is the same. */
  readonly isSteady: boolean;
}

export function cadenceOf(gun: Gun): Cadence {
  const { FireRate, MagazineSize, BurstCount } = gun;
  const cycle = MagazineSize || BurstCount;
  const beyondUsual = (fired: number, inBurst: number): number => pauseAfter(gun, fired, inBurst) - 1 / FireRate;
  const [afterBurst, afterCycle] = [beyondUsual(-1, BurstCount), beyondUsual(cycle, cycle + BurstCount)];
  const inCycle = (volley: number): number => Math.floor(volley / BurstCount) * afterBurst;
  const perCycle = inCycle(cycle - 1) + afterCycle;
  return {
    firedAt: (volley) => volley / FireRate + Math.floor(volley / cycle) * perCycle + inCycle(volley % cycle),
    meanPause: 1 / FireRate + perCycle / cycle,
    isSteady: perCycle === 0,
  };
}
