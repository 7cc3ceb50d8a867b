import { type Arc, pointOf } from '../collision/arc';
import { MIN_STEP, SPEED_ROUNDING } from '../math/tolerances';
import { length, type Vector } from '../math/vector';
import { dragRate, gainOf, keptOf } from './drag';
import { type Flight, MAX_STEP, takeStep } from './flight';
import { type Sample, tickCount } from './trace';

// Most ticks are in open air. Under a steady pull, with or without drag, they are worked out ahead in plain numbers, by the very sums of
// `takeStep`, and the world is asked once how many of them are clear. The result is the same to the last bit.

const MOST_AHEAD = 64;
const LEAST_AHEAD = 4;
const FALLING_AHEAD = 32;

// Scratch, so that a tick in open air allocates nothing.
const points = new Float64Array(3 * (MOST_AHEAD + 1));
const speeds = new Float64Array(points.length);
const times = new Float64Array(MOST_AHEAD + 1);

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

/** Fills the scratch with up to `most` ticks of free fall, from what is left of `first` on. */
function lookAhead(flight: Flight, acceleration: Vector, clock: Clock, first: number, most: number): Arc {
  const { movement, position, velocity, drag, t } = flight;
  // Each plus sign tells V8 that this is a number, which it otherwise boxes on every turn of the loop.
  const maxSpeed = +movement.maxSpeed;
  const duration = +clock.duration;
  const tickRate = +clock.tickRate;
  const last = clock.ticks - 1 - first;
  const pullX = +acceleration[0];
  const pullY = +acceleration[1];
  const pullZ = +acceleration[2];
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
  times[0] = now;
  let isParabola = !drag;

  let ahead = 0;
  for (; ahead < most; ahead++) {
    const end = ahead === last ? duration : (first + ahead + 1) / tickRate;
    const step = end - now;
    if (step < MIN_STEP || step > MAX_STEP + MIN_STEP) break;
    let gain = step;
    let kept = 1;
    if (drag) {
      const half = step / 2;
      const rate = dragRate(drag, speedX + pullX * half, speedY + pullY * half, speedZ + pullZ * half);
      gain = gainOf(rate, step);
      kept = keptOf(drag, rate, step);
    }
    let nextX = (speedX + pullX * gain) * kept;
    let nextY = (speedY + pullY * gain) * kept;
    let nextZ = (speedZ + pullZ * gain) * kept;
    const speed = maxSpeed > 0 ? Math.sqrt(nextX * nextX + nextY * nextY + nextZ * nextZ) : 0;
    if (speed > maxSpeed) {
      isParabola = false;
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
    times[ahead + 1] = now;
    points[at] = x;
    points[at + 1] = y;
    points[at + 2] = z;
    speeds[at] = speedX;
    speeds[at + 1] = speedY;
    speeds[at + 2] = speedZ;
  }

  return { points, times, segments: ahead, radius: movement.radius, acceleration: isParabola ? acceleration : null };
}

/** Of the scratch's first segments. */
function highestOf(segments: number): number {
  let highest = -Infinity;
  for (let at = 5; at < 3 * segments + 3; at += 3) if ((points[at] as number) > highest) highest = points[at] as number;
  return highest;
}

/** One that is over its speed limit is about to be slowed by more than its forces could. */
const isFallingFreely = ({ sliding, velocity, movement: { maxSpeed } }: Flight): boolean =>
  !sliding && !(maxSpeed > 0 && length(velocity) > maxSpeed + SPEED_ROUNDING);

/** About as many ticks as it takes to come back down to where it is, which is mostly when it next lands. */
function ticksAloft(velocity: Vector, acceleration: Vector, tickRate: number): number {
  const aloft = ((2 * velocity[2]) / -acceleration[2]) * tickRate;
  return aloft > 0 ? Math.max(LEAST_AHEAD, Math.ceil(aloft) + 1) : FALLING_AHEAD;
}

/**
 * Runs a flight from tick `first` until `end` or until it rests, and returns the highest Z at a tick's end. `samples` gets
 * each tick. `onSweptTick` is called after each that was not in open air, and may throw to stop the flight.
 */
export function fly(
  flight: Flight,
  clock: Clock,
  first: number,
  end: number,
  samples?: Sample[],
  onSweptTick?: () => void,
): number {
  const { world, pull } = flight;
  let highest = flight.position[2];

  for (let tick = first, step = 1, contactsBefore = 0; tick < end && !flight.rest; ) {
    if (pull && world.clearSegments && isFallingFreely(flight)) {
      const most = Math.min(MOST_AHEAD, end - tick, ticksAloft(flight.velocity, pull, clock.tickRate));
      const arc = lookAhead(flight, pull, clock, tick, most);
      const clear = world.clearSegments(arc);
      for (let segment = 1; samples && segment <= clear; segment++)
        samples.push({
          t: endOf(clock, tick + segment - 1),
          position: pointOf(points, segment),
          velocity: pointOf(speeds, segment),
        });
      const mayRise = flight.velocity[2] > 0 || pull[2] > 0;
      highest = Math.max(highest, highestOf(mayRise ? clear : Math.min(1, clear)));
      if (clear > 0) {
        if (step > 1) onSweptTick?.();
        step = 1;
        tick += clear;
        flight.t = endOf(clock, tick - 1);
        flight.position = pointOf(points, clear);
        flight.velocity = pointOf(speeds, clear);
        flight.lastNormal = null;
        if (clear === arc.segments) continue;
      }
    }
    if (step === 1) contactsBefore = flight.contacts.length;
    if (takeStep(flight, endOf(clock, tick), step++, contactsBefore)) continue;
    step = 1;
    tick++;
    onSweptTick?.();
    highest = Math.max(highest, flight.position[2]);
    samples?.push({ t: flight.t, position: flight.position, velocity: flight.velocity });
  }
  return highest;
}
