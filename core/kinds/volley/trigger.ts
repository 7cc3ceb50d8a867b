import { tidy } from '../../math/scalar';
import { MIN_STEP } from '../../math/tolerances';
import { pauseAfter } from './cadence';
import type { Gun } from './gun-fields';

// A gun in a player's hands. A volley leaves the moment that its pause is over, even between two ticks, so the rate
// is the same at any tick rate.

export type TriggerEvent =
  | { readonly type: 'volley'; readonly t: number }
  | { readonly type: 'reload'; readonly t: number; readonly until: number };

/** s */
export interface Reload {
  readonly from: number;
  readonly to: number;
}

export interface Trigger {
  /** s. Nothing can be fired before this. */
  readyAt(): number;
  /** The volleys that are left. Null where the magazine is endless. */
  ammo(gun: Gun): number | null;
  reloading(): Reload | null;
  /** No burst or reload is under way. */
  isIdle(): boolean;
  /** Nothing happens with a full magazine, or during a reload. */
  reload(gun: Gun, t: number): TriggerEvent[];
  /**
   * Runs from `t` up to `end`. `pull` is `once` for a press, which starts one burst, and `held` for as many as there is
   * time for. A burst goes on by itself, unless the gun is `lowered`.
   */
  step(gun: Gun, t: number, end: number, pull: 'none' | 'once' | 'held' | 'lowered'): TriggerEvent[];
}

export function createTrigger(): Trigger {
  let [readyAt, fired, inBurst] = [0, 0, 0];
  let reload: Reload | null = null;
  const isEmpty = ({ MagazineSize }: Gun): boolean => MagazineSize > 0 && fired >= MagazineSize;

  function startReload(gun: Gun, t: number): TriggerEvent {
    [readyAt, inBurst] = [Math.max(readyAt, t + gun.ReloadTime), 0];
    reload = { from: tidy(t), to: tidy(readyAt) };
    return { type: 'reload', t: reload.from, until: reload.to };
  }

  return {
    readyAt: () => readyAt,
    ammo: ({ MagazineSize }) => (MagazineSize > 0 ? Math.max(0, MagazineSize - fired) : null),
    reloading: () => reload,
    isIdle: () => inBurst === 0 && !reload,
    reload: (gun, t) => (gun.MagazineSize > 0 && fired > 0 && !reload ? [startReload(gun, t)] : []),

    step(gun, t, end, pull) {
      // An edit may have shrunk the magazine.
      const events = isEmpty(gun) && !reload ? [startReload(gun, t)] : [];
      if (pull === 'lowered') inBurst = 0;
      for (let isPulled = pull === 'once' || pull === 'held'; readyAt < end - MIN_STEP; isPulled = pull === 'held') {
        if (reload) [fired, reload] = [0, null];
        if (!isPulled && inBurst === 0) break;
        const now = readyAt > t - MIN_STEP ? readyAt : t;
        events.push({ type: 'volley', t: tidy(now) });
        // An endless magazine counts nothing, so one that an edit limits starts full.
        [fired, inBurst] = [gun.MagazineSize > 0 ? fired + 1 : 0, inBurst + 1];
        readyAt = now + pauseAfter(gun, isEmpty(gun), inBurst >= gun.BurstCount);
        if (inBurst >= gun.BurstCount) inBurst = 0;
        if (isEmpty(gun)) events.push(startReload(gun, now));
      }
      return events;
    },
  };
}
