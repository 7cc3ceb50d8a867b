import type { Abilities, TagSpan } from '../kinds/grenade/abilities';
import { TAGS } from '../kinds/grenade/actions-setup';
import { cadenceOf } from '../kinds/volley/cadence';
import { createTrigger, type TriggerEvent } from '../kinds/volley/trigger';
import { tidy } from '../math/scalar';
import { MIN_STEP } from '../math/tolerances';
import { type PlayInput, STEERING } from './play-setup';
import type { PlayStatus, PlayTrace } from './trace';

export type GunAction = 'fire' | 'holdFire' | 'releaseFire' | 'reload' | 'switchGun';

/** Whatever else the player is doing under these tags, the gun is down. */
const LOWERED_BY: readonly string[] = [TAGS.dead, TAGS.busy];

export const hasVolley = ({ assets }: PlayInput): boolean => Boolean(assets.volley && assets.projectile);

export const canFire = (input: PlayInput): boolean => Boolean(input.assets.weapon) || hasVolley(input);

/** The shots that a recording is sure to fire: those from each `holdFire` until the player does anything but steer. */
export function heldShots({ assets: { weapon }, setup: { inputs, duration } }: PlayInput): number {
  if (!weapon) return 0;
  const deeds = inputs.filter(({ t, action }) => t < duration && !STEERING.includes(action)).sort((a, b) => a.t - b.t);
  const { meanPause } = cadenceOf(weapon);
  const volleys = deeds.map(({ t, action }, index) =>
    action === 'holdFire' ? Math.floor(((deeds[index + 1]?.t ?? duration) - t) / meanPause) : 0,
  );
  return weapon.Count * volleys.reduce((sum, count) => sum + count, 0);
}

/**
 * The player's trigger finger. A weapon fires at its own rate, through `fire`. A volley is an ability like any other,
 * and leaves when that starts.
 */
export function createGunner(abilities: Abilities, trace: PlayTrace, fire: (t: number) => void) {
  let [trigger, isHeld, isPulled, prefersVolley] = [createTrigger(), false, false, false];
  let lock: TagSpan | null = null;

  /** The one in the hands. Of a weapon and a volley, that is the weapon at first. */
  const weaponIn = (input: PlayInput) => (prefersVolley && hasVolley(input) ? undefined : input.assets.weapon);
  const isUnder = (tags: readonly string[]): boolean => abilities.running().some(({ tag }) => tags.includes(tag));

  /** RefireLock is held until the gun is ready again, through a reload too. */
  function follow(events: readonly TriggerEvent[], t: number): void {
    if (events.length === 0) return;
    for (const event of events) {
      trace.events.push(event.type === 'reload' ? event : { t: event.t, type: 'start', action: 'fire' });
      if (event.type === 'volley') fire(event.t);
    }
    if (lock && (lock.to ?? 0) > t + MIN_STEP) lock.to = tidy(trigger.readyAt());
    else lock = abilities.hold('fire', TAGS.refireLock, trigger.readyAt() - t);
  }

  return {
    /** At the start of the tick from `t` to `end`. */
    act(action: GunAction, input: PlayInput, t: number, end: number): void {
      const weapon = weaponIn(input);
      if (action === 'holdFire' || action === 'releaseFire') isHeld = action === 'holdFire';
      if (action === 'holdFire') isPulled = true;
      if (action === 'switchGun') prefersVolley = !prefersVolley;
      if (action === 'reload' && weapon && !isUnder(LOWERED_BY)) follow(trigger.reload(weapon, t), t);
      if (action !== 'fire') return;
      const mustWait = !isHeld && trigger.readyAt() >= end - MIN_STEP;
      if (weapon) isPulled ||= abilities.mayStart('fire', mustWait ? [...LOWERED_BY, TAGS.refireLock] : LOWERED_BY);
      else if (hasVolley(input)) abilities.act('fire');
    },

    step(input: PlayInput, t: number, end: number): void {
      const weapon = input.assets.weapon;
      const isInHand = weaponIn(input) !== undefined;
      if (!isInHand && hasVolley(input) && (isHeld || isPulled) && !isUnder([...LOWERED_BY, TAGS.refireLock]))
        abilities.act('fire');
      const pull = isHeld ? 'held' : isPulled ? 'once' : 'none';
      if (weapon) follow(trigger.step(weapon, t, end, isInHand && !isUnder(LOWERED_BY) ? pull : 'lowered'), t);
      isPulled = false;
    },

    /** With a full magazine, as after a respawn or with another weapon. */
    rearm(t: number): void {
      trigger = createTrigger();
      if (lock) lock.to = Math.min(lock.to ?? t, t);
    },

    status(input: PlayInput): Pick<PlayStatus, 'weapon'> {
      const weapon = weaponIn(input);
      return weapon ? { weapon: { ammo: trigger.ammo(weapon), reload: trigger.reloading() } } : {};
    },

    isIdle: (input: PlayInput): boolean => !input.assets.weapon || trigger.isIdle(),
  };
}
