import { LIMITS } from '../base/limits';
import { formatCount } from '../fields/format';
import type { Vector } from '../math/vector';

/** A launch at the very limit may be printed a hair over it. */
const ROUNDING = 1 + 1e-6;

/** One line of a recording. What a line does not give is NaN, which passes. */
interface RecordedLine {
  readonly position: Vector;
  readonly velocity: readonly number[];
  /** s on the recording's own clock, which need not start at 0. */
  readonly t: number;
  /** s since the flight's first line. */
  readonly elapsed: number;
}

/** The limit that a line is past, as the end of a sentence that names the line. */
export function limitPassedBy({ position, velocity, t, elapsed }: RecordedLine): string | undefined {
  if (position.some((value) => Math.abs(value) > LIMITS.coordinate))
    return `its position is past the limit of ${LIMITS.coordinate.toLocaleString('en-US')} cm from the origin.`;
  if (Math.hypot(...velocity.map((value) => value || 0)) > LIMITS.speed * ROUNDING)
    return `its velocity is past the limit of ${formatCount(LIMITS.speed)} cm/s.`;
  if (Math.abs(t) > LIMITS.clock) return `its time is past the limit of ${formatCount(LIMITS.clock)} s.`;
  if (elapsed > LIMITS.duration * ROUNDING)
    return `its time is past the limit of ${LIMITS.duration} s from the start of the flight. Keep a shorter part, or if it is in milliseconds, head it t (ms).`;
  return undefined;
}
