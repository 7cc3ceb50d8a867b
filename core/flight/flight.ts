import type { Hit } from '../collision/sweep';
import type { World } from '../collision/world';
import { clamp } from '../math/scalar';
import {
  CREASE_COSINE,
  MAX_PUSH_OUTS,
  MIN_STEP,
  PUSH_OUT_GAP,
  REPEAT_HIT_FRACTION,
  SAME_NORMAL_COSINE,
  SLIDE_COSINE,
} from '../math/tolerances';
import { add, addScaled, alongPlane, cross, dot, length, scale, unit, type Vector, ZERO } from '../math/vector';
import { type AirDrag, velocityAfter } from './drag';
import { accelerationOf, dragAmong, type Force, isBalanced, steadyPull } from './forces';
import { limitSpeed, type Movement, rebound, slideVelocity } from './movement';

/** s. The engine's MaxSimulationTimeStep. */
export const MAX_STEP = 0.05;
/** The engine's MaxSimulationIterations. */
const MAX_ITERATIONS = 4;

export interface Contact {
  readonly t: number;
  readonly position: Vector;
  readonly normal: Vector;
  readonly surface: string;
  /** It was already sliding, so this is a scrape and not an arrival. */
  readonly sliding: boolean;
}

export interface Rest {
  readonly t: number;
  readonly reason: 'slow' | 'no-bounce' | 'max-bounces' | 'buried';
}

/** A projectile under way. `launch` makes one, and `advance` changes it in place. */
export interface Flight {
  readonly movement: Movement;
  world: World;
  /** All that act on it in the air. */
  readonly forces: readonly Force[];
  readonly drag: AirDrag | null;
  /** The sum of the others, where that never changes. Without one, no fast path applies. */
  readonly pull: Vector | null;
  /** The same, where there is no drag either. */
  readonly steady: Vector | null;
  readonly contacts: Contact[];
  /** The name of what it spawned inside. */
  readonly startedInside: string | null;
  t: number;
  position: Vector;
  velocity: Vector;
  sliding: boolean;
  /** The normal that the last step hit, if it hit. */
  lastNormal: Vector | null;
  rest: Rest | null;
}

/** `steering` acts in the air only, as homing does. */
export function launch(movement: Movement, world: World, position: Vector, velocity: Vector, steering?: Force): Flight {
  const forces = steering ? [...movement.forces, steering] : movement.forces;
  const drag = dragAmong(forces);
  const pull = steadyPull(forces);
  let overlap = world.overlap(position, movement.radius);
  const flight: Flight = {
    movement,
    world,
    forces,
    drag,
    pull,
    steady: drag ? null : pull,
    contacts: [],
    startedInside: overlap?.shape.name ?? null,
    t: 0,
    position,
    velocity,
    sliding: false,
    lastNormal: null,
    rest: null,
  };
  if (overlap && !movement.bounces) {
    impact(flight, { ...overlap, fraction: 0 });
    return flight;
  }

  let freed = position;
  for (let pushes = 0; overlap && pushes < MAX_PUSH_OUTS; pushes++) {
    freed = addScaled(freed, overlap.normal, overlap.depth + PUSH_OUT_GAP);
    overlap = world.overlap(freed, movement.radius);
  }
  if (overlap) stop(flight, 'buried');
  else flight.position = freed;
  return flight;
}

/** One game tick, which ends at `endTime`. Time that is left when its iterations run out is lost. */
export function advance(flight: Flight, endTime: number): void {
  const contactsBefore = flight.contacts.length;
  for (let step = 1; takeStep(flight, endTime, step, contactsBefore); ) step++;
}

/** One step of a tick, counted from 1, and whether the tick needs another. `contactsBefore` is from the tick's start. */
export function takeStep(flight: Flight, endTime: number, step: number, contactsBefore: number): boolean {
  const remaining = endTime - flight.t;
  if (!flight.rest && remaining >= MIN_STEP) {
    // MIN_STEP keeps a tick of exactly MAX_STEP whole, however its two ends were rounded.
    const splits = remaining > MAX_STEP + MIN_STEP && step < iterationsOf(flight, contactsBefore);
    fall(flight, splits ? Math.min(MAX_STEP, remaining / 2) : remaining);
    if (!flight.rest && endTime - flight.t >= MIN_STEP && step < iterationsOf(flight, contactsBefore)) return true;
  }
  flight.t = endTime;
  return false;
}

/** A tick with a contact gets one more. */
const iterationsOf = ({ contacts }: Flight, contactsBefore: number): number =>
  MAX_ITERATIONS + (contacts.length > contactsBefore ? 1 : 0);

/**
 * Skips the whole ticks, up to `maxTicks`, in which nothing can happen, and returns their number. With no force on
 * it a projectile flies straight, so one long sweep tells what each short one would.
 */
export function coast(flight: Flight, tickLength: number, maxTicks: number): number {
  const { movement, world, position, velocity } = flight;
  const forced = !isBalanced(flight.steady) || flight.lastNormal || limitSpeed(movement, velocity) !== velocity;
  if (forced && !flight.rest) return 0;
  const touch = world.sweep({ from: position, delta: scale(velocity, tickLength * maxTicks), radius: movement.radius });
  // A touch at a tick's very end belongs to that tick, so one is left in hand.
  const ticks = touch ? Math.max(0, Math.floor(touch.fraction * maxTicks) - 1) : maxTicks;
  flight.position = addScaled(position, velocity, ticks * tickLength);
  flight.t += ticks * tickLength;
  return ticks;
}

/** One step under its forces. After a hit, whatever is not used of `duration` is left for the next step. */
function fall(flight: Flight, duration: number): void {
  const { movement, velocity, drag, lastNormal } = flight;
  const acceleration = flight.pull ?? accelerationOf(flight.forces, flight);
  const arrival = limitSpeed(movement, velocityAfter(velocity, acceleration, drag, duration));
  const hit = move(flight, scale(add(velocity, arrival), 0.5), duration);
  flight.lastNormal = hit?.normal ?? null;
  if (!hit) {
    flight.velocity = arrival;
    flight.sliding = false;
    return;
  }

  flight.velocity = limitSpeed(movement, velocityAfter(velocity, acceleration, drag, duration * hit.fraction));
  impact(flight, hit);
  if (flight.rest) return;

  const stillOn = hit.fraction <= REPEAT_HIT_FRACTION ? lastNormal : null;
  const repeated = stillOn !== null && dot(stillOn, hit.normal) >= SAME_NORMAL_COSINE;
  flight.sliding = repeated || dot(unit(flight.velocity), hit.normal) <= SLIDE_COSINE;
  if (!flight.sliding) return;

  if (stillOn && dot(stillOn, hit.normal) <= CREASE_COSINE) {
    const crease = unit(cross(hit.normal, stillOn));
    setContactVelocity(flight, scale(crease, dot(flight.velocity, crease)));
  } else {
    setContactVelocity(flight, alongPlane(flight.velocity, hit.normal));
  }
  const unused = duration * (1 - hit.fraction);
  if (!flight.rest && unused >= MIN_STEP) slide(flight, hit.normal, unused);
}

function slide(flight: Flight, normal: Vector, duration: number): void {
  const hit = move(flight, flight.velocity, duration);
  if (!hit) {
    setContactVelocity(flight, slideVelocity(flight.movement, flight, normal, duration));
    return;
  }
  flight.lastNormal = hit.normal;
  impact(flight, hit);
}

/** Moves in a straight line, and stops a little short of a hit. The hit's fraction is what was really travelled. */
function move(flight: Flight, velocity: Vector, duration: number): Hit | null {
  const delta = scale(velocity, duration);
  const touch = flight.world.sweep({ from: flight.position, delta, radius: flight.movement.radius });
  const hit = touch && { fraction: pullBack(touch.fraction, length(delta)), normal: touch.normal, shape: touch.shape };
  const travelled = hit?.fraction ?? 1;
  flight.position = addScaled(flight.position, delta, travelled);
  flight.t += duration * travelled;
  return hit;
}

function pullBack(fraction: number, sweepLength: number): number {
  const shortBy = clamp(0.1 * sweepLength, 0.1, 1) + 0.001 * sweepLength;
  return clamp(fraction - shortBy / sweepLength, 0, 1);
}

function impact(flight: Flight, { normal, shape }: Hit): void {
  const { movement, t, position, velocity, sliding } = flight;
  const count = flight.contacts.push({ t, position, normal, surface: shape.name, sliding });
  const spent = movement.maxBounces > 0 && count > movement.maxBounces;
  if (!movement.bounces) stop(flight, 'no-bounce');
  else if (spent && movement.afterMaxBounces === 'stop') stop(flight, 'max-bounces');
  else
    setContactVelocity(flight, rebound(spent ? { ...movement, bounciness: 0 } : movement, velocity, normal, sliding));
}

/** The stop threshold applies on contact only: in the air, a projectile may hang at its apex. */
function setContactVelocity(flight: Flight, velocity: Vector): void {
  if (length(velocity) < flight.movement.stopSpeed) stop(flight, 'slow');
  else flight.velocity = velocity;
}

function stop(flight: Flight, reason: Rest['reason']): void {
  flight.velocity = ZERO;
  flight.rest = { t: flight.t, reason };
}
