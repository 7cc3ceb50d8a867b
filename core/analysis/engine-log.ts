import { memoize } from '../base/memoize';
import { fail, type Result, succeed } from '../base/result';
import type { PathPoint } from '../flight/trace';
import type { RecordedDrag } from '../kinds/capabilities';
import { distance, horizontalDistance, length, type Vector } from '../math/vector';
import { limitPassedBy } from './recording-limits';

/** One thing's way through the game. */
export interface Recording {
  readonly name: string;
  readonly points: readonly PathPoint[];
  /** At the first point, where the file has it. */
  readonly velocity?: Vector;
  /** Where the file is of whole ticks. */
  readonly tickRate?: number;
  /** Where it was dragged, and the hand was recorded too. */
  readonly drag?: RecordedDrag;
}

export const MIN_POINTS = 3;

/** cm. Recorded positions this near each other are one place. */
export const STILL = 0.01;

export const leavesItsPlace = (points: readonly { readonly position: Vector }[]): boolean =>
  points.some(({ position }) => distance(position, points[0]?.position ?? position) > STILL);

const NUMBER = String.raw`([-+]?[\d.]+(?:e[-+]?\d+)?)`;
const VECTOR = `X=${NUMBER},? Y=${NUMBER},? Z=${NUMBER}`;
const STEP_LINE = new RegExp(
  String.raw`Projectile (.+?): \(Role: (\d+), Iteration (\d+), step ${NUMBER}, \[${NUMBER} / ${NUMBER}\] cur/total\) sim \(Pos ${VECTOR}, Vel ${VECTOR}\)`,
  'i',
);

interface LoggedStep {
  /** Of the file, from 1. */
  readonly line: number;
  readonly frame: string | undefined;
  readonly iteration: number;
  /** s into its tick, and the tick's length, each to three decimals. */
  readonly elapsed: number;
  readonly total: number;
  readonly position: Vector;
  readonly velocity: Vector;
}

/** cm. A step that starts this much further on than twice its speed could take it belongs to another flight. */
const JUMP = 100;

const follows = (step: LoggedStep, before: LoggedStep): boolean =>
  distance(before.position, step.position) <=
  JUMP + 2 * Math.max(length(before.velocity), length(step.velocity)) * Math.max(before.total, step.total);

export const faultOn = (line: number, fault: string) => fail(`Line ${line}: ${fault}`);

/** `BP_Frag` is asked for, and the log has `BP_Frag_C_7 (role 3)`. */
export function isProjectile(name: string, asked: string): boolean {
  const [have, want] = [name.toLowerCase(), asked.trim().toLowerCase()];
  return have.startsWith(want) && /^(_c)?(_\d+)?( \(|$)/.test(have.slice(want.length));
}

/** A log may be of hours of play. Past this many steps, what never moved is forgotten, and then the oldest flights. */
const MOST_STEPS = 500_000;

interface LoggedFlight {
  readonly steps: LoggedStep[];
  fault?: ReturnType<typeof faultOn>;
}

/** Takes the lines of a log in order, and keeps only its flights. With `projectile`, it keeps only that one's. */
export function createLogReader(projectile?: string): { add(line: string): void; flights(): Result<Recording[]> } {
  const flights = new Map<string, LoggedFlight>();
  const latest = new Map<string, { readonly name: string; readonly count: number }>();
  let [lines, kept] = [0, 0];

  function add(line: string): void {
    lines++;
    if (!line.includes(') sim (')) return;
    const [, name, role, ...rest] = STEP_LINE.exec(line) ?? [];
    const [iteration = 0, stepLength = 0, elapsed = 0, total = 0, x = 0, y = 0, z = 0, ...velocity] = rest.map(Number);
    if (name === undefined || rest.some((text) => Number.isNaN(Number(text)))) return;
    if (projectile !== undefined && !isProjectile(name, projectile.replace(/ \(.*/, ''))) return;
    // In one editor, the server's copy and a client's have the same name.
    const key = `${name} (role ${role}`;
    const step = {
      line: lines,
      frame: /\]\[\s*(\d+)\]/.exec(line)?.[1],
      iteration,
      elapsed,
      total,
      position: [x, y, z] as const,
      velocity: velocity as unknown as Vector,
    };
    const times = [stepLength, elapsed, total];
    const fault = times.some((time) => time < 0)
      ? 'its time is below 0.'
      : limitPassedBy({ ...step, t: 0, elapsed: Math.max(...times) });
    const { name: current = '', count = 0 } = latest.get(key) ?? {};
    let flight = flights.get(current);
    const before = flight?.steps.at(-1);
    if (!flight || !before || !(fault || follows(step, before))) {
      // A pooled projectile keeps its name, and so does the first of each play session.
      const next = `${key}${count > 0 ? `, flight ${count + 1}` : ''})`;
      flight = { steps: [] };
      latest.set(key, { name: next, count: count + 1 });
      flights.set(next, flight);
    }
    flight.steps.push(step);
    if (fault) flight.fault ??= faultOn(step.line, fault);
    if (++kept <= MOST_STEPS) return;
    const moved = memoize(({ steps }: LoggedFlight): number => Number(leavesItsPlace(steps)));
    for (const [oldest, { steps }] of [...flights].sort(([, a], [, b]) => moved(a) - moved(b))) {
      if (kept <= MOST_STEPS / 2) break;
      kept -= steps.length;
      flights.delete(oldest);
    }
  }

  return {
    add,
    /** A projectile that is past a limit spoils no other. */
    flights() {
      const read = [...flights].map(([name, { steps, fault }]) => fault ?? fromSteps(name, steps));
      const sound = read.flatMap((flight) => (flight.ok ? flight.value : []));
      return (
        ((latest.size === 1 || sound.every(({ points }) => points.length < MIN_POINTS)) &&
          read.find((flight) => !flight.ok)) ||
        succeed(sound)
      );
    },
  };
}

/** A bounce adds steps within a tick. */
function tickStarts(steps: readonly LoggedStep[]): LoggedStep[] {
  const [first] = steps;
  const framed = steps.some(({ frame }) => frame !== first?.frame);
  return steps.filter((step, index) => {
    const previous = steps[index - 1];
    if (!previous || !first) return true;
    return framed && step.frame === previous.frame
      ? false
      : step.iteration <= first.iteration && (first.elapsed > 0 || step.elapsed === 0);
  });
}

/** s. Half of the last decimal of a printed time. */
export const PRINTED = 0.00051;
const USUAL_RATES = [60, 30, 120, 20, 90, 144, 240, 50, 100, 10];

/** The log rounds 1/60 to 0.017. In free flight, distance over speed gives the digits back. */
function lengthOf(step: LoggedStep, next: LoggedStep): number | undefined {
  const speed = Math.hypot(step.velocity[0], step.velocity[1]);
  const time = horizontalDistance(step.position, next.position) / speed;
  return horizontalDistance(step.velocity, next.velocity) < 0.01 && speed > 50 && Math.abs(time - step.total) <= PRINTED
    ? time
    : undefined;
}

function fromSteps(name: string, all: readonly LoggedStep[]): Result<Recording> {
  const steps = tickStarts(all);
  const exact = steps.slice(1).map((next, index) => lengthOf(steps[index] as LoggedStep, next));
  const known = exact.filter((time) => time !== undefined).sort((a, b) => a - b);
  const [shortest = 0, middle, longest = 0] = [known[0], known[known.length >> 1], known.at(-1)];
  const usualFor = (total: number): number =>
    USUAL_RATES.find((rate) => Math.abs(1 / rate - total) <= PRINTED) ?? 1 / total;
  const tickRate = Math.round(middle ? 1 / middle : usualFor(steps[0]?.total ?? 0));
  const steady = longest - shortest < 1e-4;

  let t = 0;
  const points = steps.map(({ position, total }, index) => {
    const point = { t, position };
    const onRate = Math.abs(1 / tickRate - total) <= PRINTED;
    t += steady && onRate ? 1 / tickRate : (exact[index] ?? (onRate ? 1 / tickRate : total));
    return point;
  });
  for (const [index, step] of steps.entries()) {
    const fault = limitPassedBy({ ...step, t: 0, elapsed: points[index]?.t ?? 0 });
    if (fault) return faultOn(step.line, fault);
  }
  return succeed({ name, points, velocity: steps[0]?.velocity, tickRate });
}
