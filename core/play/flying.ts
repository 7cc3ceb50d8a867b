import { defaultsOf } from '../fields/field';
import type { PlacedDummy } from '../kinds/enemy';
import type { Arena } from '../kinds/grenade/thrown';
import { launchesOf } from '../kinds/volley/launches';
import { startVolley } from '../kinds/volley/lockstep';
import { type VolleyInput, type VolleySetup, volleySetup } from '../kinds/volley/volley-setup';
import { OPEN_AIR } from '../level/level';
import { subtract, type Vector } from '../math/vector';
import type { PendingHit } from './crowd';
import { extendPath, type PlayEvent, type Strike } from './trace';

// The kinds' own steppers do the flying. This writes what they do into a play's trace.

/** A throw or a volley under way, with the values that it left with. It is over once its strike has an `end`, unless it lingers. */
export interface Flying {
  readonly strike: Strike;
  /** Flies the tick that ends at `end`, and returns the damage that it deals. `player` is the centre of their capsule. */
  step(events: PlayEvent[], player: Vector, end: number): PendingHit[];
  /** It has left an area that is still there. */
  lingers?(): boolean;
  /** What is left of that area would hurt this dummy, where it stands or on its way. */
  wouldBurn?(dummy: PlacedDummy): boolean;
}

export type StrikeStart = Pick<Strike, 'number' | 'name' | 't'>;

export const UNDER_WAY = { flightTime: null, end: null, blast: null, area: null, damage: 0, kills: 0 };

export type Firing = Pick<
  VolleyInput['setup'],
  'headshotShare' | 'origin' | 'pitch' | 'yaw' | 'previewSeed' | 'steadyCone' | 'gravity' | 'homingTarget'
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

  const shieldMultiplier = assets.weapon?.ShieldMultiplier;

  return {
    strike,
    step(events) {
      const impacts = volley.step(
        (shot, point) => extendPath(paths[shot] ?? [], point),
        ({ t, position, inner, outer }) => {
          strike.splashes ??= [];
          strike.splashes.push({ t, position, inner, outer });
          events.push({ t, type: 'blast', position, selfDamage: 0 });
        },
      );
      if (volley.isOver()) strike.end = volley.ended.reduce((last, shot) => Math.max(last, shot?.end.t ?? 0), start.t);
      return impacts.map(({ t, dummy, damage, position }) => {
        strike.flightTime = Math.min(strike.flightTime ?? Infinity, t - start.t);
        return { t, dummy, damage, shieldMultiplier, push: subtract(position, firing.origin), strike };
      });
    },
  };
}
