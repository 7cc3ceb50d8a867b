import { LIMITS } from '../../base/limits';
import type { World } from '../../collision/world';
import { advance, coast, type Flight, launch as launchFlight } from '../../flight/flight';
import { type Force, isBalanced } from '../../flight/forces';
import { movementOf } from '../../flight/movement-fields';
import { type PathPoint, tickCount } from '../../flight/trace';
import { dummyAt, type MovingDummy } from '../../level/dummies';
import { OPEN_AIR, worldOf } from '../../level/level';
import { distance, scale, subtract, unit, type Vector } from '../../math/vector';
import { type Budget, STEPS } from '../budget';
import type { PlacedDummy } from '../enemy';
import { createDetector, type End, type Impact } from './detector';
import { createDrawnPath } from './drawn-path';
import type { Launch } from './launches';
import { lifetimeOf } from './projectile';

/** Times run from the first volley. */
export interface Shot extends Pick<Launch, 'volley' | 'firedAt' | 'origin' | 'velocity'> {
  /** The index of each dummy hit, in order. */
  readonly hits: readonly number[];
  readonly impacts: readonly Impact[];
  readonly end: End;
  /** For drawing: its ends, its bounces, and some ticks of a curve. Measure on the exact segments instead. */
  readonly path: readonly PathPoint[];
}

export interface Surroundings {
  readonly level: World;
  readonly dummies: readonly PlacedDummy[];
  readonly tickRate: number;
  readonly budget: Budget;
  /** The most ticks that the drawn path of a curve keeps. */
  readonly pathPoints: number;
  /** The one shot whose path keeps every tick. */
  readonly unthinned?: Launch;
  /** Each step is one tick, since the dummies may change before the next. */
  readonly isTickByTick?: boolean;
  /** Ends a flight early, where the caller has no use for the rest of it. */
  readonly isOver?: (flight: Flight) => boolean;
  /** Is told each exact segment of each flight. Some may lie past the time at which a sibling blocks the shot. */
  readonly onSegment?: (launch: Launch, from: PathPoint, to: PathPoint) => void;
}

/** Starts a shot's flight. One that neither stops at walls nor bounces meets none. */
export function startFlight(launch: Launch, world: World, dummies: readonly MovingDummy[]): Flight {
  const { projectile, origin, velocity, firedAt } = launch;
  const { bStopOnWorldBlock, bShouldBounce, HomingAccelerationMagnitude: acceleration } = projectile;
  const homing: Force = ({ t, position }) =>
    scale(unit(subtract(dummyAt(dummies[launch.homingTarget] as MovingDummy, firedAt + t), position)), acceleration);
  return launchFlight(
    movementOf(projectile, launch.gravity),
    bStopOnWorldBlock || bShouldBounce ? world : worldOf(OPEN_AIR),
    origin,
    velocity,
    acceleration > 0 && dummies[launch.homingTarget] ? homing : undefined,
  );
}

/** One shot under way, as it would fly alone. */
export interface FlyingShot {
  readonly start: PathPoint;
  /** Its hits so far. */
  readonly impacts: readonly Impact[];
  /** Flies one tick, or many where it goes straight. `visit` gets the end of each exact segment. Null until it ends. */
  step(visit?: (point: PathPoint) => void): End | null;
  /** The shot, with its own end or an earlier one. */
  finish(end: End): Shot;
}

export function startShot(launch: Launch, surroundings: Surroundings): FlyingShot {
  const { level, dummies, tickRate, pathPoints, unthinned, onSegment, isOver, budget } = surroundings;
  budget.spend(STEPS.launch);
  const { volley, firedAt, origin, velocity, projectile } = launch;
  const lifetime = lifetimeOf(projectile);
  const duration = Math.min(lifetime, LIMITS.duration);
  const ticks = tickCount(duration, tickRate);
  const flight = startFlight(launch, level, dummies);
  const curves = !isBalanced(flight.steady);
  const start = { t: firedAt, position: flight.position };
  const detector = createDetector(launch, dummies, start, budget);
  const exact = launch === unthinned;
  const drawn = createDrawnPath(start, exact ? Infinity : pathPoints);
  let [tick, last]: [number, PathPoint] = [0, start];

  function pass(t: number, position: Vector, visit?: (point: PathPoint) => void): End | null {
    const point = { t: firedAt + t, position };
    const end = detector.sweepTo(point);
    onSegment?.(launch, last, end ?? point);
    visit?.(end ?? point);
    last = point;
    return end;
  }

  return {
    start,
    impacts: detector.impacts,
    step(visit) {
      if (flight.rest && projectile.bStopOnWorldBlock) {
        const surface = flight.contacts.at(-1)?.surface ?? flight.startedInside ?? undefined;
        return { t: firedAt + flight.rest.t, position: flight.position, reason: 'world', surface };
      }
      if (isOver?.(flight)) return { ...last, reason: 'range' };
      if (tick >= ticks)
        return { t: firedAt + duration, position: flight.position, reason: duration < lifetime ? 'limit' : 'lifetime' };

      // Without dedup each tick is a chance to hit again, so none can be skipped.
      const maySkip = projectile.DedupPolicy === 'OncePerWindow' && !surroundings.isTickByTick;
      const skipped = maySkip ? coast(flight, 1 / tickRate, ticks - tick - 1) : 0;
      tick += skipped;
      let end = skipped > 0 ? pass(flight.t, flight.position, visit) : null;
      if (end) return end;

      // A slide makes a contact in each tick, and a whole volley may be under way. A shot has no cap that counts them.
      if (flight.contacts.length > 1) flight.contacts.splice(0, flight.contacts.length - 1);
      const contactsBefore = flight.contacts.length;
      const velocityBefore = flight.velocity;
      advance(flight, Math.min(++tick / tickRate, duration));
      budget.spend(STEPS.flightTick + (flight.contacts.length - contactsBefore) * STEPS.contact);
      detector.nextTick();
      for (const { t, position, sliding } of flight.contacts.slice(contactsBefore)) {
        end = pass(t, position, visit);
        if (end) return end;
        if (!sliding || exact) drawn.addBounce(last);
      }
      if (flight.rest && projectile.bStopOnWorldBlock) return null;
      end = pass(flight.t, flight.position, visit);
      if (!end && (curves || (exact && distance(flight.velocity, velocityBefore) > 0))) drawn.addTick(last);
      return end;
    },

    finish(end) {
      const impacts = end.reason === 'sibling' ? detector.impacts.filter(({ t }) => t < end.t) : detector.impacts;
      const hits = impacts.map(({ dummy }) => dummy);
      return { volley, firedAt, origin, velocity, hits, impacts, end, path: drawn.endingAt(end) };
    },
  };
}

/** Flies a shot on to its end, with no sibling in its way. */
export function flyToEnd(shot: FlyingShot): Shot {
  for (;;) {
    const end = shot.step();
    if (end) return shot.finish(end);
  }
}
