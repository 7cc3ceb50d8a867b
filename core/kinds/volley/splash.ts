import { fullDamageRadius } from '../../damage/falloff';
import type { PathPoint } from '../../flight/trace';
import { addScaled, type Vector } from '../../math/vector';
import { expose } from '../blast';
import { STEPS } from '../budget';
import type { End, Impact } from './detector';
import type { Launch } from './launches';
import type { Surroundings } from './shot';
import { splashOf } from './shot-damage';

/** Where a shot exploded, and whom that hurt. */
export interface Splash extends PathPoint {
  readonly inner: number;
  readonly outer: number;
  readonly impacts: readonly Impact[];
}

/** cm. A ray ends on its wall, which could then hide everyone from it, so its splash starts this much sooner. */
const OFF_THE_WALL = 1e-3;

/** Undefined where the shot has no splash, or only ran out of range or time. */
export function splashAt(launch: Launch, end: End, { level, dummies, budget }: Surroundings): Splash | undefined {
  const falloff = splashOf(launch.projectile);
  if (!falloff || (end.reason !== 'world' && end.reason !== 'pierces')) return undefined;
  const isOnWall = launch.isInstant && end.reason === 'world';
  const position: Vector = isOnWall ? addScaled(end.position, launch.velocity, -OFF_THE_WALL) : end.position;
  const { t } = end;
  const impacts = dummies.flatMap((struck, dummy) => {
    const { damage } = expose({ t, position, falloff, measuredTo: 'center' }, level, struck);
    return damage > 0 ? { t, position, dummy, damage } : [];
  });
  budget.spend(dummies.length * STEPS.metric);
  budget.keep(impacts.length);
  return { t, position, inner: fullDamageRadius(falloff), outer: falloff.outer, impacts };
}
