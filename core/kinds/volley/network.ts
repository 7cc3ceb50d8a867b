import { advance, coast } from '../../flight/flight';
import { type PathPoint, tickEnds } from '../../flight/trace';
import { OPEN_AIR, worldOf } from '../../level/level';
import { MIN_STEP } from '../../math/tolerances';
import { STEPS } from '../budget';
import type { Launch } from './launches';
import { longestFlight } from './projectile';
import { type Shot, type Surroundings, startFlight } from './shot';
import type { VolleySetup } from './volley-setup';

/**
 * The path of a client's copy of a shot. It hears of the launch one latency late and skips ahead by that much. It
 * has no collision, so it flies on through whatever ended the shot, until it hears of that too.
 */
export function clientPath(
  launch: Launch,
  shot: Shot,
  latency: number,
  { dummies, tickRate, pathPoints, budget }: Surroundings,
): PathPoint[] {
  if (launch.isInstant) return shot.path.map(({ t, position }) => ({ t: t + latency, position }));
  const flight = startFlight(launch, worldOf(OPEN_AIR), dummies);
  const here = (): PathPoint => ({ t: launch.firedAt + flight.t, position: flight.position });
  const skipped = tickEnds(latency, tickRate);
  budget.spend(skipped.length * STEPS.flightTick);
  for (const end of skipped) advance(flight, end);
  const path = [here()];

  const duration = shot.end.t - launch.firedAt;
  if (coast(flight, duration, 1) === 0) {
    const ends = tickEnds(duration, tickRate);
    budget.spend(ends.length * STEPS.flightTick);
    const keepEvery = Math.ceil(ends.length / pathPoints);
    ends.forEach((end, tick) => {
      advance(flight, latency + end);
      if (tick % keepEvery === 0) path.push(here());
    });
  }
  return [...path, here()];
}

/** s. A pooled instance rests for two network updates, or a client could miss that it was launched again. */
export const idleTime = ({ netUpdateRate, tickRate }: VolleySetup): number => 2 / Math.min(netUpdateRate, tickRate);

/** How many instances are flying or resting after steady fire for a time, when the shots of each volley fly for these times. */
export function instancesInUse(flightTimes: readonly number[], setup: VolleySetup, t: number): number {
  const firedBy = (time: number): number => Math.max(0, Math.floor((time + MIN_STEP) * setup.fireRate) + 1);
  return flightTimes.reduce((total, time) => total + firedBy(t) - firedBy(t - time - idleTime(setup)), 0);
}

/** How many instances steady fire ties up at its peak, when the shots of each volley fly for these times. */
function instancesNeeded(flightTimes: readonly number[], setup: VolleySetup): number {
  // Each shot's place in the volley is filled once for every volley fired while an instance is away.
  return flightTimes.reduce(
    (total, time) => total + Math.ceil((time + idleTime(setup) - MIN_STEP) * setup.fireRate),
    0,
  );
}

/** Prewarm covers fire as it goes in this scenario, and capacity the worst case: every shot misses. Null is unbounded. */
export function poolSize(
  launches: readonly Launch[],
  shots: readonly Shot[],
  setup: VolleySetup,
): { prewarm: number | null; capacity: number | null } {
  if (launches[0]?.isInstant) return { prewarm: 0, capacity: 0 };
  const flown = shots.map(({ firedAt, end }) => (end.reason === 'limit' ? Infinity : end.t - firedAt));
  const missed = launches.map(({ projectile, gravity }, index) =>
    Math.max(longestFlight(projectile, gravity), flown[index] ?? 0),
  );
  const bounded = (count: number): number | null => (Number.isFinite(count) ? count : null);
  return { prewarm: bounded(instancesNeeded(flown, setup)), capacity: bounded(instancesNeeded(missed, setup)) };
}
