import type { Flight } from '../../flight/flight';
import { type PathPoint, pointAlong, type Sample } from '../../flight/trace';
import { characterShape, dummyName } from '../../level/character';
import { dummyAt, isMoving, type MovingDummy, touchFraction } from '../../level/dummies';
import { type Budget, STEPS } from '../budget';

/** Where a sticky grenade rides. */
export interface Ride extends PathPoint {
  readonly dummy: number;
}

/**
 * Sticks a flight to the first moving dummy that its ticks met, and drops the ticks from there on. A dummy that
 * stands still is a part of the world, and has stopped it as a wall does.
 */
export function stickToRunner(
  flight: Flight,
  ticks: Sample[],
  dummies: readonly MovingDummy[],
  budget: Budget,
): Ride | null {
  const runners = dummies.flatMap((runner, dummy) => (isMoving(runner) ? { runner, dummy } : []));
  for (const [index, from] of ticks.entries()) {
    const next = ticks[index + 1];
    if (!next) break;
    const to = { t: Math.min(next.t, flight.rest?.t ?? Infinity), position: next.position };
    budget.spend(runners.length * STEPS.boundsTest);
    let first: { fraction: number; dummy: number; runner: MovingDummy } | undefined;
    for (const { runner, dummy } of runners) {
      const fraction = touchFraction(runner, from, to, flight.movement.radius);
      if (fraction !== null && fraction < (first?.fraction ?? Infinity)) first = { fraction, dummy, runner };
    }
    if (!first) continue;

    const { fraction, dummy, runner } = first;
    const { t, position } = pointAlong(from, to, fraction);
    const { normal } = characterShape('', dummyAt(runner, t), runner.capsule).separation(position);
    flight.contacts.splice(0, Infinity, { t, position, normal, surface: dummyName(dummy), sliding: false });
    flight.rest = { t, reason: 'no-bounce' };
    flight.velocity = runner.velocity;
    ticks.length = index + 1;
    return { t, position, dummy };
  }
  return null;
}
