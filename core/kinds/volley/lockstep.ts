import type { PathPoint } from '../../flight/trace';
import { afterHit, type PlacedDummy } from '../enemy';
import type { Impact } from './detector';
import type { Launch } from './launches';
import { type FlyingShot, type Shot, type Surroundings, startShot, withDamage } from './shot';
import type { Splash } from './splash';

// Shots that fly together a tick at a time, because the dummies may fall between two ticks.

export interface FlyingVolley {
  readonly shots: readonly FlyingShot[];
  /** Each shot that has ended. */
  readonly ended: readonly (Shot | undefined)[];
  /** Flies one tick, and returns its hits and its splashes' damage. `visit` gets the end of each exact segment. */
  step(visit?: (shot: number, point: PathPoint) => void, onSplash?: (splash: Splash) => void): Impact[];
  isOver(): boolean;
}

export function startVolley(launches: readonly Launch[], surroundings: Surroundings): FlyingVolley {
  const tickByTick = { ...surroundings, isTickByTick: true };
  const shots = launches.map((launch) => startShot(launch, tickByTick));
  const ended: (Shot | undefined)[] = [];
  let flying = [...shots.entries()];
  return {
    shots,
    ended,
    step(visit, onSplash) {
      const impacts: Impact[] = [];
      flying = flying.filter(([index, shot]) => {
        const known = shot.impacts.length;
        const end = shot.step(visit && ((point) => visit(index, point)));
        if (shot.impacts.length > known) impacts.push(...shot.impacts.slice(known));
        if (!end) return true;
        ended[index] = shot.finish(end);
        const { splash } = ended[index];
        if (splash) onSplash?.(splash);
        for (const impact of splash?.impacts ?? []) impacts.push(impact);
        return false;
      });
      return impacts;
    },
    isOver: () => flying.length === 0,
  };
}

/** As in Play, a dummy that is killed falls at the end of that tick. It takes no more damage, and stops no more shots. */
export function flyAtMortals(
  volleys: readonly (readonly Launch[])[],
  surroundings: Surroundings,
  shieldMultiplier: number,
): Shot[] {
  const dummies = [...surroundings.dummies];
  const all: FlyingVolley[] = [];
  const wasted = new Set<Impact>();
  let flying: FlyingVolley[] = [];
  for (let tick = 1; all.length < volleys.length || flying.length > 0; tick++) {
    for (let next = volleys[all.length]; next && (next[0]?.firedAt ?? 0) < tick / surroundings.tickRate; ) {
      flying.push(startVolley(next, { ...surroundings, dummies }));
      next = volleys[all.push(flying.at(-1) as FlyingVolley)];
    }
    for (const impact of flying.flatMap((volley) => volley.step()).sort((a, b) => a.t - b.t)) {
      const dummy = dummies[impact.dummy] as PlacedDummy;
      if (dummy.isDown) wasted.add(impact);
      else dummies[impact.dummy] = afterHit(dummy, impact.t, impact.damage, shieldMultiplier);
    }
    flying = flying.filter((volley) => !volley.isOver());
  }
  return all.flatMap(({ ended }) =>
    ended.map((shot) => withDamage(shot as Shot, (impact) => (wasted.has(impact) ? 0 : impact.damage))),
  );
}
