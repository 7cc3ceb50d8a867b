import { LIMITS } from '../../base/limits';
import type { World } from '../../collision/world';
import { advance, coast, type Flight, launch as launchFlight } from '../../flight/flight';
import { type Force, isBalanced } from '../../flight/forces';
import { movementOf } from '../../flight/movement-fields';
import { type PathPoint, tickCount } from '../../flight/trace';
import { dummyAt, type MovingDummy } from '../../level/dummies';
import { OPEN_AIR, worldOf } from '../../level/level';
import { addScaled, distance, scale, subtract, unit, type Vector } from '../../math/vector';
import { type Budget, STEPS } from '../budget';
import type { PlacedDummy } from '../enemy';
import { createDetector, type End, type Impact } from './detector';
import { createDrawnPath } from './drawn-path';
import type { Launch } from './launches';
import { lifetimeOf } from './projectile';
import { type Splash, splashAt } from './splash';

/** Times run from the first volley. */
export interface Shot extends Pick<Launch, 'volley' | 'firedAt' | 'origin' | 'velocity'> {
  /** The index of each dummy hit, in order. */
  readonly hits: readonly number[];
  readonly impacts: readonly Impact[];
  readonly end: End;
  readonly splash?: Splash;
  /** For drawing: its ends, its bounces, and some ticks of a curve. Measure on the exact segments instead. */
  readonly path: readonly PathPoint[];
}

/** Its hits, and then what its splash did. */
export const harmsOf = ({ impacts, splash }: Pick<Shot, 'impacts' | 'splash'>): readonly Impact[] =>
  splash ? [...impacts, ...splash.impacts] : impacts;

/** The same shot, with other damage for each hit and for each dummy in its splash. */
export function withDamage(shot: Shot, damageOf: (impact: Impact) => number): Shot {
  const changed = (impacts: readonly Impact[]): Impact[] =>
    impacts.map((each) => ({ ...each, damage: damageOf(each) }));
  const { impacts, splash } = shot;
  return {
    ...shot,
    impacts: changed(impacts),
    ...(splash && { splash: { ...splash, impacts: changed(splash.impacts) } }),
  };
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
  /** The shot, with its own end or an earlier one. Its splash reaches the dummies as they are now. */
  finish(end: End): Shot;
}

function finished(launch: Launch, impacts: readonly Impact[], end: End, path: PathPoint[], around: Surroundings): Shot {
  const { volley, firedAt, origin, velocity } = launch;
  const shot = { volley, firedAt, origin, velocity, hits: impacts.map(({ dummy }) => dummy), impacts, end, path };
  const splash = splashAt(launch, end, around);
  return splash ? { ...shot, splash } : shot;
}

/** An instant shot: a ray to the first wall or to its range. With neither, it goes as far as a coordinate can. */
function startRay(launch: Launch, surroundings: Surroundings): FlyingShot {
  const { level, dummies, onSegment, budget } = surroundings;
  const { firedAt: t, origin, velocity: direction, projectile } = launch;
  const start = { t, position: origin };
  const detector = createDetector(launch, dummies, start, budget);
  return {
    start,
    impacts: detector.impacts,
    step(visit) {
      const reach = projectile.MaxRange || LIMITS.coordinate;
      const inside = level.overlap(origin, 0);
      const wall = inside
        ? { ...inside, fraction: 0 }
        : level.sweep({ from: origin, delta: scale(direction, reach), radius: 0 });
      const far = { t, position: addScaled(origin, direction, reach * (wall?.fraction ?? 1)) };
      const end: End =
        detector.sweepTo(far) ??
        (wall
          ? { ...far, reason: 'world', surface: wall.shape.name }
          : { ...far, reason: projectile.MaxRange ? 'range' : 'limit' });
      onSegment?.(launch, start, end);
      visit?.(end);
      return end;
    },
    finish: (end) => finished(launch, detector.impacts, end, [start, { t, position: end.position }], surroundings),
  };
}

export function startShot(launch: Launch, surroundings: Surroundings): FlyingShot {
  const { level, dummies, tickRate, pathPoints, unthinned, onSegment, isOver, budget } = surroundings;
  budget.spend(STEPS.launch);
  if (launch.isInstant) return startRay(launch, surroundings);
  const { firedAt, projectile } = launch;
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
      return finished(launch, impacts, end, drawn.endingAt(end), surroundings);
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
