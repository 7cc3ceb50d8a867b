import type { World } from '../../collision/world';
import { advance, coast, type Flight, launch as launchFlight } from '../../flight/flight';
import { movementOf } from '../../flight/movement-fields';
import { type PathPoint, tickCount } from '../../flight/trace';
import { OPEN_AIR, worldOf } from '../../level/level';
import { LIMITS } from '../../limits';
import type { Vector } from '../../math/vector';
import { createDetector, type End, type Impact } from './detector';
import type { Launch } from './launches';
import { lifetimeOf } from './projectile';
import { type Target, targetAt } from './targets';

/** Times run from the first volley. */
export interface Shot extends Pick<Launch, 'volley' | 'firedAt' | 'origin' | 'velocity'> {
  /** The index of each dummy hit, in order. */
  readonly hits: readonly number[];
  readonly impacts: readonly Impact[];
  readonly end: End;
  /** Enough points to draw it: its ends, its bounces, and some ticks of a curve. */
  readonly path: readonly PathPoint[];
}

export interface Surroundings {
  readonly world: World;
  readonly targets: readonly Target[];
  readonly tickRate: number;
  /** About the most points that a curved path keeps. */
  readonly pathPoints: number;
}

/** Starts a shot's flight. One that neither stops at walls nor bounces meets none. */
export function startFlight(launch: Launch, world: World, targets: readonly Target[]): Flight {
  const { projectile, origin, velocity, firedAt } = launch;
  const { bStopOnWorldBlock, bShouldBounce, HomingAccelerationMagnitude: acceleration } = projectile;
  const target = acceleration > 0 ? targets[launch.homingTarget] : undefined;
  const homing = target ? { acceleration, targetAt: (t: number) => targetAt(target, firedAt + t) } : null;
  return launchFlight(
    movementOf(projectile),
    bStopOnWorldBlock || bShouldBounce ? world : worldOf(OPEN_AIR),
    origin,
    velocity,
    homing,
  );
}

/** Flies one shot alone, to its end. */
export function flyShot(launch: Launch, { world, targets, tickRate, pathPoints }: Surroundings): Shot {
  const { volley, firedAt, origin, velocity, projectile } = launch;
  const lifetime = lifetimeOf(projectile);
  const duration = Math.min(lifetime, LIMITS.duration);
  const ticks = tickCount(duration, tickRate);
  const keepEvery = Math.ceil(ticks / pathPoints);
  const flight = startFlight(launch, world, targets);
  const detector = createDetector(launch, targets, { t: firedAt, position: flight.position });
  const path: PathPoint[] = [{ t: firedAt, position: flight.position }];

  function pass(t: number, position: Vector, keep: boolean): End | null {
    const point = { t: firedAt + t, position };
    const end = detector.sweepTo(point);
    if (keep && !end) path.push(point);
    return end;
  }

  function fly(): End {
    for (let tick = 0; ; tick++) {
      if (flight.rest && projectile.bStopOnWorldBlock) {
        const surface = flight.contacts.at(-1)?.surface ?? flight.startedInside ?? undefined;
        return { t: firedAt + flight.rest.t, position: flight.position, reason: 'world', surface };
      }
      if (tick >= ticks)
        return { t: firedAt + duration, position: flight.position, reason: duration < lifetime ? 'limit' : 'lifetime' };

      // Without dedup each tick is a chance to hit again, so none can be skipped.
      const skipped = projectile.DedupPolicy === 'OncePerWindow' ? coast(flight, 1 / tickRate, ticks - tick - 1) : 0;
      tick += skipped;
      let end = skipped > 0 ? pass(flight.t, flight.position, false) : null;
      if (end) return end;

      const contactsBefore = flight.contacts.length;
      advance(flight, Math.min((tick + 1) / tickRate, duration));
      detector.nextTick();
      for (const { t, position, sliding } of flight.contacts.slice(contactsBefore))
        end ??= pass(t, position, !sliding && path.length < 4 * pathPoints);
      const curves = projectile.ProjectileGravityScale !== 0 || flight.homing !== null;
      if (!(flight.rest && projectile.bStopOnWorldBlock))
        end ??= pass(flight.t, flight.position, curves && tick % keepEvery === 0);
      if (end) return end;
    }
  }

  const end = fly();
  const { impacts } = detector;
  path.push({ t: end.t, position: end.position });
  return { volley, firedAt, origin, velocity, hits: impacts.map(({ dummy }) => dummy), impacts, end, path };
}
