import type { Vector } from '../math/vector';
import { MIN_STEP } from '../tolerances';
import { advance, type Flight, MAX_STEP } from './flight';
import { GRAVITY } from './movement';
import { type Sample, tickCount } from './trace';

// Most ticks are in open air. They are worked out ahead in plain numbers, by the very sums of `advance`, and the world
// is asked once how many of them are clear. The result is the same to the last bit.

const MOST_AHEAD = 64;
const LEAST_AHEAD = 4;

// Scratch, so that a tick in open air allocates nothing.
const points = new Float64Array(3 * (MOST_AHEAD + 1));
const speeds = new Float64Array(points.length);

const vectorAt = (numbers: Float64Array, index: number): Vector => [
  numbers[3 * index] as number,
  numbers[3 * index + 1] as number,
  numbers[3 * index + 2] as number,
];

export interface Clock {
  readonly duration: number;
  readonly tickRate: number;
  readonly ticks: number;
}

export const clockOf = (duration: number, tickRate: number): Clock => ({
  duration,
  tickRate,
  ticks: tickCount(duration, tickRate),
});

/** The last tick is cut short, to end at exactly the duration. */
export const endOf = ({ duration, tickRate, ticks }: Clock, tick: number): number =>
  tick === ticks - 1 ? duration : (tick + 1) / tickRate;

/** Fills the scratch with up to `most` ticks of free fall from `first`  on, and returns how many. */
function lookAhead({ movement, position, velocity, t }: Flight, clock: Clock, first: number, most: number): number {
  // Each plus sign tells V8 that this is a number, which it otherwise boxes on every turn of the loop.
  const maxSpeed = +movement.maxSpeed;
  const duration = +clock.duration;
  const tickRate = +clock.tickRate;
  const last = clock.ticks - 1 - first;
  const gravity = -GRAVITY * movement.gravityScale;
  let x = +position[0];
  let y = +position[1];
  let z = +position[2];
  let speedX = +velocity[0];
  let speedY = +velocity[1];
  let speedZ = +velocity[2];
  let now = +t;
  points[0] = x;
  points[1] = y;
  points[2] = z;

  let ahead = 0;
  for (; ahead < most; ahead++) {
    const end = ahead === last ? duration : (first + ahead + 1) / tickRate;
    const step = end - now;
    if (step < MIN_STEP || step > MAX_STEP + MIN_STEP) break;
    let nextX = speedX + 0;
    let nextY = speedY + 0;
    let nextZ = speedZ + gravity * step;
    const speed = maxSpeed > 0 ? Math.sqrt(nextX * nextX + nextY * nextY + nextZ * nextZ) : 0;
    if (speed > maxSpeed) {
      nextX *= maxSpeed / speed;
      nextY *= maxSpeed / speed;
      nextZ *= maxSpeed / speed;
    }
    x += (speedX + nextX) * 0.5 * step;
    y += (speedY + nextY) * 0.5 * step;
    z += (speedZ + nextZ) * 0.5 * step;
    speedX = nextX;
    speedY = nextY;
    speedZ = nextZ;
    now = end;

    const at = 3 * ahead + 3;
    points[at] = x;
    points[at + 1] = y;
    points[at + 2] = z;
    speeds[at] = speedX;
    speeds[at + 1] = speedY;
    speeds[at + 2] = speedZ;
  }

  return ahead;
}

/** Of the scratch's first segments. */
function highestOf(segments: number): number {
  let highest = -Infinity;
  for (let at = 5; at < 3 * segments + 3; at += 3) if ((points[at] as number) > highest) highest = points[at] as number;
  return highest;
}

/** About as many ticks as it takes to come back down to where it is, which is mostly when it next lands. */
function ticksAloft({ velocity, movement }: Flight, tickRate: number): number {
  const aloft = ((2 * velocity[2]) / (GRAVITY * movement.gravityScale)) * tickRate;
  return aloft > 0 ? Math.max(LEAST_AHEAD, Math.ceil(aloft) + 1) : MOST_AHEAD / 4;
}

/**
 * Runs a flight until it rests or its time is up, and returns the highest Z at a tick's end. `samples` gets each tick.
 * `onSweptTick` is called after each that was not in open air, and may throw to stop the flight.
 */
export function fly(flight: Flight, clock: Clock, samples?: Sample[], onSweptTick?: () => void): number {
  const { world } = flight;
  let highest = flight.position[2];

  for (let tick = 0; tick < clock.ticks && !flight.rest; ) {
    if (world.clearSegments && !flight.sliding && !flight.homing) {
      const segments = lookAhead(
        flight,
        clock,
        tick,
        Math.min(MOST_AHEAD, clock.ticks - tick, ticksAloft(flight, clock.tickRate)),
      );
      const clear = segments > 0 ? world.clearSegments(points, segments, flight.movement.radius) : 0;
      for (let segment = 1; samples && segment <= clear; segment++)
        samples.push({
          t: endOf(clock, tick + segment - 1),
          position: vectorAt(points, segment),
          velocity: vectorAt(speeds, segment),
        });
      highest = Math.max(highest, highestOf(clear));
      if (clear > 0) {
        tick += clear;
        flight.t = endOf(clock, tick - 1);
        flight.position = vectorAt(points, clear);
        flight.velocity = vectorAt(speeds, clear);
        flight.lastNormal = null;
        if (clear === segments) continue;
      }
    }
    advance(flight, endOf(clock, tick++));
    onSweptTick?.();
    highest = Math.max(highest, flight.position[2]);
    samples?.push({ t: flight.t, position: flight.position, velocity: flight.velocity });
  }
  return highest;
}
