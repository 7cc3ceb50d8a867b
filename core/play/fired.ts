import { defaultsOf } from '../fields/field';
import type { PathPoint } from '../flight/trace';
import { launchesOf } from '../kinds/volley/launches';
import { startShot } from '../kinds/volley/shot';
import { type VolleyInput, type VolleySetup, volleySetup } from '../kinds/volley/volley-setup';
import { OPEN_AIR } from '../level/level';
import { axesOf } from '../math/rotator';
import { dot, subtract, unit } from '../math/vector';
import { type Arena, type Flying, newStrike } from './flying';
import { type Aim, type DummyState, extendPath, type Strike } from './trace';

export type Firing = Pick<VolleySetup, 'origin' | 'pitch' | 'yaw' | 'previewSeed' | 'steadyCone' | 'homingTarget'>;

/** The number, from 1, of the standing dummy that is nearest to the crosshair. 0 where there is none. */
export function dummyAimedAt({ eye, pitch, yaw }: Aim, dummies: readonly DummyState[]): number {
  const { forward } = axesOf([pitch, yaw, 0]);
  const cosines = dummies.map(({ position, isDown }) =>
    isDown ? -Infinity : dot(unit(subtract(position, eye)), forward),
  );
  const best = cosines.reduce((most, cosine) => Math.max(most, cosine), -Infinity);
  return best === -Infinity ? 0 : cosines.indexOf(best) + 1;
}

/** One volley from its firing on. Each shot is that of a volley scenario. */
export function startVolley(
  { level, crowd, budget, tickRate }: Arena,
  start: Pick<Strike, 'number' | 'name' | 't'>,
  assets: VolleyInput['assets'],
  firing: Firing,
): Flying {
  const setup = { ...(defaultsOf(volleySetup) as VolleySetup), ...firing };
  const surroundings = { world: level, dummies: crowd.dummies, tickRate, budget, pathPoints: 1, isTickByTick: true };
  let flying = launchesOf({ assets, setup, level: OPEN_AIR })
    .flat()
    .map((launch) => {
      const shot = startShot({ ...launch, firedAt: start.t }, surroundings);
      const path = [shot.start];
      return { shot, path, visit: (point: PathPoint) => extendPath(path, point), counted: 0 };
    });
  const { CollisionRadius, DamagePerHit } = assets.projectile;
  const strike = newStrike({
    ...start,
    type: 'volley',
    radius: CollisionRadius,
    paths: flying.map(({ path }) => path),
  });
  let lastEnd = start.t;

  return {
    strike,
    step(hits) {
      flying = flying.filter((one) => {
        const end = one.shot.step(one.visit);
        for (; one.counted < one.shot.impacts.length; one.counted++) {
          const { t, dummy, position } = one.shot.impacts[one.counted] as (typeof one.shot.impacts)[number];
          const damage = DamagePerHit * (crowd.dummies[dummy]?.enemy.ShotMultiplier ?? 1);
          hits.push({ t, dummy, damage, push: subtract(position, firing.origin), strike });
          strike.flightTime = Math.min(strike.flightTime ?? Infinity, t - start.t);
        }
        if (end) lastEnd = Math.max(lastEnd, end.t);
        return !end;
      });
      if (flying.length === 0) strike.end = lastEnd;
    },
  };
}
