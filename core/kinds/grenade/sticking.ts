import type { Flight } from '../../flight/flight';
import type { PathPoint } from '../../flight/trace';
import { characterShape, dummyName } from '../../level/character';
import { isMoving, type Target, targetAt, touchFraction } from '../../level/targets';
import { lerp } from '../../math/vector';

/** Where a sticky grenade rides. */
export interface Ride extends PathPoint {
  readonly dummy: number;
}

/**
 * Sticks a flight to the first moving dummy that it met since `from`. One that stands still is a part of the world,
 * and stops it as a wall does.
 */
export function stickToRunner(flight: Flight, from: PathPoint, dummies: readonly Target[]): Ride | null {
  const to = { t: flight.rest?.t ?? flight.t, position: flight.position };
  const touches = dummies.flatMap((target, dummy) => {
    const fraction = isMoving(target) ? touchFraction(target, from, to, flight.movement.radius) : null;
    return fraction === null ? [] : { fraction, dummy, target };
  });
  const [first] = touches.sort((a, b) => a.fraction - b.fraction);
  if (!first) return null;

  const { fraction, dummy, target } = first;
  const [t, position] = [from.t + (to.t - from.t) * fraction, lerp(from.position, to.position, fraction)];
  const { normal } = characterShape('', targetAt(target, t)).separation(position);
  flight.contacts.splice(0, Infinity, { t, position, normal, surface: dummyName(dummy), sliding: false });
  flight.rest = { t, reason: 'no-bounce' };
  flight.velocity = target.velocity;
  return { t, position, dummy };
}
