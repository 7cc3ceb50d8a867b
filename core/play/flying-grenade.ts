import { afterHit } from '../kinds/enemy';
import { type Area, areaOf, burn, throwerAt } from '../kinds/grenade/area';
import { radiiOf } from '../kinds/grenade/blast';
import type { Grenade } from '../kinds/grenade/fields';
import type { Thrower } from '../kinds/grenade/launch';
import { type Arena, explode, flyOn, release, soundsOf } from '../kinds/grenade/thrown';
import { dummyAt } from '../level/dummies';
import { tidy } from '../math/scalar';
import { MIN_STEP } from '../math/tolerances';
import { subtract, type Vector } from '../math/vector';
import type { PendingHit } from './crowd';
import { type Flying, type StrikeStart, UNDER_WAY } from './flying';
import { extendPath, type PlayEvent, type Strike } from './trace';

/** s. A fire's damage is worked out in each tick, and dealt this often, or at once where it kills. */
const PULSE = 0.25;

export function flyingGrenade(arena: Arena, start: StrikeStart, grenade: Grenade, thrower: Thrower): Flying {
  const thrown = release(grenade, thrower, arena, start.t);
  const { flight } = thrown;
  const { ShieldMultiplier: shieldMultiplier, bDamageSelf } = grenade;
  const path = [{ t: start.t, position: flight.position }];
  const strike: Strike = { ...start, type: 'throw', radius: grenade.CollisionRadius, paths: [path], ...UNDER_WAY };
  /** The fire's damage to each dummy and to the player since its last pulse, and how far it has been worked out. */
  const owed = { dummies: arena.dummies.map(() => 0), player: 0, since: 0, until: 0 };

  function hitOf(t: number, dummy: number, damage: number, from: Vector): PendingHit[] {
    const struck = arena.dummies[dummy];
    if (!struck || damage === 0) return [];
    return [{ t, dummy, damage, shieldMultiplier, push: subtract(dummyAt(struck, t), from), strike }];
  }

  function fly(events: PlayEvent[], player: Vector): PendingHit[] {
    const known = flight.contacts.length;
    const [, sample] = flyOn(thrown, 1, true);
    for (const [index, { t, position }] of flight.contacts.slice(known).entries()) {
      extendPath(path, { t: start.t + t, position });
      if (known + index < soundsOf(thrown)) events.push({ t: start.t + t, type: 'bounce', position });
    }
    if (sample) extendPath(path, { t: start.t + sample.t, position: sample.position });
    strike.flightTime = flight.contacts[0]?.t ?? null;
    const { end } = thrown;
    if (!end) return [];

    const [t, { position }] = [tidy(start.t + end.t), end];
    strike.end = t;
    if (!end.cause) {
      events.push({ t, type: 'dud', position, ...(end.isCutShort && { isCutShort: true }) });
      return [];
    }
    const { exposures, selfDamage } = explode(thrown, end, player);
    events.push({ t, type: 'blast', position, selfDamage });
    strike.blast = { position, ...radiiOf(grenade) };
    strike.area = areaOf(grenade, { t, position });
    [owed.since, owed.until] = [t, t];
    return exposures.flatMap(({ damage }, dummy) => hitOf(t, dummy, damage, position));
  }

  function linger(area: Area, events: PlayEvent[], player: Vector, end: number): PendingHit[] {
    const isLast = end + MIN_STEP >= area.to;
    const during = [owed.until, isLast ? area.to : end] as const;
    const [, t] = during;
    const isPulse = isLast || t + MIN_STEP >= owed.since + PULSE;
    owed.until = t;
    if (isPulse) owed.since = t;

    if (bDamageSelf) owed.player += burn(area, arena, throwerAt(player), 1, during).damage;
    if (isPulse && owed.player > 0) {
      events.push({ t, type: 'burn', selfDamage: owed.player });
      owed.player = 0;
    }
    return arena.dummies.flatMap((dummy, index) => {
      const before = dummy.isDown ? 0 : (owed.dummies[index] ?? 0);
      const { damage, killedAt } = burn(
        area,
        arena,
        afterHit(dummy, t, before, shieldMultiplier),
        shieldMultiplier,
        during,
      );
      const isDealt = isPulse || killedAt !== null;
      owed.dummies[index] = isDealt ? 0 : before + damage;
      return isDealt ? hitOf(killedAt ?? t, index, before + damage, area.position) : [];
    });
  }

  return {
    strike,
    step: (events, player, end) => (strike.area ? linger(strike.area, events, player, end) : fly(events, player)),
    lingers: () => strike.area !== null && owed.until < strike.area.to,
    wouldBurn: (dummy) =>
      strike.area !== null && burn(strike.area, arena, dummy, 1, [owed.until, strike.area.to]).damage > 0,
  };
}
