import { fullDamageRadius } from '../damage/falloff';
import { defaultsOf } from '../fields/field';
import { falloffOf } from '../kinds/grenade/blast';
import type { Grenade } from '../kinds/grenade/fields';
import type { Thrower } from '../kinds/grenade/launch';
import { type Arena, explode, flyOn, isDue, release, soundsOf } from '../kinds/grenade/thrown';
import { launchesOf } from '../kinds/volley/launches';
import { startVolley } from '../kinds/volley/lockstep';
import { type VolleyInput, type VolleySetup, volleySetup } from '../kinds/volley/volley-setup';
import { dummyAt } from '../level/dummies';
import { OPEN_AIR } from '../level/level';
import { tidy } from '../math/scalar';
import { subtract, type Vector } from '../math/vector';
import type { PendingHit } from './crowd';
import { extendPath, type PlayEvent, type Strike } from './trace';

// The kinds' own steppers do the flying. This writes what they do into a play's trace.

/** A throw or a volley under way, with the values that it left with. It is over once its strike has an `end`. */
export interface Flying {
  readonly strike: Strike;
  /** Flies one tick, and returns the damage that it deals. `player` is the centre of their capsule. */
  step(events: PlayEvent[], player: Vector): PendingHit[];
}

type StrikeStart = Pick<Strike, 'number' | 'name' | 't'>;

const UNDER_WAY = { flightTime: null, end: null, blast: null, damage: 0, kills: 0 };

export function flyingGrenade(arena: Arena, start: StrikeStart, grenade: Grenade, thrower: Thrower): Flying {
  const thrown = release(grenade, thrower, arena, start.t);
  const { flight } = thrown;
  const path = [{ t: start.t, position: flight.position }];
  const strike: Strike = { ...start, type: 'throw', radius: grenade.CollisionRadius, paths: [path], ...UNDER_WAY };

  return {
    strike,
    step(events, player) {
      const known = flight.contacts.length;
      const [, sample] = flyOn(thrown, 1, true);
      for (const [index, { t, position }] of flight.contacts.slice(known).entries()) {
        extendPath(path, { t: start.t + t, position });
        if (known + index < soundsOf(thrown)) events.push({ t: start.t + t, type: 'bounce', position });
      }
      if (sample) extendPath(path, { t: start.t + sample.t, position: sample.position });
      strike.flightTime = flight.contacts[0]?.t ?? null;
      if (!isDue(thrown)) return [];

      const [t, { position }, falloff] = [tidy(start.t + grenade.FuseTime), flight, falloffOf(grenade)];
      const { exposures, selfDamage } = explode(thrown, player);
      events.push({ t, type: 'blast', position, selfDamage });
      strike.blast = { position, inner: fullDamageRadius(falloff), outer: falloff.outer };
      strike.end = t;
      return arena.dummies.flatMap((struck, dummy) => {
        const damage = exposures[dummy]?.damage;
        return damage ? { t, dummy, damage, push: subtract(dummyAt(struck, t), position), strike } : [];
      });
    },
  };
}

export type Firing = Pick<
  VolleySetup,
  'origin' | 'pitch' | 'yaw' | 'previewSeed' | 'steadyCone' | 'gravity' | 'homingTarget'
>;

export function flyingVolley(arena: Arena, start: StrikeStart, assets: VolleyInput['assets'], firing: Firing): Flying {
  const setup = { ...(defaultsOf(volleySetup) as VolleySetup), ...firing };
  const [launches = []] = launchesOf({ assets, setup, level: OPEN_AIR });
  const volley = startVolley(
    launches.map((launch) => ({ ...launch, firedAt: start.t })),
    { ...arena, pathPoints: 1 },
  );
  const paths = volley.shots.map((shot) => [shot.start]);
  const strike: Strike = { ...start, type: 'volley', radius: assets.projectile.CollisionRadius, paths, ...UNDER_WAY };

  return {
    strike,
    step() {
      const impacts = volley.step((shot, point) => extendPath(paths[shot] ?? [], point));
      if (volley.isOver()) strike.end = volley.ended.reduce((last, shot) => Math.max(last, shot?.end.t ?? 0), start.t);
      return impacts.map(({ t, dummy, damage, position }) => {
        strike.flightTime = Math.min(strike.flightTime ?? Infinity, t - start.t);
        return { t, dummy, damage, push: subtract(position, firing.origin), strike };
      });
    },
  };
}
